//! The hutch, where the pest becomes the harvest.

use bevy::prelude::*;

use super::{Grounds, Raider};
use crate::sim::{
    content::{Deed, Design, Good, Goods, Perk, Role, raids},
    farm::{Hands, Report, Site},
    rabbit::Flee,
    tick::ticks,
};

pub(super) fn pen_rabbits(
    fleeing: Query<(Entity, &Raider), With<Flee>>,
    grounds: Res<Grounds>,
    mut hands: Hands,
) {
    let doorstep = grounds.hutch.inflate(raids().hutch.doorstep);
    let mut caught: Vec<_> = fleeing.iter().filter(|(_, rabbit)| doorstep.contains(rabbit.at)).collect();
    if caught.is_empty() {
        return;
    }
    caught.sort_unstable_by_key(|(_, rabbit)| rabbit.id);
    let taken: Vec<_> = hands.units().map(|(unit, _)| unit.site).collect();
    let mut seats = (0..raids().hutch.seats).map(Site::Seat).filter(|seat| !taken.contains(seat));
    for (entity, rabbit) in caught {
        hands.commands.entity(entity).despawn();
        if let Some(seat) = seats.next() {
            hands.build(Design::with_role(Role::Bunny), seat);
        }
        hands.reward(rabbit, grounds.hutch.center());
    }
}

impl Hands<'_, '_> {
    fn reward(&mut self, rabbit: &Raider, hutch: Vec2) {
        let (tuning, now) = (&raids().hutch, self.clock.daylight);
        let (last_at, before) = self.nights.combo;
        let follows = now.saturating_sub(last_at) <= ticks(tuning.combo_seconds).into();
        let combo = if follows { before.min(tuning.longest_combo) } else { 0 };
        self.nights.combo = (now, combo + 1);

        let bonus = tuning.combo_bonus * combo as f32 + self.estate.perk(Perk::Bounty);
        let coins = (rabbit.nature.bounty as f32 * (1.0 + bonus)).round() as u32;
        if let Some(raid) = self.nights.raid.as_mut().filter(|_| !rabbit.nature.stray) {
            raid.tally.penned += 1;
            raid.tally.coins = raid.tally.coins.saturating_add(coins);
        }
        self.estate.records.note(Deed::Pen);
        self.report(Report::Penned { at: rabbit.at, breed: rabbit.nature.breed, combo });
        self.gain(hutch, Goods::of(Good::coins(), coins), rabbit.nature.xp);
        self.return_loot(&rabbit.nature.loot, hutch);
    }

    /// Loot that the silo has no room for waits in the hutch.
    fn return_loot(&mut self, loot: &Goods, at: Vec2) {
        if loot.is_empty() {
            return;
        }
        if self.estate.check_room(loot).is_ok() {
            return self.gain(at, loot.clone(), 0);
        }
        let hutch = self.with_role(Role::Hutch).map(|(hutch, _)| hutch.id);
        if let Some(hutch) = hutch.and_then(|id| self.unit_mut(id).ok()) {
            hutch.hold(loot);
        }
    }
}
