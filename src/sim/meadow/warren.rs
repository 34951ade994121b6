//! One world's share of the crowd, and the Meadow as those rabbits sense it.

use std::{ops::Deref, sync::Arc};

use bevy::prelude::*;

use super::{Pasture, ecology};
use crate::fsm::{Because, Check, Edge, MachineState, Senses};
use crate::sim::{
    chance::{Purpose, any_heading, dice},
    doom::Threat,
    field::Field,
    rabbit::{self, Flee, Food, Habitat, Rabbit, Seek},
    rules::Rules,
    tick::Engine,
};

/// The most rabbits in one warren: few enough to stay in a core's own cache for the whole of their tick.
pub const WARREN: usize = 7000;

pub fn dig(pasture: Arc<Pasture>) -> Engine {
    Engine::new(|app| {
        app.init_resource::<Outlook>().world_mut().resource_mut::<Outlook>().take_up(pasture);
        app.add_plugins((rabbit::plugin::<Outlook>, ecology::plugin));
    })
}

pub fn rabbits_in<S: MachineState>(world: &World) -> Vec<&[Rabbit]> {
    let Some(mut query) = world.try_query_filtered::<&Rabbit, With<S>>() else { return Vec::new() };
    query.contiguous_iter(world).expect("states are table components").collect()
}

/// Rabbits only read the pasture. What they do to it is noted here, and done once every warren has ticked.
#[derive(Resource, Default)]
pub struct Outlook {
    pasture: Option<Arc<Pasture>>,
    /// Copies of what every rabbit asks in every tick, which can then stay in registers.
    tick: u64,
    field: Field,
    rules: Rules,
    circle: Option<Threat>,
    pub bites: Vec<Food>,
    /// The id and place of each rabbit that has a kit.
    pub parents: Vec<(u32, Vec2)>,
}

impl Outlook {
    pub fn take_up(&mut self, pasture: Arc<Pasture>) {
        (self.tick, self.field, self.rules, self.circle) =
            (pasture.tick, pasture.field, pasture.rules, pasture.threat());
        self.pasture = Some(pasture);
    }

    pub fn give_back(&mut self) {
        self.pasture = None;
    }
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

    #[inline]
    fn is_cut(&self, edge: &Edge) -> bool {
        self.cut.has(edge)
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
    fn threatens(&self, rabbit: &Rabbit) -> impl Check {
        Threat::check_touch(self.circle, self.field, rabbit.at, self.rules.rabbit_radius)
    }

    #[inline]
    fn is_safe(&self, rabbit: &Rabbit, _: &Flee) -> impl Check {
        Because(self.circle.is_none_or(|circle| circle.is_left_behind(self.field, rabbit.at)), || {
            Threat::describe(self.circle, self.field, rabbit.at, "safe at", |circle| circle.safe_distance)
        })
    }

    fn escape(&self, rabbit: &Rabbit) -> (Vec2, f32) {
        // With nothing to run from, it is in this state only because its way out is cut.
        let Some(circle) = self.circle.filter(|circle| !circle.is_left_behind(self.field, rabbit.at)) else {
            return (rabbit.heading, f32::MAX);
        };
        // A very fast rabbit could otherwise leap past the far side and land near the circle, for ever.
        let room = self.field.half_shorter_side() - self.field.distance(circle.at, rabbit.at);
        (circle.away(self.field, rabbit.at, rabbit.heading), room.max(0.0))
    }

    #[inline]
    fn best_food(&self, rabbit: &Rabbit, sight: f32, target: Option<&Seek>) -> Option<Seek> {
        let to_beat =
            target.map(|target| self.field.distance(rabbit.at, target.at)).filter(|&gap| gap <= sight);
        self.carrots.nearest(rabbit.at, to_beat.unwrap_or(sight), to_beat.is_some().into())
    }

    #[inline]
    fn offers(&self, _: &Rabbit, food: Food) -> impl Check {
        Because(self.carrots.has(food), move || match self.carrots.bites_out_of(food) {
            Some(bites) => format!("{bites} bites out of it, of {}", self.rules.bites),
            None => "no carrot there".into(),
        })
    }

    #[inline]
    fn bite(&mut self, _: &Rabbit, food: Food) {
        self.bites.push(food);
    }

    fn roam(&self, rabbit: &Rabbit) -> Vec2 {
        any_heading(&mut dice(self.seed, Purpose::Heading, rabbit.id, self.tick))
    }
}
