//! Everything that a rabbit asks of the place where it lives.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Flee, Rabbit, Seek};
use crate::{
    fsm::{Check, Senses},
    sim::{field::Field, rules::Rules},
};

/// One carrot or crop: the place that it grows in, and which of that place's crops it is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Food {
    pub slot: u32,
    pub generation: u32,
}

/// The Meadow and the farm each implement this, and the rabbit's systems are compiled once for each.
pub trait Habitat: Senses {
    type Nature: Send + Sync + 'static;

    fn field(&self) -> Field;
    fn rules(&self, rabbit: &Rabbit<Self::Nature>) -> &Rules;

    fn threatens(&self, rabbit: &Rabbit<Self::Nature>) -> impl Check;
    fn is_safe(&self, rabbit: &Rabbit<Self::Nature>, flee: &Flee) -> impl Check;
    /// Where a fleeing rabbit heads, and the furthest that it should go in one step.
    fn escape(&self, rabbit: &Rabbit<Self::Nature>) -> (Vec2, f32);

    /// The best food within `sight`. With a `target`, food that is no better may be passed over.
    fn best_food(&self, rabbit: &Rabbit<Self::Nature>, sight: f32, target: Option<&Seek>) -> Option<Seek>;
    fn offers(&self, rabbit: &Rabbit<Self::Nature>, food: Food) -> impl Check;
    /// Called in no fixed order, so the result must not depend on who bites first.
    fn bite(&mut self, rabbit: &Rabbit<Self::Nature>, food: Food);

    /// A wandering rabbit's next heading.
    fn roam(&self, rabbit: &Rabbit<Self::Nature>) -> Vec2;

    #[inline]
    fn walk(&self, rabbit: &mut Rabbit<Self::Nature>, distance: f32) {
        rabbit.hop(self.field(), distance);
    }
}
