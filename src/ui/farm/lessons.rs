//! Hints that come when a new thing does, and go once the player has done it. They take the goal's place.

use bevy::prelude::*;

use super::{goal, hints};
use crate::{
    art::{self, Picture},
    play::Viewport,
    sim::{
        Simulation,
        base::{Clock, TILE},
        content::{Aim, Deed, Design, HerdingTool, Id, Role},
        farm::Farm,
        king::King,
        raid::waves::plots_needed_and_sown,
        tick::ticks,
        units::kinds::Plant,
    },
    ui::widgets::*,
};

/// Bare plots are pointed out from this long before dusk.
const SOWING_SECONDS: f32 = 30.0;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Lesson {
    Sow(u32),
    Stars,
    Pumpkin,
    Tool(Id<HerdingTool>),
    King(Vec2),
}

impl Lesson {
    pub(super) fn next(farm: &Farm) -> Option<Self> {
        let (state, clock, records) = (farm.raid_state(), farm.clock(), &farm.estate().records);
        if farm.is_being_raided() {
            let king =
                <dyn Simulation>::each::<King>(farm).next().filter(|_| records.count(Deed::Shove) == 0);
            let untried = state
                .tools
                .carried(farm.estate())
                .into_iter()
                .find(|tool| !state.tools.used.contains_key(tool));
            return (king.map(|(_, king)| Self::King(king.at)))
                .or(untried.map(Self::Tool))
                .or(state.played.is_empty().then_some(Self::Stars));
        }
        let until_dusk = Clock::dusk().checked_sub(clock.since_dawn());
        let is_due = !state.is_calm() && state.raided_on != clock.day();
        let is_near = state.raid.is_some()
            || (is_due && until_dusk.is_some_and(|left| left < ticks(SOWING_SECONDS).into()));
        let (needed, sown) = plots_needed_and_sown(farm.with::<Plant>().map(|plot| plot.unit));
        let has_pumpkin = farm.owned(Design::with_role(Role::Prize)) > 0;
        (is_near && sown < needed)
            .then(|| Self::Sow(needed - sown))
            .or((has_pumpkin && records.count(Deed::Water) == 0).then_some(Self::Pumpkin))
    }

    fn hint(self) -> (Picture, String) {
        match self {
            Self::Sow(plots) => (art::STAR_EMPTY, format!("Sow {plots} more: bare plots cost stars")),
            Self::Stars => (art::STAR_FULL, "Pen them: eaten crops cost stars".into()),
            Self::Pumpkin => (art::ICON_WATER, "Tap the prize pumpkin to water it".into()),
            Self::Tool(tool) => (tool.picture().into(), tool.hint.clone()),
            Self::King(_) => (art::NIGHT_KING, "Dart at the King while he is busy".into()),
        }
    }
}

pub(in crate::ui) fn show(mut contexts: EguiContexts, farm: Res<Farm>, viewport: Res<Viewport>) -> Result {
    let context = contexts.ctx_mut()?;
    let Some(lesson) = Lesson::next(&farm).filter(|_| !(room::has_card(context) && is_small(context))) else {
        return Ok(());
    };
    let ((_, inset, _), (icon, hint)) = (goal::place(context), lesson.hint());
    let inset = if farm.is_being_raided() && is_short(context) { 0.0 } else { inset };
    goal::show_sign(context, "lesson", inset, Some(icon), &hint);
    match lesson {
        Lesson::Sow(_) | Lesson::Tool(_) => {}
        Lesson::Stars => hints::point_at(Aim::Rabbit, context, &farm, &viewport),
        Lesson::Pumpkin => {
            hints::point_at(Aim::Unit(Design::with_role(Role::Prize)), context, &farm, &viewport)
        }
        Lesson::King(at) => paint_arrow(context, on_screen(context, &viewport, at - Vec2::Y * TILE * 2.6)),
    }
    Ok(())
}
