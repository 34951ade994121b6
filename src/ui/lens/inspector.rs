//! One machine, live: its diagram, its timer, why it would move, and why it last did.

use bevy::prelude::*;
use bevy_egui::egui::Stroke;

use super::{
    Record,
    diagram::{caption, show_diagram},
    edges::show_picked,
};
use crate::{
    art,
    fsm::{Exit, Reading},
    play::{Lens, Pace, Screen, Selection, TourRequest, Watched},
    sim::{TICKS_PER_SECOND, rabbit::Cuts, units::meaning_of},
    ui::widgets::*,
};

const FLASH_TICKS: f32 = 50.0;
const SPEEDS: [(f32, &str); 6] =
    [(0.25, "¼×"), (0.5, "½×"), (1.0, "1×"), (2.0, "2×"), (4.0, "4×"), (8.0, "8×")];
/// The list offers this many of each creature. In a crowd, the rest are chosen by click.
const LISTED: usize = 30;

pub(super) fn invitation(screen: Screen) -> &'static str {
    if screen == Screen::Gallery {
        "Tap anything, or choose it from the list."
    } else {
        "Pause and tap anything, or choose it from the list."
    }
}

/// Pause, step and speed. Returns whether the lens was closed.
pub fn show_pace(ui: &mut Ui, pace: &mut Pace, fastest: f32) -> bool {
    row(ui, TARGET, |ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        pace.paused ^= ui
            .add(if pace.paused {
                Button::icon(art::ICON_PLAY, "Go on")
            } else {
                Button::icon(art::ICON_PAUSE, "Pause")
            })
            .clicked();
        if ui.add(Button::icon(art::ICON_STEP, "One tick")).clicked() {
            (pace.paused, pace.step) = (true, true);
        }
        let index = SPEEDS.iter().position(|&(speed, _)| speed == pace.speed).unwrap_or(2);
        let mut offer = |ui: &mut Ui, text, other: Option<&(f32, &str)>| {
            let other = other.filter(|(speed, _)| *speed <= fastest);
            if let (true, Some(&(speed, _))) =
                (ui.add(Button::text(text).dimmed(other.is_none())).clicked(), other)
            {
                pace.speed = speed;
            }
        };
        offer(ui, "Slow", index.checked_sub(1).map(|slower| &SPEEDS[slower]));
        ui.add_sized([34.0, TARGET], egui::Label::new(SPEEDS[index].1));
        offer(ui, "Fast", SPEEDS.get(index + 1));
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            ui.add(Button::icon(art::ICON_CLOSE, "Close the lens")).clicked()
        })
        .inner
    })
}

pub(super) fn show_chooser(ui: &mut Ui, watched: &Watched, selection: &mut Selection, lens: &mut Lens) {
    let Some(simulation) = watched.simulation() else { return };
    let name = |subject| simulation.name_of(subject).unwrap_or_default();
    row(ui, TARGET, |ui| {
        ui.spacing_mut().interact_size.y = TARGET - 4.0;
        let list = egui::ComboBox::from_id_salt("subject")
            .width(ui.available_width() - 2.0 * (TARGET + 6.0))
            .height(320.0);
        list.selected_text(selection.0.map_or("Choose…".into(), name)).show_ui(ui, |ui| {
            for subject in simulation.subjects(LISTED) {
                ui.selectable_value(&mut selection.0, Some(subject), name(subject));
            }
        });
        lens.follows ^= ui.add(Button::icon(art::ICON_FOLLOW, "Follow it").chosen(lens.follows)).clicked();
        lens.markers ^= ui
            .add(
                Button::icon(art::MARKER_SEEK, "A shape over each rabbit, for its state")
                    .chosen(lens.markers),
            )
            .clicked();
    });
}

/// Only in the Meadow may the player cut an edge.
pub fn show_machine(
    ui: &mut Ui,
    reading: &Reading,
    record: &Record,
    (lens, pace): (&mut Lens, &mut Pace),
    (cuts, may_cut): (Cuts, bool),
) -> Option<TourRequest> {
    let seconds_since = |tick: u64| (record.tick - tick) as f32 / TICKS_PER_SECOND as f32;
    let last = record.history.back();
    show_diagram(ui, reading.diagram, Some(reading.state), (&mut lens.picked, cuts), |edge| {
        let flash = last
            .filter(|(_, taken)| *taken == edge)
            .map(|&(tick, _)| (1.0 - (record.tick - tick) as f32 / FLASH_TICKS).max(0.0));
        match (flash, reading.exits.iter().find(|exit| exit.edge == edge).map(|exit| exit.holds)) {
            (Some(flash), _) => Stroke::new(2.6 + 2.5 * flash, CARROT.lerp_to_gamma(BARN, flash)),
            (_, Some(true)) => Stroke::new(3.0, LEAF),
            (_, Some(false)) => Stroke::new(2.0, INK),
            _ => Stroke::new(1.6, TAN),
        }
    });
    ui.spacing_mut().item_spacing.y = 2.0;
    let request = show_picked(
        ui,
        lens.picked.map(|edge| (edge, caption(reading.diagram, edge))),
        may_cut.then_some(cuts),
    );
    if ui
        .add(
            Button::new(art::ICON_STEP, "Run to the next transition").chosen(pace.until_it_moves).filling(ui),
        )
        .clicked()
    {
        pace.run_to_the_next_transition();
    }
    let meaning =
        meaning_of(reading.diagram, reading.state).map(|meaning| format!(" ({meaning})")).unwrap_or_default();
    let so_far = last.map(|&(tick, _)| format!(" for {:.1} s", seconds_since(tick)));
    let timer = reading
        .ticks_left
        .filter(|&left| left > 0)
        .map(|left| format!(" · timer {:.1} s", left as f32 / TICKS_PER_SECOND as f32));
    let firm = if reading.uninterruptible { " · uninterruptible" } else { "" };
    ui.label(format!(
        "{}{meaning}{}{}{firm}",
        reading.state,
        so_far.unwrap_or_default(),
        timer.unwrap_or_default()
    ));
    for Exit { edge, holds, figures } in &reading.exits {
        let cut = if cuts.has(edge) { " (cut)" } else { "" };
        ui.horizontal(|ui| {
            picture(ui, if *holds { art::ICON_CHECK } else { art::ICON_CLOSE }, 14.0);
            ui.vertical(|ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                ui.label(RichText::new(format!("→ {}: {}{cut}", edge.to, edge.reason)).size(13.0).weak());
                ui.label(RichText::new(figures).size(14.0));
            });
        });
    }
    ui.separator();
    for &(tick, edge) in record.history.iter().rev() {
        ui.label(
            RichText::new(format!(
                "{:.1} s ago  {} → {}: {}",
                seconds_since(tick),
                edge.from,
                edge.to,
                edge.reason
            ))
            .small()
            .weak(),
        );
    }
    if let Some(start) = record.history_start() {
        ui.label(
            RichText::new(format!("The record starts {:.1} s ago.", seconds_since(start))).small().weak(),
        );
    }
    request
}
