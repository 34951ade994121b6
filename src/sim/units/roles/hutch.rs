//! The hutch, where the pest becomes the harvest.

use bevy::prelude::*;

use crate::sim::{
    base::{Clock, Earned, Earnings, Estate, Looks, Map, Somebody},
    content::{Design, Good, Goods, Perk, Role, raids},
    units::{Collected, Job, Land, Site, Unit, building::build_as},
};

#[derive(Component)]
pub struct Hutch;

/// A penned rabbit.
#[derive(Component)]
pub struct Bunny(pub Somebody);

impl Bunny {
    pub(super) fn with_name(somebody: Somebody) -> (Name, Self) {
        (Name::new(somebody.name.clone()), Self(somebody))
    }
}

/// A penned rabbit has had its last meal.
#[derive(Event)]
pub struct Tamed {
    pub id: u32,
    pub somebody: Somebody,
    pub at: Vec2,
}

/// A wild rabbit has run into the hutch.
#[derive(Event)]
pub struct Penned {
    pub looks: Looks,
    pub loot: Goods,
}

impl Hutch {
    /// How far off a fleeing rabbit veers in.
    pub fn pull(estate: &Estate) -> f32 {
        raids().hutch.pull + estate.perk(Perk::WideHutch)
    }
}

/// The rabbit gets a name and a seat if one is free. A rare one takes the seat of a plain one if it has to.
pub(super) fn give_a_seat(
    penned: On<Penned>,
    mut bunnies: Query<(Entity, &mut Unit, &Bunny)>,
    names: Query<&Name>,
    (estate, map, clock): (Res<Estate>, Res<Map>, Res<Clock>),
    mut commands: Commands,
) {
    let number = clock.seed.wrapping_add(estate.units_built.into());
    let somebody =
        || Somebody::new(penned.looks, number, |name| names.iter().any(|taken| taken.as_str() == name));
    let seats =
        raids().hutch.seats.saturating_add(estate.perk(Perk::SecondHutch) as u8).min(map.run().places);
    let is_free = |seat: &Site| bunnies.iter().all(|(_, unit, _)| unit.site != *seat);
    if let Some(seat) = (0..seats).map(Site::Seat).find(is_free) {
        return commands.queue(build_as(Design::with_role(Role::Bunny), seat, Some(somebody())));
    }
    let plain =
        bunnies.iter_mut().filter(|(_, unit, bunny)| bunny.0.looks.coat.is_none() && !unit.is_spent());
    let newest =
        plain.filter(|_| penned.looks.coat.is_some()).min_by_key(|(_, unit, _)| (unit.harvests, !unit.id));
    if let Some((entity, mut unit, _)) = newest {
        // It takes over any meal that has been paid for.
        unit.harvests = 0;
        commands.entity(entity).insert(Bunny::with_name(somebody()));
    }
}

/// Loot that the silo has no room for waits in the hutch.
pub(super) fn take_in(penned: On<Penned>, mut hutch: Single<&mut Unit, With<Hutch>>, mut earnings: Earnings) {
    if earnings.estate.check_room(&penned.loot).is_err() {
        hold(&mut hutch, &penned.loot);
    } else if !penned.loot.is_empty() {
        earnings.add(hutch.area().center(), penned.loot.clone(), 0);
    }
}

/// One job for each kind of good.
fn hold(hutch: &mut Unit, loot: &Goods) {
    for (good, count) in loot.iter() {
        match hutch.ready.iter_mut().find(|job| job.gives.count(good) > 0) {
            Some(job) => job.gives.add(good, count),
            None => hutch.ready.push(Job { gives: Goods::of(good, count), ..Job::default() }),
        }
    }
}

/// Loot can pile up beyond what the silo could ever hold, so it is taken as far as it fits.
pub(in crate::sim::units) fn take_what_fits(loot: &mut Job, at: Vec2, earnings: &mut Earnings) {
    let fitting: Goods =
        loot.gives.iter().map(|(good, count)| (good, count.min(earnings.estate.room(good.store)))).collect();
    if !fitting.is_empty() {
        loot.gives.take(&fitting).expect("it is part of the job");
        earnings.add(at, fitting, 0);
    }
}

/// After its last meal, a penned rabbit is tame, and a friend.
pub(super) fn befriend(
    collected: On<Collected>,
    bunnies: Query<(&Unit, &Bunny)>,
    (land, clock): (Res<Land>, Res<Clock>),
    mut commands: Commands,
) {
    if let Some((unit, Bunny(somebody))) = bunnies.get(collected.0).ok().filter(|(unit, _)| unit.is_spent()) {
        let at = land.spot(unit, clock.tick as f64);
        commands.trigger(Earned { at, goods: Goods::of(Good::friend(), 1), xp: 0 });
        commands.trigger(Tamed { id: unit.id, somebody: somebody.clone(), at });
    }
}
