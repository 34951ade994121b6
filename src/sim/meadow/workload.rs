//! The crowd workload that `burrowfield bench` times: an ordinary meadow, with the circle in orbit.

use bevy::math::Vec2;

use super::{Meadow, MeadowCommand, Scenario, scenario::Scatter};
use crate::sim::{Simulation, field::Field, tick::SECONDS_PER_TICK};

const CIRCLE_SPEED: f32 = 400.0;

pub struct Workload(pub Meadow);

impl Workload {
    pub const WARM_UP_TICKS: u64 = 300;

    pub fn scenario(rabbits: u32) -> Scenario {
        let field = Field::from(Vec2::splat(100.0 * (rabbits as f32).sqrt()));
        let scatter = Scatter { rabbits: rabbits.into(), carrots: u64::from(rabbits / 10), regrow: true };
        let defaults = Scenario::default();
        // Under 17 rabbits the field is too small for the default safe distance.
        Scenario { field, scatter, rules: defaults.rules.fitted(field), ..defaults }
    }

    pub fn circle(field: Field, tick: u64) -> Vec2 {
        let radius = field.width / 4.0;
        field.size() / 2.0 + Vec2::from_angle(tick as f32 * SECONDS_PER_TICK * CIRCLE_SPEED / radius) * radius
    }

    pub fn tick(&mut self) {
        let circle = Self::circle(self.0.field(), self.0.pasture().tick);
        self.0.command(MeadowCommand::Circle(Some(circle)));
        self.0.tick();
    }
}
