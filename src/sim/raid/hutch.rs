//! Penning: a fleeing rabbit that reaches the hutch is caught, and pays its bounty.

use bevy::prelude::*;

use super::{Grounds, RaidState, Raider};
use crate::sim::{
    base::{Clock, Earned, Estate, Report, Reports},
    content::{Deed, Good, Goods, Perk, raids},
    rabbit::Flee,
    tick::ticks,
    units::roles::Penned,
};

pub(super) fn pen_rabbits(
    fleeing: Query<(Entity, &Raider), With<Flee>>,
    (grounds, clock): (Res<Grounds>, Res<Clock>),
    (mut state, mut estate, mut reports): (ResMut<RaidState>, ResMut<Estate>, ResMut<Reports>),
    mut commands: Commands,
) {
    let tuning = &raids().hutch;
    let doorstep = grounds.hutch.inflate(tuning.doorstep);
    let mut caught: Vec<_> = fleeing.iter().filter(|(_, rabbit)| doorstep.contains(rabbit.at)).collect();
    caught.sort_unstable_by_key(|(_, rabbit)| rabbit.id);
    for (entity, Raider { at, nature, .. }) in caught {
        let (last_at, before) = state.combo;
        let follows = clock.daylight.saturating_sub(last_at) <= ticks(tuning.combo_seconds).into();
        let combo = if follows { before.min(tuning.longest_combo) } else { 0 };
        state.combo = (clock.daylight, combo + 1);

        let bonus = tuning.combo_bonus * combo as f32 + estate.perk(Perk::Bounty);
        let coins = (nature.bounty as f32 * (1.0 + bonus)).round() as u32;
        if let Some(raid) = state.raid.as_mut().filter(|_| !nature.stray) {
            raid.tally.penned += 1;
            raid.tally.coins = raid.tally.coins.saturating_add(coins);
        }
        estate.records.note(Deed::Pen);
        reports.push(Report::Penned { at: *at, breed: nature.breed, combo });
        commands.entity(entity).despawn();
        commands.trigger(Earned {
            at: grounds.hutch.center(),
            goods: Goods::of(Good::coins(), coins),
            xp: nature.xp,
        });
        commands.trigger(Penned { loot: nature.loot.clone() });
    }
}
