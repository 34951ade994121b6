//! Starting jobs and collecting them.

use bevy::prelude::*;
use rand::RngExt;

use super::{Clock, Disable, Estate, Gain, Hands, Job, Refusal, Report, Turn, Unit};
use crate::sim::{
    chance::Purpose,
    content::{Deed, Good, Goods, Id, Kind, Perk, Role, Stage, Store, economy},
    fsm::Countdown,
    tick::{Tick, ticks},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Tick, find_due_units.pipe(pay_and_clear).in_set(Turn::SettleUnits));
}

/// What starting one batch of `good` takes from the stock.
pub fn cost_of(good: Id<Good>, estate: &Estate) -> Goods {
    let crops = &economy().crops;
    match &good.made {
        Some(recipe) if !good.is_crop() || estate.can_afford(&recipe.needs) => recipe.needs.clone(),
        _ if good == crops.free_seed => Goods::default(),
        _ => Goods::of(Good::coins(), good.price * crops.seed_markup),
    }
}

/// What tending the unit takes from the stock, or `None` if it needs no tending now.
pub fn tending_cost(unit: &Unit, stage: Stage) -> Option<Goods> {
    let task_cost = || Some(unit.design.task.as_ref()?.needs.clone());
    match (unit.design.kind, unit.design.role, stage) {
        (Kind::Fruit, _, Stage::Hungry) if !unit.revived => Some(Goods::of(Good::friend(), 1)),
        (Kind::Consumer, _, Stage::Hungry) if !unit.wants.is_empty() => Some(unit.wants.clone()),
        (_, Some(Role::Obstacle), Stage::Free) if unit.job().is_none() => task_cost(),
        (_, Some(Role::Lure), _) if unit.worn_out => task_cost(),
        _ => None,
    }
}

impl Hands<'_, '_> {
    pub(super) fn start(&mut self, id: u32, good: Id<Good>) -> Result<(), Refusal> {
        let (unit, status) = self.unit(id)?;
        let (design, at) = (unit.design, self.spot_of(unit));
        if good.made.as_ref().is_none_or(|recipe| recipe.at != design) || design.kind == Kind::Fruit {
            return Err(Refusal::WrongUnit);
        }
        if good.level > self.estate.level {
            return Err(Refusal::Locked(good.level));
        }
        check_open_for_work(unit, status.stage)?;
        let job = self.improved(Job::making(good), unit);
        let cost = cost_of(good, &self.estate);
        self.estate.pay(&cost)?;
        self.unit_mut(id)?.queue.push(job);
        match design.kind {
            Kind::Plant => self.estate.records.note(Deed::Sow),
            Kind::Animal => self.estate.records.note(Deed::Feed),
            _ => {}
        }
        self.report(Report::Started { at, design, good: Some(good) });
        Ok(())
    }

    /// The job as the dawn upgrades make it.
    fn improved(&self, mut job: Job, unit: &Unit) -> Job {
        let (faster, extra) = match unit.design.kind {
            Kind::Plant => (Perk::RichSoil, Some(Perk::BumperCrop)),
            Kind::Machine => (Perk::HotOvens, None),
            _ => (Perk::HappyAnimals, unit.is(Role::Bunny).then_some(Perk::SoftFluff)),
        };
        job.ticks = (job.ticks as f32 / (1.0 + self.estate.perk(faster))) as u32;
        let luck: f32 = self.clock.dice(Purpose::Harvest, unit.id).random();
        if let Some((_, good)) = extra.filter(|&perk| luck < self.estate.perk(perk)).zip(job.good) {
            job.gives.add(good, 1);
        }
        job
    }

