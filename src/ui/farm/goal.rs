//! Teaching by doing: the next goal, always in view, and a moment's praise when it is met.

use bevy::prelude::*;

use super::{hints, lessons};
use crate::{
    art::{self, Picture},
    play::{Cue, Frame, Screen, Selection, Viewport, for_each_screen},
    sim::{
        base::Report,
        content::{Deed, Goal, Id, Milestone},
        farm::{Farm, FarmCommand},
    },
    ui::widgets::*,
};

const PRAISE_SECONDS: f32 = 1.2;

/// The goal on the card, and for how long it has been met.
#[derive(Resource, Default)]
pub(in crate::ui) struct Shown(Option<(Id<Goal>, f32)>);

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(for_each_screen::<Shown>);
    app.add_systems(Update, follow_goal.in_set(Frame::React).run_if(in_state(Screen::Farm)));
}

/// The level that a goal needs, if the farm has not reached it.
fn locked_until(goal: &Goal, farm: &Farm) -> Option<u32> {
    let level = match goal.until {
        Milestone::Made(good, _) | Milestone::Harvested(good, _) => good.level,
        Milestone::Owns(design, _) => design.level(),
        Milestone::Did(..) => 0,
    };
    (level > farm.estate().level).then_some(level)
}

/// The next goal, if it can be worked on now.
pub(super) fn within_reach(farm: &Farm) -> Option<Id<Goal>> {
    farm.next_goal().filter(|goal| locked_until(goal, farm).is_none())
}

/// The last goal takes many days, so it says how the race stands.
fn hint_for(goal: &Goal, farm: &Farm) -> String {
    if !matches!(goal.until, Milestone::Did(Deed::Fair, _)) {
        return goal.hint.clone();
    }
    let standings = farm.standings();
    match standings.rivals[..standings.place() as usize - 1].last() {
        Some((rival, points)) => {
            format!("{}: {} points ahead", rival.label, grouped(points - standings.own.total()))
        }
        None => goal.hint.clone(),
    }
}

pub(in crate::ui) fn follow_goal(
    mut reports: MessageReader<Report>,
    (farm, time): (Res<Farm>, Res<Time<Real>>),
    mut shown: ResMut<Shown>,
    mut cues: MessageWriter<Cue>,
) {
    let is_just_met = reports
        .read()
        .filter(|&report| shown.0.is_some_and(|(goal, _)| *report == Report::GoalMet(goal)))
        .count()
        > 0;
    cues.write_batch(is_just_met.then_some(Cue("unlock")));
    shown.0 = match shown.0 {
        Some((goal, seconds)) if is_just_met || (seconds > 0.0 && seconds < PRAISE_SECONDS) => {
            Some((goal, seconds + time.delta_secs()))
        }
        _ => farm.next_goal().map(|goal| (goal, 0.0)),
    };
}

fn is_wide(context: &egui::Context) -> bool {
    context.content_rect().aspect_ratio() > 1.0
}

/// A hint that the pointer passes through.
pub(super) fn show_sign(context: &egui::Context, name: &str, inset: f32, icon: Option<Picture>, hint: &str) {
    let ((corner, _, height), is_cramped) = (place(context), is_cramped(context));
    room::sign(context, name, corner, points(0.0, inset), |ui| {
        if is_cramped && is_wide(context) {
            // It lies between the buttons in the corners.
            ui.set_max_width(room::window(context).width() - 2.0 * (TARGET + MARGIN));
        }
        card().inner_margin(egui::Margin::symmetric(if is_cramped { 6 } else { 10 }, 0)).show(ui, |ui| {
            row(ui, height, |ui| {
                if let Some(icon) = icon.filter(|_| !is_cramped) {
                    picture(ui, icon, height - 4.0);
                }
                words(
                    ui,
                    RichText::new(for_device(context, hint)).size(if is_cramped { 13.0 } else { 15.0 }),
                    0.0,
                );
            });
        });
    });
}

/// The card's corner, its distance from there, and its height. On a phone it would hide part of the farm, so
/// it lies on the road.
pub(super) fn place(context: &egui::Context) -> (Align2, f32, f32) {
    match () {
        () if is_cramped(context) && is_wide(context) => (Align2::CENTER_BOTTOM, 0.0, 24.0),
        () if is_cramped(context) => (Align2::CENTER_TOP, 0.0, 24.0),
        () if is_short(context) => (Align2::CENTER_BOTTOM, 54.0, 24.0),
        () => (Align2::LEFT_TOP, 52.0, 36.0),
    }
}

pub(in crate::ui) fn show(
    mut contexts: EguiContexts,
    (farm, shown, viewport, selection): (Res<Farm>, Res<Shown>, Res<Viewport>, Res<Selection>),
    mut requests: MessageWriter<FarmCommand>,
) -> Result {
    let context = contexts.ctx_mut()?;
    let Some((goal, is_met)) = shown.0.map(|(goal, seconds)| (goal, seconds > 0.0)) else { return Ok(()) };
    if (room::has_card(context) && is_small(context)) || lessons::Lesson::next(&farm).is_some() {
        return Ok(());
    }
    let (corner, inset, height) = place(context);
    let text = locked_until(&goal, &farm)
        .map_or_else(|| hint_for(&goal, &farm), |level| format!("Farm and trade to reach level {level}"));
    if is_cramped(context) {
        show_sign(context, "goal", inset, None, if is_met { "Done!" } else { &text });
    } else {
        let is_skipped =
            anchored(context, "goal", corner, points(0.0, inset), |ui| show_card(ui, &text, height, is_met));
        requests.write_batch(is_skipped.then_some(FarmCommand::SkipGoal));
    }
    if let (Some(aim), false, None) =
        (within_reach(&farm).and_then(|goal| goal.points_at), is_met, selection.0)
    {
        hints::point_at(aim, context, &farm, &viewport);
    }
    Ok(())
}

/// Returns whether it was skipped.
fn show_card(ui: &mut Ui, hint: &str, height: f32, is_met: bool) -> bool {
    let frame = card().inner_margin(egui::Margin { left: 10, right: 0, top: 0, bottom: 0 });
    let line = |ui: &mut Ui| {
        words(ui, for_device(ui.ctx(), hint), TARGET + 8.0);
        if is_met {
            picture(ui, art::ICON_CHECK, height - 6.0);
            ui.add_space(10.0);
        }
        let skip = egui::Button::new(RichText::new("Skip").small().weak()).frame(false);
        !is_met && ui.add(skip.min_size(points(TARGET, height))).clicked()
    };
    frame.fill(if is_met { GOLD } else { CREAM }).show(ui, |ui| row(ui, height, line)).inner
}
