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

/// The two projects that it is working on: its wishes first, in their order, and then the cheapest.
pub fn projects(farm: &Farm, wishes: &[&str]) -> Vec<Id<Design>> {
    let estate = farm.estate();
    let mut left: Vec<_> = Project::all()
        .filter(|&(design, _)| design.level() <= estate.level && !estate.has_finished(design))
        .collect();
    left.sort_by_key(|&(design, project)| {
        let price: u32 = project.stages.iter().map(|cost| cost.count(Good::coins())).sum();
        (
            wishes.iter().position(|&wish| wish == design.name).unwrap_or(usize::MAX),
            estate.stages_built(design) == 0,
            price,
        )
    });
    left.into_iter().map(|(design, _)| design).take(2).collect()
}

/// The exhibit that would add most, once the fair is near.
pub fn exhibit(farm: &Farm) -> Option<Id<Good>> {
    let (entry, clock, estate) = (farm.fair(), farm.clock(), farm.estate());
    let days_left = entry.days().end().checked_sub(clock.day()).filter(|&days| days <= EXHIBIT_DAYS)?;
    // There is no time left for the slowest goods.
    let is_in_reach = |good: Id<Good>| days_left > 2 || estate.stock.count(good) * 2 >= fair().exhibits.count;
    let goods = Id::<Good>::all().filter(|&good| {
        exhibits::class_of(good).is_some()
            && is_in_reach(good)
            && can_make(good, estate.level, &|design| farm.owned(design) > 0)
    });
    let gains = goods.filter_map(|good| Some((entry.gain_from(good, clock, estate).ok()?, good)));
    gains.max().map(|(_, good)| good)
}

/// Everything that it is putting by.
pub fn wants(farm: &Farm, projects: &[Id<Design>], exhibit: Option<Id<Good>>) -> Goods {
    let estate = farm.estate();
    let stages = projects.iter().filter_map(|&project| estate.next_stage(project));
    let mut wants = exhibit.map(exhibits::entry_fee).unwrap_or_default();
    estate
        .open_requests()
        .map(|request| &request.get().wants)
        .chain(stages)
        .for_each(|goods| wants.add_all(goods));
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
    let worth = |helper: &&&Helper| {
        (points_as_favourite(helper, plan.estate), helper.is_favourite, Reverse(helper.id))
    };
    if let Some(best) = helpers.iter().max_by_key(worth).filter(|best| !best.is_favourite) {
        return Some(FarmCommand::Favour(best.id));
    }
    let jobs: Vec<_> = helpers.iter().filter_map(|helper| helper.chore).collect();
    let idle = helpers
        .iter()
        .find(|helper| helper.chore.is_none())
        .filter(|_| jobs.len() < most_helpers(plan.estate))?;
    // It hands over only the chores that have no choice in them.
    let is_needed =
        |chore: &Chore| !jobs.contains(chore) && plan.units.iter().any(|found| chore.covers(found.unit));
    let chore = [Chore::Animals, Chore::Garden].into_iter().find(is_needed)?;
    Some(FarmCommand::Assign { helper: idle.id, chore: Some(chore) })
}
