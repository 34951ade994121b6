//! Playing for the fair: projects, requests, exhibits and tame rabbits.

use std::cmp::Reverse;

use super::plan::Plan;
use crate::sim::{
    content::{Design, Good, Goods, Id, Project, fair},
    fair::{exhibits, points_as_favourite},
    farm::{Farm, FarmCommand},
    helper::{Chore, Helper, yard::most_helpers},
    units::can_make,
};

/// It starts on its exhibits this many days before the fair.
const EXHIBIT_DAYS: u32 = 12;

/// The project that it is working on: the first of its wishes that has come, or else the cheapest that has.
/// It builds nothing else while a wish is still to come.
pub fn project(farm: &Farm, wishes: &[&str]) -> Option<Id<Design>> {
    let estate = farm.estate();
    let is_open = |design: &Id<Design>| design.level() <= estate.level;
    let mut wished = wishes.iter().filter_map(|name| Id::named(name)).filter(|&wish| !estate.has_finished(wish)).peekable();
    if wished.peek().is_some() {
        return wished.find(is_open);
    }
    let left = Project::all().filter(|&(design, _)| is_open(&design) && !estate.has_finished(design));
    let price = |project: &Project| project.stages.iter().map(|cost| cost.count(Good::coins())).sum::<u32>();
    left.min_by_key(|&(design, project)| (estate.stages_built(design) == 0, price(project))).map(|(design, _)| design)
}

/// The exhibit that would add most, once the fair is near.
pub fn exhibit(farm: &Farm) -> Option<Id<Good>> {
    let (entry, clock, estate) = (farm.fair(), farm.clock(), farm.estate());
    let days_left = entry.days().end().checked_sub(clock.day()).filter(|&days| days <= EXHIBIT_DAYS)?;
    // There is no time left for the slowest goods.
    let is_in_reach = |good: Id<Good>| days_left > 2 || estate.stock.count(good) * 2 >= fair().exhibits.count;
    let goods = Id::<Good>::all().filter(|&good| {
        exhibits::class_of(good).is_some() && is_in_reach(good) && can_make(good, estate.level, &|design| farm.owned(design) > 0)
    });
    let gains = goods.filter_map(|good| Some((entry.gain_from(good, clock, estate).ok()?, good)));
    gains.max().map(|(_, good)| good)
}

/// Everything that it is putting by.
pub fn wants(farm: &Farm, project: Option<Id<Design>>, exhibit: Option<Id<Good>>) -> Goods {
    let estate = farm.estate();
    let stage = project.and_then(|project| estate.next_stage(project));
    let mut wants = exhibit.map(exhibits::entry_fee).unwrap_or_default();
    estate.open_requests().map(|request| &request.get().wants).chain(stage).for_each(|goods| wants.add_all(goods));
    wants
}

pub fn next(plan: &Plan) -> Option<FarmCommand> {
    let estate = plan.estate;
    let grant = estate.open_requests().find(|request| estate.can_afford(&request.wants));
    let enter = plan.exhibit.filter(|&good| estate.can_afford(&exhibits::entry_fee(good)));
    grant.map(FarmCommand::Grant).or(enter.map(FarmCommand::Exhibit)).or_else(|| see_to_the_yard(plan))
}

fn see_to_the_yard(plan: &Plan) -> Option<FarmCommand> {
    let helpers = plan.farm.helpers();
    let worth = |helper: &&&Helper| (points_as_favourite(helper, plan.estate), helper.is_favourite, Reverse(helper.id));
    if let Some(best) = helpers.iter().max_by_key(worth).filter(|best| !best.is_favourite) {
        return Some(FarmCommand::Favour(best.id));
    }
    let jobs: Vec<_> = helpers.iter().filter_map(|helper| helper.chore).collect();
    let idle = helpers.iter().find(|helper| helper.chore.is_none()).filter(|_| jobs.len() < most_helpers(plan.estate))?;
    // It hands over only the chores that have no choice in them.
    let is_needed = |chore: &Chore| !jobs.contains(chore) && plan.units.iter().any(|found| chore.covers(found.unit));
    let chore = [Chore::Animals, Chore::Garden].into_iter().find(is_needed)?;
    Some(FarmCommand::Assign { helper: idle.id, chore: Some(chore) })
}
