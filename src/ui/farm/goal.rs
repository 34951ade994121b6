//! Teaching by doing: the next goal, always in view, and a moment's praise when it is met.

use bevy::prelude::*;

use super::hints;
use crate::{
    audio::Cue,
    game::{Ask, Screen},
    input::Selection,
    sim::{
        content::{Goal, Id, Milestone},
        farm::{Command, Farm},
    },
    ui::widgets::*,
    view::Viewport,
};

const PRAISE_SECONDS: f32 = 1.2;

/// The goal on the card, and for how long it has been met.
#[derive(Resource, Default)]
pub(super) struct Shown(Option<(Id<Goal>, f32)>);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Shown>()
        .add_systems(OnEnter(Screen::Farm), |mut shown: ResMut<Shown>| shown.0 = None);
    app.add_systems(Update, follow_goal.run_if(in_state(Screen::Farm)));
}

/// The level that a goal needs, if the farm has not reached it.
fn locked_until(goal: &Goal, farm: &Farm) -> Option<u32> {
    let level = match goal.until {
        Milestone::Made(good, _) => good.level,
        Milestone::Owns(design, _) => design.level(),
        Milestone::Did(..) => 0,
    };
    (level > farm.estate().level).then_some(level)
}

/// The next goal, if it can be worked on now.
pub(super) fn within_reach(farm: &Farm) -> Option<Id<Goal>> {
    farm.next_goal().filter(|goal| locked_until(goal, farm).is_none())
}

fn follow_goal(
    farm: Res<Farm>,
    time: Res<Time<Real>>,
    mut shown: ResMut<Shown>,
    mut cues: MessageWriter<Cue>,
) {
    let next = farm.next_goal();
    let is_met = |goal: Id<Goal>| {
        let was_skipped = goal.index() < farm.estate().records.goals_skipped as usize;
        !was_skipped && next.is_none_or(|next| next.index() > goal.index())
    };
    shown.0 = match shown.0 {
        Some((goal, seconds)) if is_met(goal) && seconds < PRAISE_SECONDS => {
            cues.write_batch((seconds == 0.0).then_some(Cue("unlock")));
            Some((goal, seconds + time.delta_secs()))
        }
        _ => next.map(|goal| (goal, 0.0)),
    };
}

pub(super) fn show(
    mut contexts: EguiContexts,
    (farm, shown, viewport, selection): (Res<Farm>, Res<Shown>, Res<Viewport>, Res<Selection>),
    mut asks: MessageWriter<Ask>,
) -> Result {
    let context = contexts.ctx_mut()?;
    let Some((goal, is_met)) = shown.0.map(|(goal, seconds)| (goal, seconds > 0.0)) else { return Ok(()) };
    // On a phone the card would hide part of the farm, so it lies on the road.
    let (corner, inset, height) =
        if is_short(context) { (Align2::CENTER_BOTTOM, 54.0, 24.0) } else { (Align2::LEFT_TOP, 52.0, 36.0) };
    let frame = card().inner_margin(egui::Margin { left: 10, right: 0, top: 0, bottom: 0 });
    anchored(context, "goal", corner, points(0.0, inset), |ui| {
        frame.fill(if is_met { GOLD } else { CREAM }).show(ui, |ui| {
            row(ui, height, |ui| {
                let text = locked_until(&goal, &farm)
                    .map_or(goal.hint.clone(), |level| format!("Farm and trade to reach level {level}"));
                ui.add(egui::Label::new(text).extend());
                let skip = egui::Button::new(RichText::new("Skip").small().weak()).frame(false);
                if is_met {
                    picture(ui, "icon_check", height - 6.0);
                    ui.add_space(10.0);
                } else if ui.add(skip.min_size(points(TARGET, height))).clicked() {
                    asks.write(Ask(Command::SkipGoal));
                }
            });
        });
    });
    if let (Some(aim), false, None) =
        (within_reach(&farm).and_then(|goal| goal.points_at), is_met, selection.0)
    {
        hints::point_at(aim, context, &farm, &viewport);
    }
    Ok(())
}
