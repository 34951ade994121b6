//! The hutch, where the pest becomes the harvest.

use bevy::prelude::*;

use crate::sim::{
    base::{Clock, Earned, Earnings, Estate},
    content::{Design, Good, Goods, Perk, Role, raids},
    units::{Collected, Job, Land, Site, Unit, build},
};

#[derive(Component)]
pub struct Hutch;

/// A penned rabbit.
#[derive(Component)]
pub struct Bunny;

/// A wild rabbit has run into the hutch.
#[derive(Event)]
pub struct Penned {
    pub loot: Goods,
}

impl Hutch {
    /// How far off a fleeing rabbit veers in.
    pub fn pull(estate: &Estate) -> f32 {
        raids().hutch.pull + estate.perk(Perk::WideHutch)
    }
}

/// The rabbit gets a seat if one is free. Loot that the silo has no room for waits in the hutch.
pub(super) fn take_in(
    penned: On<Penned>,
    mut hutch: Single<&mut Unit, With<Hutch>>,
    bunnies: Query<&Unit, (With<Bunny>, Without<Hutch>)>,
    mut earnings: Earnings,
    mut commands: Commands,
) {
    let is_free = |seat: &Site| bunnies.iter().all(|bunny| bunny.site != *seat);
    if let Some(seat) = (0..raids().hutch.seats).map(Site::Seat).find(is_free) {
        commands.queue(build(Design::with_role(Role::Bunny), seat));
    }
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

/// After its last meal, a penned rabbit leaves as a friend.
pub(super) fn befriend(
    collected: On<Collected>,
    bunnies: Query<&Unit, With<Bunny>>,
    (land, clock): (Res<Land>, Res<Clock>),
    mut commands: Commands,
) {
    if let Some(bunny) = bunnies.get(collected.0).ok().filter(|bunny| bunny.is_spent()) {
        commands.trigger(Earned {
            at: land.spot(bunny, clock.tick as f64),
            goods: Goods::of(Good::friend(), 1),
            xp: 0,
        });
    }
}
