//! One world's share of the crowd, and the Meadow as those rabbits sense it.

use std::{ops::Deref, sync::Arc};

use bevy::prelude::*;

use super::{Pasture, ecology};
use crate::fsm::{MachineState, Senses};
use crate::sim::{
    chance::{Purpose, any_heading, dice},
    field::Field,
    rabbit::{self, Flee, Food, Habitat, Rabbit, Seek},
    rules::Rules,
    tick::Engine,
};

/// The most rabbits in one warren: few enough to stay in a core's own cache for the whole of their tick.
pub const WARREN: usize = 7000;

pub fn dig(pasture: Arc<Pasture>) -> Engine {
    Engine::new(|app| {
        app.insert_resource(Outlook { pasture: Some(pasture), bites: Vec::new(), parents: Vec::new() });
        app.add_plugins((rabbit::plugin::<Outlook>, ecology::plugin));
    })
}

pub fn rabbits_in<S: MachineState>(world: &World) -> Vec<&[Rabbit]> {
    let Some(mut query) = world.try_query_filtered::<&Rabbit, With<S>>() else { return Vec::new() };
    query.contiguous_iter(world).expect("states are table components").collect()
}

/// Rabbits only read the pasture. What they do to it is noted here, and done once every warren has ticked.
#[derive(Resource)]
pub struct Outlook {
    pub pasture: Option<Arc<Pasture>>,
    pub bites: Vec<Food>,
    /// The id and place of each rabbit that has a kit.
    pub parents: Vec<(u32, Vec2)>,
}

impl Deref for Outlook {
    type Target = Pasture;

    #[inline]
    fn deref(&self) -> &Pasture {
        self.pasture.as_deref().expect("it is away only while the meadow changes it")
    }
}

impl Senses for Outlook {
    #[inline]
    fn now(&self) -> u64 {
        self.tick
    }
}

impl Habitat for Outlook {
    type Nature = ();

    #[inline]
    fn field(&self) -> Field {
        self.field
    }

    #[inline]
    fn rules(&self, _: &Rabbit) -> &Rules {
        &self.rules
    }

    #[inline]
    fn threatens(&self, rabbit: &Rabbit) -> bool {
        self.threat().is_some_and(|circle| circle.touches(self.field, rabbit.at, self.rules.rabbit_radius))
    }

    #[inline]
    fn is_safe(&self, rabbit: &Rabbit, _: &Flee) -> bool {
        self.threat().is_none_or(|circle| circle.is_left_behind(self.field, rabbit.at))
    }

    fn escape(&self, rabbit: &Rabbit) -> (Vec2, f32) {
        let Some(circle) = self.threat() else { return (rabbit.heading, 0.0) };
        // A very fast rabbit could otherwise leap past the far side and land near the circle, for ever.
        let room = self.field.half_shorter_side() - self.field.distance(circle.at, rabbit.at);
        (circle.away(self.field, rabbit.at, rabbit.heading), room.max(0.0))
    }

    #[inline]
    fn best_food(&self, rabbit: &Rabbit, target: Option<&Seek>) -> Option<Seek> {
        match target.map(|target| self.field.distance(rabbit.at, target.at)) {
            Some(to_beat) if to_beat <= self.rules.sight => self.carrots.nearest(rabbit.at, to_beat, 1),
            _ => self.carrots.nearest(rabbit.at, self.rules.sight, 0),
        }
    }

    #[inline]
    fn offers(&self, _: &Rabbit, food: Food) -> bool {
        self.carrots.has(food)
    }

    #[inline]
    fn bite(&mut self, _: &Rabbit, food: Food) {
        self.bites.push(food);
    }

    fn roam(&self, rabbit: &Rabbit) -> Vec2 {
        any_heading(&mut dice(self.seed, Purpose::Heading, rabbit.id, self.tick))
    }
}
