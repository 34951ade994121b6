//! Penning: a fleeing rabbit that gets its turn at the hutch is caught, and pays its bounty.

use bevy::prelude::*;

use super::{Grounds, RaidState, Raider, Wild};
use crate::sim::{
    TICKS_PER_SECOND,
    base::{Clock, Earned, Estate, Report, Reports},
    content::{Deed, Good, Goods, Perk, raids},
    rabbit::Flee,
    tick::ticks,
    units::roles::Penned,
};

/// How many rabbits have gone in without a break, if they are still going. `combo` is when the last did, and that count.
pub fn streak(combo: (u64, u32), now: u64) -> u32 {
    if now.saturating_sub(combo.0) <= ticks(raids().hutch.combo_seconds).into() { combo.1 } else { 0 }
}

/// Says so once the last of a herd is in.
pub(in crate::sim) fn herd_penned(combo: (u64, u32), now: u64) -> Option<Report> {
    let herd = streak(combo, now.saturating_sub(1));
    (herd >= raids().hutch.herd && streak(combo, now) == 0).then_some(Report::HerdPenned(herd))
}

/// Whether a door that is `busy` for so many ticks has room for this rabbit, which then takes it up.
pub(in crate::sim) fn lets_in(busy: &mut f32, rate: f32, nature: &Wild) -> bool {
    let is_free = *busy < 1.0;
    if is_free {
        *busy += TICKS_PER_SECOND as f32 / rate * nature.breed.size * nature.breed.size;
    }
    is_free
}

pub(super) fn pen_rabbits(
    rabbits: Query<(Entity, &Raider, Has<Flee>)>,
    (grounds, clock): (Res<Grounds>, Res<Clock>),
    (mut state, mut estate, mut reports): (ResMut<RaidState>, ResMut<Estate>, ResMut<Reports>),
    mut commands: Commands,
) {
    let (tuning, now) = (&raids().hutch, clock.daylight);
    reports.extend(herd_penned(state.combo, now));
    state.doors_busy = state.doors_busy.map(|ticks| (ticks - 1.0).max(0.0));

    let mut queue: Vec<_> = rabbits
        .iter()
        .filter(|&(_, rabbit, flees)| {
            (flees && grounds.is_at_a_door(rabbit.at)) || grounds.is_in_a_tunnel(rabbit.at)
        })
        .collect();
    queue.sort_unstable_by_key(|(_, rabbit, _)| rabbit.id);
    for (entity, Raider { at, nature, .. }, _) in queue {
        let busy = &mut state.doors_busy[usize::from(grounds.is_in_a_mouth(&grounds.side_doors, *at))];
        let rate = tuning.door_rate * (1.0 + estate.perk(Perk::OpenHouse));
        if !grounds.is_in_a_tunnel(*at) && !lets_in(busy, rate, nature) {
            continue;
        }
        let combo = state.streak(now);
        state.combo = (now, combo + 1);

        let bonus = tuning.combo_bonus * combo.min(tuning.longest_combo) as f32 + estate.perk(Perk::Bounty);
        let coins = (nature.bounty as f32 * (1.0 + bonus - estate.perk_cost(Perk::OpenHouse))).round() as u32;
        if let Some(tally) = state.tally() {
            tally.penned += 1;
            tally.coins = tally.coins.saturating_add(coins);
        }
        estate.records.note(Deed::Pen);
        estate.records.bounties = estate.records.bounties.saturating_add(coins);
        reports.push(Report::Penned { at: *at, looks: nature.looks(), combo });
        reports.extend(
            nature.coat.filter(|&coat| estate.records.coats_penned.insert(coat)).map(Report::NewCoat),
        );
        commands.entity(entity).despawn();
        commands.trigger(Earned {
            at: grounds.hutches[0].center(),
            goods: Goods::of(Good::coins(), coins),
            xp: nature.xp,
        });
        commands.trigger(Penned { looks: nature.looks(), loot: nature.loot.clone() });
    }
}
