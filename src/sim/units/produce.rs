//! Starting jobs, tending units, and collecting.

use bevy::prelude::*;
use rand::RngExt;

use super::{
    AnyState, Collected, Gain, Job, Land, Status, Tended, Unit, UnitRef, UnitRefs,
    kinds::{Fruit, Plant},
    roles::{Bunny, Hutch, PaysItself, hutch},
    states::has_waited,
};
use crate::fsm::Check;
use crate::sim::{
    base::{Clock, Earnings, Estate, Refusal, Report, Reports},
    chance::Purpose,
    content::{Deed, Good, Goods, Id, Kind, Perk, Stage, economy},
    tick::ticks,
};

/// What starting one batch of `good` takes from the stock.
pub fn cost_of(good: Id<Good>, estate: &Estate) -> Goods {
    let crops = &economy().crops;
    match &good.made {
        Some(recipe) if !good.is_crop() || estate.can_afford(&recipe.needs) => recipe.needs.clone(),
        _ if good == crops.free_seed => Goods::default(),
        _ => Goods::of(Good::coins(), good.price * crops.seed_markup),
    }
}

/// How long a batch of `good` takes on this farm.
pub fn ticks_to_make(good: Id<Good>, estate: &Estate) -> u32 {
    let faster = match good.made.as_ref().map(|recipe| recipe.at.kind) {
        Some(Kind::Plant) => estate.perk(Perk::RichSoil),
        Some(Kind::Machine) => estate.perk(Perk::HotOvens),
        Some(Kind::Animal | Kind::Fish) => estate.perk(Perk::HappyAnimals),
        _ => 0.0,
    };
    (Job::making(good).ticks as f32 / (1.0 + faster)) as u32
}

pub fn check_open_for_work(unit: &Unit, stage: Stage) -> Result<(), Refusal> {
    match (unit.design.kind, stage) {
        (_, Stage::Disable | Stage::Building) => Err(Refusal::NotReady),
        (Kind::Machine, _) if unit.has_free_slot() => Ok(()),
        (Kind::Machine, _) => Err(Refusal::NoSlot),
        (_, Stage::Free | Stage::Hungry) if unit.has_free_slot() => Ok(()),
        _ => Err(Refusal::Busy),
    }
}

pub fn start(
    In((entity, good)): In<(Entity, Id<Good>)>,
    mut units: Query<(&mut Unit, AnyState, Has<Bunny>)>,
    (land, clock): (Res<Land>, Res<Clock>),
    mut estate: ResMut<Estate>,
    mut reports: ResMut<Reports>,
) -> Result<(), Refusal> {
    let (mut unit, state, is_bunny) = units.get_mut(entity)?;
    let design = unit.design;
    if good.made.as_ref().is_none_or(|recipe| recipe.at != design) || design.kind == Kind::Fruit {
        return Err(Refusal::WrongUnit);
    }
    if good.level > estate.level {
        return Err(Refusal::Locked(good.level));
    }
    check_open_for_work(&unit, Status::from(state).stage)?;
    let cost = cost_of(good, &estate);
    estate.pay(&cost)?;

    let mut job = Job { ticks: ticks_to_make(good, &estate), ..Job::making(good) };
    let lucky = match design.kind {
        Kind::Plant => Some(Perk::BumperCrop),
        Kind::Machine => Some(Perk::ExtraBatch),
        Kind::Fish => Some(Perk::DoubleCatch),
        _ => is_bunny.then_some(Perk::SoftFluff),
    };
    if lucky.is_some_and(|perk| clock.dice(Purpose::Harvest, unit.id).random::<f32>() < estate.perk(perk)) {
        job.gives.add(good, 1);
    }
    unit.queue.push(job);
    unit.last_made = Some(good);
    match design.kind {
        Kind::Plant => estate.records.note(Deed::Sow),
        Kind::Animal => estate.records.note(Deed::Feed),
        _ => {}
    }
    reports.push(Report::Started { at: land.spot(&unit, clock.tick as f64), design, good: Some(good) });
    Ok(())
}

/// Takes every finished job that there is room for.
pub fn collect(
    In(entity): In<Entity>,
    mut units: Query<(&mut Unit, AnyState, Has<Hutch>)>,
    (land, clock): (Res<Land>, Res<Clock>),
    mut earnings: Earnings,
    mut commands: Commands,
) -> Result<(), Refusal> {
    let (mut unit, state, is_hutch) = units.get_mut(entity)?;
    if unit.ready.is_empty() || !matches!(Status::from(state).stage, Stage::Gain | Stage::Baking) {
        return Err(Refusal::NotReady);
    }
    let at = land.spot(&unit, clock.tick as f64);
    let (mut left, mut refusal) = (Vec::new(), Ok(()));
    for mut job in unit.ready.iter().cloned() {
        if is_hutch {
            hutch::take_what_fits(&mut job, at, &mut earnings);
        }
        if let Err(full) = earnings.estate.check_room(&job.gives) {
            left.push(job);
            refusal = Err(full);
            continue;
        }
        if let Some(good) = job.good {
            earnings.estate.records.made.add(good, job.gives.count(good));
        }
        earnings.add(at, job.gives, job.xp);
    }
    if left == unit.ready {
        return refusal;
    }
    (unit.ready, unit.harvests) = (left, unit.harvests.wrapping_add(1));
    commands.trigger(Collected(entity));
    Ok(())
}

pub(super) fn pay_out(
    paying: Query<(Entity, &Unit, &Gain), With<PaysItself>>,
    clock: Res<Clock>,
    mut commands: Commands,
) {
    let mut due: Vec<_> =
        paying.iter().filter(|&(_, unit, gain)| has_waited(gain, unit, &clock).holds()).collect();
    due.sort_unstable_by_key(|(_, unit, _)| unit.id);
    for (entity, ..) in due {
        commands.queue(move |world: &mut World| {
            let paid: Result<Result<(), Refusal>, _> = world.run_system_cached_with(collect, entity);
            world.resource_mut::<Clock>().stirred |= matches!(paid, Ok(Ok(())));
        });
    }
}

/// Takes the price of tending. What that does is up to the unit's kind or role.
pub fn tend(
    In(entity): In<Entity>,
    units: UnitRefs,
    mut estate: ResMut<Estate>,
    mut reports: ResMut<Reports>,
    mut commands: Commands,
) -> Result<(), Refusal> {
    let found = UnitRef::new(units.get(entity)?).ok_or(Refusal::Gone)?;
    estate.pay(&found.tending_cost().ok_or(Refusal::NotReady)?)?;
    commands.trigger(Tended(entity));
    reports.push(Report::Started { at: found.unit.area().center(), design: found.unit.design, good: None });
    Ok(())
}

pub fn fertilise(
    In(entity): In<Entity>,
    mut growing: Query<&mut Unit, Or<(With<Plant>, With<Fruit>)>>,
    mut estate: ResMut<Estate>,
    mut reports: ResMut<Reports>,
) -> Result<(), Refusal> {
    let mut unit = growing.get_mut(entity)?;
    let job = unit.queue.first_mut().ok_or(Refusal::WrongUnit)?;
    estate.pay(&Goods::of(Good::fertiliser(), 1))?;
    job.delay = job.delay.saturating_sub_unsigned(ticks(economy().crops.fertiliser_seconds));
    reports.push(Report::Fertilised { at: unit.area().center() });
    Ok(())
}
