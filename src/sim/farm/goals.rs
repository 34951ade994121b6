//! Following the chain of goals. One that has been passed never comes back.

use bevy::prelude::*;

use crate::{
    fsm::Phase,
    sim::{
        base::{Estate, Refusal, Report, Reports, Turn, take_turns},
        content::{Goal, Id, Milestone},
        tick::Tick,
        units::{Land, Unit, kinds::Plant},
    },
};

pub(super) fn plugin(app: &mut App) {
    take_turns::<Goal>(app);
    app.add_systems(Tick, pass_met_goals.in_set(Turn::of::<Goal>(Phase::Settle)));
}

pub(super) fn next_goal(estate: &Estate) -> Option<Id<Goal>> {
    Id::all().nth(estate.records.goals_passed as usize)
}

fn pass_met_goals(
    plots: Query<&Unit, With<Plant>>,
    land: Res<Land>,
    mut estate: ResMut<Estate>,
    mut reports: ResMut<Reports>,
) {
    while let Some(goal) = next_goal(&estate) {
        let records = &mut estate.records;
        let is_met = match goal.until {
            Milestone::Made(good, count) => records.made.count(good) >= count,
            Milestone::Harvested(crop, count) => {
                records.made.count(crop) >= count
                    || plots.iter().all(|plot| plot.ready.is_empty() || plot.crop() != Some(crop))
            }
            Milestone::Owns(design, count) => land.owned(design) >= count,
            Milestone::Did(deed, count) => records.count(deed) >= count,
        };
        if !is_met {
            return;
        }
        records.goals_passed += 1;
        reports.push(Report::GoalMet(goal));
    }
}

pub(super) fn skip(mut estate: ResMut<Estate>) -> Result<(), Refusal> {
    next_goal(&estate).ok_or(Refusal::Gone)?;
    estate.records.goals_passed += 1;
    Ok(())
}
