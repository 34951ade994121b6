//! The truck and the buyers' cars. Each follows a plan, one leg at a time, and its machine does the driving.

mod errands;
mod road;
mod states;

use bevy::prelude::*;
pub use errands::Traffic;
pub(super) use errands::plugin as errands_plugin;
pub use road::{ROAD_Y, Road};
use serde::{Deserialize, Serialize};
use states::*;
pub use states::{Load, Run, Stop, TurnAround, Unload};

use super::{
    farm::Lively,
    fsm::{self, Diagram, States, systems_of},
    tick::Tick,
};
use crate::machine;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        road::plugin,
        states::plugin,
        fsm::plugin::<CarState, Road>,
        fsm::plugin::<VehicleState, Road>,
    ));
    app.configure_sets(Tick, (systems_of::<CarState>(), systems_of::<VehicleState>()).in_set(Lively));
}

machine! {
    pub enum CarState as "car";
    body: Vehicle, marked: Car, senses: Road;

    Stop {
        enter: pause;
        => Run if may_drive, "the way is clear";
        => TurnAround if may_turn, "room to turn";
    }
    Run {
        => Stop if must_stop, "arrived, or held up";
    }
    TurnAround {
        enter: start_turn;
        exit: face_about;
        uninterruptible until is_done;
        => Stop if is_done, "turned";
    }
}

machine! {
    /// The truck's machine. It has every state that a car has, so it can name any vehicle's state.
    #[derive(Debug, Serialize, Deserialize)]
    pub enum VehicleState as "truck";
    body: Vehicle, marked: Truck, senses: Road;

    Stop {
        enter: pause;
        => Run if may_drive, "the way is clear";
        => TurnAround if may_turn, "room to turn";
        => Load if may_load, "an order to take";
        => Unload if may_unload, "back with the pay";
    }
    Run {
        => Stop if must_stop, "arrived, or held up";
    }
    TurnAround {
        enter: start_turn;
        exit: face_about;
        uninterruptible until is_done;
        => Stop if is_done, "turned";
    }
    Load {
        enter: start_cargo;
        exit: finish_loading;
        uninterruptible until is_done;
        => Stop if is_done, "loaded";
    }
    Unload {
        enter: start_cargo;
        exit: finish_unloading;
        uninterruptible until is_done;
        => Stop if is_done, "unloaded";
    }
}

#[derive(Component)]
pub struct Car;

#[derive(Component)]
pub struct Truck;

#[derive(Component, Clone, Debug, Serialize, Deserialize)]
pub struct Vehicle {
    pub id: u32,
    pub model: Model,
    /// Its middle, along the road. The road runs on past the field's right edge, to town.
    pub x: f32,
    pub eastbound: bool,
    pub speed: f32,
    pub laden: bool,
    pub plan: Vec<Leg>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Model {
    Car,
    Truck,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Leg {
    DriveTo(f32),
    Turn,
    Load,
    Unload,
    /// Hands over the pay, or lets the buyer out.
    Arrive,
}

impl fsm::Body for Vehicle {
    fn id(&self) -> u32 {
        self.id
    }
}

impl Vehicle {
    pub fn new(id: u32, model: Model, x: f32, eastbound: bool) -> Self {
        Self { id, model, x, eastbound, speed: 0.0, laden: false, plan: Vec::new() }
    }

    pub fn length(&self) -> f32 {
        match self.model {
            Model::Car => 120.0,
            Model::Truck => 170.0,
        }
    }

    pub fn direction(&self) -> f32 {
        if self.eastbound { 1.0 } else { -1.0 }
    }

    /// Where its wheels touch the road.
    pub fn at(&self) -> Vec2 {
        Vec2::new(self.x, ROAD_Y + road::LANE * self.direction())
    }

    pub fn diagram(&self) -> &'static Diagram {
        match self.model {
            Model::Car => CarState::DIAGRAM,
            Model::Truck => VehicleState::DIAGRAM,
        }
    }

    pub(super) fn is_possible(&self) -> bool {
        let on_road = |x: f32| (0.0..=road::TOWN).contains(&x);
        on_road(self.x)
            && (0.0..=10_000.0).contains(&self.speed)
            && self.plan.len() <= 20
            && self.plan.iter().all(|&leg| !matches!(leg, Leg::DriveTo(x) if !on_road(x)))
    }

    fn finish_leg(&mut self) {
        if !self.plan.is_empty() {
            self.plan.remove(0);
        }
    }
}

pub(super) fn spawn(world: &mut World, vehicle: Vehicle, state: VehicleState) {
    let mut entity = match vehicle.model {
        Model::Car => world.spawn((vehicle, Car)),
        Model::Truck => world.spawn((vehicle, Truck)),
    };
    state.insert_into(&mut entity);
}