    /// Takes every finished job that there is room for.
    pub(super) fn collect(&mut self, id: u32) -> Result<(), Refusal> {
        let (unit, status) = self.unit(id)?;
        if unit.ready.is_empty() || !matches!(status.stage, Stage::Gain | Stage::Baking) {
            return Err(Refusal::NotReady);
        }
        let (at, jobs) = (self.spot_of(unit), unit.ready.clone());
        let is_hutch = unit.is(Role::Hutch) && self.estate.room(Store::Silo) > 0;
        let (mut left, mut refusal) = (Vec::new(), Ok(()));
        for mut job in jobs.iter().cloned() {
            // Loot can pile up beyond what the silo could ever hold, so it is taken as far as it fits.
            if is_hutch {
                let fitting = job
                    .gives
                    .iter()
                    .map(|(good, count)| (good, count.min(self.estate.room(good.store))))
                    .collect();
                job.gives.take(&fitting).expect("it is part of the job");
                self.gain(at, fitting, 0);
            }
            if let Err(full) = self.estate.check_room(&job.gives) {
                left.push(job);
                refusal = Err(full);
                continue;
            }
            if let Some(good) = job.good {
                self.estate.records.made.add(good, job.gives.count(good));
            }
            self.gain(at, job.gives.clone(), job.xp);
        }
        if left == jobs {
            return refusal;
        }
        let unit = self.unit_mut(id)?;
        (unit.ready, unit.wear, unit.harvests) = (left, 0, unit.harvests.wrapping_add(1));
        if unit.is(Role::Bunny) && unit.is_spent() {
            self.gain(at, Goods::of(Good::friend(), 1), 0);
        }
        Ok(())
    }

    pub(super) fn tend(&mut self, id: u32) -> Result<(), Refusal> {
        let (unit, status) = self.unit(id)?;
        let (design, at) = (unit.design, self.spot_of(unit));
        let cost = tending_cost(unit, status.stage).ok_or(Refusal::NotReady)?;
        self.estate.pay(&cost)?;
        let unit = self.unit_mut(id)?;
        match design.kind {
            Kind::Fruit => unit.revived = true,
            Kind::Consumer => {
                unit.wants = Goods::default();
                unit.finish_job();
                self.estate.records.note(Deed::Serve);
            }
            _ if unit.worn_out => (unit.wear, unit.worn_out) = (0, false),
            _ => unit.queue.extend(design.task.as_ref().map(Job::doing)),
        }
        self.report(Report::Started { at, design, good: None });
        Ok(())
    }

    pub(super) fn fertilise(&mut self, id: u32) -> Result<(), Refusal> {
        let (unit, _) = self.unit(id)?;
        if !matches!(unit.design.kind, Kind::Plant | Kind::Fruit) || unit.queue.is_empty() {
            return Err(Refusal::WrongUnit);
        }
        let at = self.spot_of(unit);
        self.estate.pay(&Goods::of(Good::fertiliser(), 1))?;
        let job = &mut self.unit_mut(id)?.queue[0];
        job.delay = job.delay.saturating_sub_unsigned(ticks(economy().crops.fertiliser_seconds));
        self.report(Report::Fertilised { at });
        Ok(())
    }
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

/// Consumers and obstacles pay without being asked, and whatever is spent is taken away.
fn find_due_units(
    paying: Query<(&Unit, &Gain)>,
    leaving: Query<(&Unit, &Disable)>,
    clock: Res<Clock>,
) -> Vec<(u32, Stage)> {
    let is_over = |timer: Option<Countdown>| timer.is_none_or(|timer| timer.is_over(clock.now));

    let paying = paying.iter().filter(|(unit, gain)| unit.pays_itself() && is_over(gain.0));
    let leaving = leaving.iter().filter(|(unit, disable)| unit.is_spent() && is_over(disable.0));
    let mut due: Vec<_> = paying.map(|(unit, _)| (unit.id, Stage::Gain)).collect();
    due.extend(leaving.map(|(unit, _)| (unit.id, Stage::Disable)));
    due.sort_unstable();
    due
}

fn pay_and_clear(In(due): In<Vec<(u32, Stage)>>, mut hands: Hands) {
    for (id, stage) in due {
        let done = if stage == Stage::Gain { hands.collect(id) } else { hands.remove(id) };
        hands.clock.stirred |= done.is_ok();
    }
}
