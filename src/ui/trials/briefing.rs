//! What a trial says before its clock starts.

use bevy::prelude::*;

use super::time;
use crate::{
    art::{self, Picture},
    play::{Attempt, Cabinet, Check, Heat, Lens, Panel, Pointer, Viewport},
    sim::{
        base::{TILE, map::middle_of},
        raid::can_see,
        trial::{Ground, Trial},
    },
    ui::widgets::*,
};

/// Finding room costs the cube of their number.
const MOST_SUBJECTS: usize = 10;

pub(in crate::ui) fn show(
    mut contexts: EguiContexts,
    (trial, attempt, cabinet): (Res<Trial>, Res<Attempt>, Res<Cabinet>),
    (pointer, viewport, lens, panel): (Res<Pointer>, Res<Viewport>, Res<Lens>, Res<Panel>),
) -> Result {
    let (context, course) = (contexts.ctx_mut()?, trial.course());
    let stage = viewport.stage();
    let foot = egui::pos2(stage.center().x, stage.max.y - 8.0) / context.zoom_factor();
    let size = if is_tight(context) { 12.0 } else { 17.0 };
    let say =
        |text: &str| outlined_text(&on_the_field(context), foot, Align2::CENTER_BOTTOM, text, size, CREAM);
    if attempt.heat == Heat::Running && attempt.watching.is_some() {
        say("Watching a recorded run");
    }
    if !matches!(attempt.heat, Heat::Waiting { .. }) || lens.is_open || *panel != Panel::None {
        return Ok(());
    }
    let hint = say(match (pointer.is_finger(), attempt.touches_a_creature(&trial)) {
        (true, _) => "Touch the field to start",
        (false, true) => "Step back, then scare a rabbit",
        (false, false) => "Scare a rabbit to start",
    });
    let first_pair = trial.stage().entrants.first().zip(course.chart.pens.first());
    if let Some(((_, rabbit), pen)) = first_pair.filter(|_| cabinet.count() == 0 && is_plain_sailing(&trial))
    {
        paint_herding(context, &viewport, rabbit.at, pen.area.center());
    }
    let subjects: Vec<_> = subjects(&trial)
        .map(|area| {
            egui::Rect::from_points(&[area.min, area.max].map(|at| on_screen(context, &viewport, at)))
        })
        .chain([hint])
        .collect();
    room::caption(context, "briefing", &subjects, |ui| {
        ui.set_max_width((stage.width() / ui.ctx().zoom_factor() - 2.0 * MARGIN).min(640.0));
        card().show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            let title = format!("{}{}", if attempt.day.is_some() { "Today: " } else { "" }, course.title);
            words(ui, RichText::new(title).size(if is_small(context) { 17.0 } else { 22.0 }), 0.0);
            words(ui, RichText::new(&course.idea).weak(), 0.0);
            for (portrait, line) in notes(&trial, &attempt).into_iter().filter(|_| !is_cramped(context)) {
                ui.horizontal(|ui| {
                    picture(ui, portrait, 22.0);
                    words(ui, line, 0.0);
                });
            }
        });
    });
    Ok(())
}

/// The pens, and where the rabbits start. Keeping off only some of either would cover the rest.
fn subjects(trial: &Trial) -> impl Iterator<Item = Rect> {
    let pens: Vec<_> = trial.course().chart.pens.iter().map(|pen| pen.area).collect();
    let starts =
        trial.course().starts().map(|(tile, _)| Rect::from_center_size(middle_of(tile), Vec2::splat(TILE)));
    [pens, starts.collect()].into_iter().filter(|all| all.len() <= MOST_SUBJECTS).flatten()
}

/// Whether the way to win is straight from the first rabbit to the first pen.
fn is_plain_sailing(trial: &Trial) -> bool {
    let (stage, chart) = (trial.stage(), &trial.course().chart);
    let in_view = |pen: Rect, at: Vec2| can_see(&stage.obstacles, at, pen.center().move_towards(at, 100.0));
    chart.pens.len() == 1
        && !trial.course().has_slips()
        && trial.course().tools.is_empty()
        && trial.course().rabbits() <= 12
        && !chart.has(Ground::Road)
        && in_view(chart.pens[0].area, stage.entrants[0].1.at)
}

fn notes(trial: &Trial, attempt: &Attempt) -> Vec<(Picture, String)> {
    let cuts = trial.course().cut.edges().map(|edge| {
        (art::ICON_LENS, format!("{} → {} is cut. The lens shows why it matters.", edge.from, edge.to))
    });
    let tools = trial
        .course()
        .tools
        .iter()
        .map(|tool| (tool.picture().into(), format!("{}: {}", tool.label, tool.about)));
    challenge(attempt).map(|line| (art::ICON_GHOST, line)).into_iter().chain(cuts).chain(tools).collect()
}

pub(super) fn challenge(attempt: &Attempt) -> Option<String> {
    let time = time(attempt.link.claim.as_ref()?.ticks);
    Some(match attempt.check {
        Check::Pending(_) => format!("A challenge: {time} s. Checking it…"),
        Check::Holds { won: true } => format!("A challenge: {time} s, checked. Race the ghost!"),
        Check::Holds { won: false } => "This run did not finish. Its ghost shows how it went.".into(),
        Check::Unchecked | Check::NoClaim => {
            format!("A challenge: {time} s, unchecked. Its run does not replay here.")
        }
    })
}
