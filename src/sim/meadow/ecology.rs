//! Hunger, breeding and regrowth: the switch that turns the toy into a population.

use bevy::prelude::*;
use rand::RngExt;
use serde::{Deserialize, Serialize};

use super::{MOST_THINGS, Pasture, warren::Outlook};
use crate::fsm::Phase;
use crate::sim::{
    chance::{Purpose, dice},
    rabbit::{Eat, Rabbit},
    rules::Rule,
    tick::{SECONDS_PER_TICK, Tick},
    toml_text::Flaw,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Tick,
        (give_newcomers_energy, live_and_breed)
            .chain()
            .in_set(Phase::Settle)
            .run_if(|pasture: Res<Outlook>| pasture.ecology.on),
    );
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Ecology {
    pub on: bool,
    /// Energy spent in a second.
    pub hunger: f32,
    /// Energy in a whole carrot.
    pub carrot_energy: f32,
    /// The energy at which a rabbit has a kit. Each then has half.
    pub breed_at: f32,
    /// Carrots that sprout in a second, on each 1280 × 720 of field.
    pub regrowth: f32,
    /// Sprouting stops at this many carrots on each 1280 × 720.
    pub carrot_limit: f32,
}

impl Default for Ecology {
    fn default() -> Self {
        Self {
            on: false,
            hunger: 2.0,
            carrot_energy: 45.0,
            breed_at: 100.0,
            regrowth: 2.0,
            carrot_limit: 150.0,
        }
    }
}

pub const RATES: [Rule<Ecology>; 5] = [
    Rule { name: "hunger", slider: 0.1..=10.0, value: |ecology| &mut ecology.hunger },
    Rule { name: "carrot_energy", slider: 1.0..=150.0, value: |ecology| &mut ecology.carrot_energy },
    Rule { name: "breed_at", slider: 20.0..=300.0, value: |ecology| &mut ecology.breed_at },
    Rule { name: "regrowth", slider: 0.0..=20.0, value: |ecology| &mut ecology.regrowth },
    Rule { name: "carrot_limit", slider: 0.0..=600.0, value: |ecology| &mut ecology.carrot_limit },
];

impl Ecology {
    pub(super) fn check(mut self) -> Result<(), Flaw> {
        RATES.iter().try_for_each(|Rule { name, value, .. }| {
            let (value, least) = (*value(&mut self), if *name == "breed_at" { 1.0 } else { 0.0 });
            Flaw::unless((least..=1e6).contains(&value), &format!("ecology.{name}"), || {
                format!("{name} is {value}, but must be from {least} to 1,000,000")
            })
        })
    }
}

#[derive(Component, Clone, Copy, Serialize)]
pub struct Energy(pub f32);

fn give_newcomers_energy(
    newcomers: Query<(Entity, &Rabbit), Without<Energy>>,
    pasture: Res<Outlook>,
    mut commands: Commands,
) {
    for (entity, rabbit) in &newcomers {
        // Around half, but uneven, so that a generation does not starve on the same tick.
        let share = dice(pasture.seed, Purpose::Birth, rabbit.id, u64::MAX).random_range(0.35..0.65);
        commands.entity(entity).insert(Energy(pasture.ecology.breed_at * share));
    }
}

fn live_and_breed(
    mut rabbits: Query<(Entity, &Rabbit, &mut Energy, Option<&Eat>)>,
    mut outlook: ResMut<Outlook>,
    mut commands: Commands,
) {
    let ecology = outlook.ecology;
    let bite = ecology.carrot_energy / outlook.rules.bites as f32;
    for (entity, rabbit, mut energy, eating) in &mut rabbits {
        energy.0 += if eating.is_some_and(|eat| outlook.carrots.has(eat.food)) { bite } else { 0.0 }
            - ecology.hunger * SECONDS_PER_TICK;
        if energy.0 <= 0.0 {
            commands.entity(entity).despawn();
        } else if energy.0 >= ecology.breed_at {
            energy.0 = ecology.breed_at / 2.0;
            outlook.parents.push((rabbit.id, rabbit.at));
        }
    }
}

impl Pasture {
    pub(super) fn sprout_carrots(&mut self) {
        let screens = f64::from(self.field.width * self.field.height) / (1280.0 * 720.0);
        let sprouted_by =
            |tick: u64| (tick as f64 * f64::from(self.ecology.regrowth * SECONDS_PER_TICK) * screens) as u64;
        let due = sprouted_by(self.tick) - sprouted_by(self.tick - 1);
        let limit = ((f64::from(self.ecology.carrot_limit) * screens) as u64).min(MOST_THINGS.into());
        let count = self.carrots.count();
        self.set_carrots(count + due.min(limit.saturating_sub(count as u64)) as usize);
    }
}
