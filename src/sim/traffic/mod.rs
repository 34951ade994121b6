//! The truck and the buyers' cars. Each follows a plan, one leg at a time, and its machine does the driving.

mod errands;
mod road;
mod states;

use bevy::prelude::*;
pub use errands::Traffic;
pub use road::Road;
use serde::{Deserialize, Serialize};
use states::*;
pub use states::{Load, Run, Stop, TurnAround, Unload};

use super::{
    base::{Creature, Lively, Map, Place, Scary, Turn},
    content::raids,
    tick::{SECONDS_PER_TICK, Tick},
};
use crate::{
    fsm::{self, Diagram, MachinePlugin, Phase, StateEnum, systems_of},
    machine,
};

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

    fn finish_leg(&mut self) {
        if !self.plan.is_empty() {
            self.plan.remove(0);
        }
    }
}

/// The vehicles' machines, for any place that gives them plans.
pub(super) fn behaviour(app: &mut App) {
    app.init_resource::<Road>();
    app.add_plugins((
        MachinePlugin::<CarState, Road>::new(Tick),
        MachinePlugin::<VehicleState, Road>::new(Tick),
    ));
    app.configure_sets(Tick, (systems_of::<CarState>(), systems_of::<VehicleState>()).in_set(Lively));
    app.add_systems(Tick, road::sense_road.in_set(Turn::of::<Vehicle>(Phase::Sense)));
    app.add_systems(Tick, drive.in_set(Turn::of::<Vehicle>(Phase::Act)).in_set(Lively));
}

impl Creature for Vehicle {
    type State = VehicleState;

    fn plugin(app: &mut App) {
        let settle = (errands::run_errands, errands::send_a_car).chain().in_set(Lively);
        app.add_plugins(behaviour).add_systems(Tick, settle.in_set(Turn::of::<Self>(Phase::Settle)));
    }

    fn name(&self) -> String {
        format!("{:?} {}", self.model, self.id)
    }

    /// Where its wheels touch the road.
    fn place(&self, map: &Map) -> Place {
        Place {
            at: Vec2::new(self.x, map.road_y + road::LANE * self.direction()),
            step: Vec2::X * self.speed * SECONDS_PER_TICK * self.direction(),
            rise: 30.0,
            radius: self.length() / 3.0,
        }
    }

    fn is_possible(&self, state: VehicleState, map: &Map) -> bool {
        let on_road = |x: f32| (0.0..=road::town(map)).contains(&x);
        let diagram = if self.model == Model::Car { CarState::DIAGRAM } else { VehicleState::DIAGRAM };
        on_road(self.x)
            && diagram.states.contains(&state.name())
            && (0.0..=10_000.0).contains(&self.speed)
            && self.plan.len() <= 20
            && self.plan.iter().all(|&leg| !matches!(leg, Leg::DriveTo(x) if !on_road(x)))
    }

    fn exhibits(_: &Map) -> Vec<(Self, VehicleState)> {
        let car = |id, x, eastbound| (Self::new(id, Model::Car, x, eastbound), VehicleState::Stop(default()));
        vec![Traffic::parked_truck(), car(1, 800.0, true), car(2, 1100.0, false)]
    }

    fn equip(&self, entity: &mut EntityWorldMut) {
        match self.model {
            Model::Car => entity.insert((Car, Scary::Harmless)),
            Model::Truck => entity.insert((Truck, Scary::Harmless)),
        };
    }

    fn scariness(&self, _: VehicleState, map: &Map) -> Scary {
        let cars = &raids().cars;
        if self.speed > 0.0 && map.field().contains(self.place(map).at) {
            Scary::Within { radius: cars.radius, safe_distance: cars.safe_distance }
        } else {
            Scary::Harmless
        }
    }

    fn diagrams() -> Vec<&'static Diagram> {
        vec![CarState::DIAGRAM, VehicleState::DIAGRAM]
    }
}
