//! The farm as the King senses it, and his comings, goings and doings there.

use bevy::prelude::*;

use super::{Feast, KING, King, KingState, March, Reel, Retreat};
use crate::{
    fsm::Senses,
    sim::{
        base::{Clock, Earned, Estate, Reports, creature},
        content::{Deed, Good, Goods, raids},
        doom::Threat,
        field::Field,
        rabbit::Flee,
        raid::{RaidState, circle_radius},
        tick::after,
        units::{Land, Unit, roles::Prize},
    },
};

#[derive(Resource, Default)]
pub struct Court {
    pub(in crate::sim) now: u64,
    pub(in crate::sim) field: Field,
    pub(in crate::sim) circle: Option<Threat>,
    /// The pumpkin, or the middle of a farm that has none.
    pub(in crate::sim) prize: Vec2,
    pub(in crate::sim) rabbits_fleeing: usize,
}

impl Senses for Court {
    fn now(&self) -> u64 {
        self.now
    }
}

pub(super) fn sense_court(
    mut court: ResMut<Court>,
    (beds, fleeing): (Query<&Unit, With<Prize>>, Query<(), With<Flee>>),
    (clock, state, estate, land): (Res<Clock>, Res<RaidState>, Res<Estate>, Res<Land>),
) {
    let (field, radius) = (land.map().field(), circle_radius(&estate));
    *court = Court {
        now: clock.daylight,
        field,
        circle: state.circle.map(|at| Threat { at, radius, safe_distance: radius }),
        prize: beds.single().map_or(field.size() / 2.0, |bed| bed.area().center()),
        rabbits_fleeing: fleeing.count(),
    };
}

pub(super) fn arrive(
    kings: Query<(), With<King>>,
    (state, clock): (Res<RaidState>, Res<Clock>),
    mut commands: Commands,
) {
    let Some(raid) = state.raid.as_ref().filter(|raid| raid.tally.night.king) else { return };
    if clock.daylight == after(raid.starts_at, KING.comes_after) && kings.is_empty() {
        commands
            .queue(creature::spawn(King::new(raid.waves[0].burrow, clock.daylight), KingState::March(March)));
    }
}

pub(super) fn bite_the_pumpkin(
    mut feast: Single<&mut Feast>,
    bed: Single<&Unit, With<Prize>>,
    estate: Res<Estate>,
    (mut state, mut reports): (ResMut<RaidState>, ResMut<Reports>),
) {
    if feast.chew(state.toughness(&estate)) {
        reports.extend(state.bite_pumpkin(bed.area().center(), &estate));
    }
}

pub(super) fn drop_purse(
    king: Single<(&King, &Reel)>,
    clock: Res<Clock>,
    (mut state, mut estate): (ResMut<RaidState>, ResMut<Estate>),
    mut commands: Commands,
) {
    let (king, reel) = *king;
    if reel.since != clock.daylight {
        return;
    }
    estate.records.note(Deed::Shove);
    if king.shoves == KING.shoves {
        let coins = KING.purse * clock.day().min(raids().day.fair_day);
        estate.records.bounties = estate.records.bounties.saturating_add(coins);
        state.tally().into_iter().for_each(|tally| tally.coins = tally.coins.saturating_add(coins));
        commands.trigger(Earned { at: king.at, goods: Goods::of(Good::coins(), coins), xp: 0 });
    }
}

pub(in crate::sim) fn leave(king: Single<(Entity, &King), With<Retreat>>, mut commands: Commands) {
    if king.1.at.distance(king.1.home) < 2.0 {
        commands.entity(king.0).despawn();
    }
}
