//! The clover lure, which holds rabbits until they have eaten it bare.

use bevy::prelude::*;

use crate::sim::{
    base::Estate,
    content::{Perk, raids},
    units::{Tended, kinds::Decoration},
};

#[derive(Component)]
pub struct Lure {
    pub bites: u32,
}

impl Lure {
    pub fn appeal(estate: &Estate) -> f32 {
        raids().lure.appeal * (1.0 + estate.perk(Perk::SweetClover))
    }

    pub fn bite(&mut self, decoration: &mut Decoration, estate: &Estate) {
        self.bites += 1;
        decoration.worn_out =
            self.bites as f32 >= raids().lure.bites as f32 * (1.0 + estate.perk(Perk::SweetClover));
    }
}

pub(super) fn reseed(tended: On<Tended>, mut lures: Query<(&mut Lure, &mut Decoration)>) {
    if let Ok((mut lure, mut decoration)) = lures.get_mut(tended.0) {
        (lure.bites, decoration.worn_out) = (0, false);
    }
}
