//! Penning: a fleeing rabbit that gets its turn at the hutch is caught, and pays its bounty.

use bevy::prelude::*;

use super::{Grounds, RaidState, Raider};
use crate::sim::{
    TICKS_PER_SECOND,
    base::{Clock, Earned, Estate, Report, Reports},
    content::{Deed, Good, Goods, Perk, raids},
    rabbit::Flee,
    units::roles::Penned,
};

pub(super) fn pen_rabbits(
    rabbits: Query<(Entity, &Raider, Has<Flee>)>,
    (grounds, clock): (Res<Grounds>, Res<Clock>),
    (mut state, mut estate, mut reports): (ResMut<RaidState>, ResMut<Estate>, ResMut<Reports>),
    mut commands: Commands,
) {
    let (tuning, now) = (&raids().hutch, clock.daylight);
    let herd = state.streak(now.saturating_sub(1));
    if herd >= tuning.herd && state.streak(now) == 0 {
        reports.push(Report::HerdPenned(herd));
    }
    state.doors_busy = state.doors_busy.map(|ticks| (ticks - 1.0).max(0.0));

    let is_in_a_tunnel = |at| grounds.is_in_a_mouth(&grounds.tunnels, at);
    let mut queue: Vec<_> = rabbits
        .iter()
        .filter(|&(_, rabbit, flees)| (flees && grounds.is_at_a_door(rabbit.at)) || is_in_a_tunnel(rabbit.at))
        .collect();
    queue.sort_unstable_by_key(|(_, rabbit, _)| rabbit.id);
    for (entity, Raider { at, nature, .. }, _) in queue {
        if !is_in_a_tunnel(*at) {
            let busy = &mut state.doors_busy[usize::from(grounds.is_in_a_mouth(&grounds.side_doors, *at))];
            if *busy >= 1.0 {
                continue;
            }
            let rate = tuning.door_rate * (1.0 + estate.perk(Perk::OpenHouse));
            *busy += TICKS_PER_SECOND as f32 / rate * nature.breed.size * nature.breed.size;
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
            at: grounds.hutch.center(),
            goods: Goods::of(Good::coins(), coins),
            xp: nature.xp,
        });
        commands.trigger(Penned { looks: nature.looks(), loot: nature.loot.clone() });
    }
}
