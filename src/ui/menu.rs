//! The buttons that every screen has, and the menu and settings behind them.

use bevy::prelude::*;

use super::widgets::*;
use crate::{
    art::{self, Picture},
    play::{
        Attempt, Attention, Cabinet, Files, Leave, Lens, OpenFarm, Pace, Panel, Pointer, SavedFarms, Screen,
        Settings, Tour, TrialRequest, Viewport,
    },
    sim::{
        farm::Farm,
        trial::{Claim, Link},
    },
};

pub(super) fn show_corner_buttons(
    mut contexts: EguiContexts,
    (mut panel, mut lens, mut pace): (ResMut<Panel>, ResMut<Lens>, ResMut<Pace>),
) -> Result {
    anchored(contexts.ctx_mut()?, "corner", Align2::LEFT_BOTTOM, egui::Vec2::ZERO, |ui| {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 5.0;
            if ui.add(Button::icon(art::ICON_MENU, "Menu (Esc)")).clicked() {
                *panel = Panel::Menu;
            }
            lens.is_open ^=
                ui.add(Button::icon(art::ICON_LENS, "The lens (L)").chosen(lens.is_open)).clicked();
            let pause = if pace.paused {
                Button::icon(art::ICON_PLAY, "Go on (P)")
            } else {
                Button::icon(art::ICON_PAUSE, "Pause (P)")
            };
            pace.paused ^= ui.add(pause.chosen(pace.paused)).clicked();
        });
    });
    Ok(())
}

/// What gives way to a card on a small screen: the zoom buttons, and words across the field.
pub(super) fn show_extras(
    mut contexts: EguiContexts,
    (pace, lens, attention, screen): (Res<Pace>, Res<Lens>, Res<Attention>, Res<State<Screen>>),
    (mut viewport, pointer, tour): (ResMut<Viewport>, Res<Pointer>, Res<Tour>),
) -> Result {
    let context = contexts.ctx_mut()?;
    if room::has_card(context) && is_small(context) && (*screen.get() == Screen::Farm || tour.index.is_some())
    {
        return Ok(());
    }
    if *screen.get() != Screen::Trial {
        show_zoom_buttons(context, &mut viewport, &pointer);
    }
    let on_farm = *screen.get() == Screen::Farm;
    let (heading, line) = match () {
        () if room::has_card(context) || room::has_dialog(context) || lens.is_open => return Ok(()),
        () if pace.paused => ("Paused", "Click anything to look inside it"),
        () if (on_farm || *screen.get() == Screen::Trial) && *attention == Attention::Elsewhere => {
            ("The rabbits wait", "Click to go on")
        }
        () if on_farm && is_narrow(context) && !viewport.is_zoomed() => ("", "Turn your phone sideways"),
        () => return Ok(()),
    };
    let (painter, middle) = (on_the_field(context), context.content_rect().center());
    outlined_text(&painter, middle, Align2::CENTER_BOTTOM, heading, 38.0, CREAM);
    let lowered = if heading.is_empty() {
        points(0.0, viewport.field.height * viewport.scale() / context.zoom_factor() / 2.0 - 26.0)
    } else {
        egui::Vec2::ZERO
    };
    outlined_text(&painter, middle + lowered, Align2::CENTER_TOP, line, 17.0, CREAM);
    Ok(())
}

fn show_zoom_buttons(context: &egui::Context, viewport: &mut Viewport, pointer: &Pointer) {
    anchored(context, "zoom", Align2::LEFT_BOTTOM, points(0.0, TARGET + 6.0), |ui| {
        for (picture, text, factor) in
            [(art::ICON_ZOOM_OUT, "Zoom out (-)", 0.5), (art::ICON_ZOOM_IN, "Zoom in (+)", 2.0)]
        {
            if (factor > 1.0 || viewport.is_zoomed()) && ui.add(Button::icon(picture, text)).clicked() {
                // With one finger, the last place touched is the only way to say where.
                let focus = pointer
                    .last_on_field
                    .filter(|_| pointer.is_finger)
                    .map_or(viewport.stage().center(), |at| viewport.to_screen(at));
                viewport.zoom_by(factor, focus);
            }
        }
    });
}

/// Two to a line where they fit, and otherwise one.
fn item_width(ui: &Ui) -> f32 {
    let half = (ui.available_width() - ui.spacing().item_spacing.x) / 2.0 - 0.5;
    if half >= 180.0 { half } else { ui.available_width() }
}

pub(super) fn show_menu(
    mut contexts: EguiContexts,
    (screen, farm, attempt, cabinet): (
        Res<State<Screen>>,
        Option<Res<Farm>>,
        Option<Res<Attempt>>,
        Res<Cabinet>,
    ),
    (mut panel, mut files, mut farms): (ResMut<Panel>, ResMut<Files>, ResMut<SavedFarms>),
    (mut leaving, mut trials): (MessageWriter<Leave>, MessageWriter<TrialRequest>),
) -> Result {
    let closed = Dialog::new(art::ICON_MENU, "Menu", 390.0).show(contexts.ctx_mut()?, |ui| {
        let width = item_width(ui);
        ui.horizontal_wrapped(|ui| {
            let mut item =
                |picture: Picture, text| ui.add(Button::new(picture, text).at_least(width, TARGET)).clicked();
            if let Some(attempt) = &attempt {
                if item(art::ICON_GRID, "All trials") {
                    *panel = Panel::Trials;
                }
                if attempt.next_trial().is_some() && item(art::ICON_SKIP, "Next trial") {
                    trials.write(TrialRequest::Next);
                }
                if attempt.link.course.name.is_some() && item(art::ICON_WATCH, "Watch a solution") {
                    trials.write_batch(attempt.solution().map(TrialRequest::Watch));
                }
                if let Some(rival) = attempt.rival().filter(|_| item(art::ICON_GHOST, "Watch the ghost")) {
                    trials.write(TrialRequest::Watch(rival.clone()));
                }
                let best = attempt.medal_key().and_then(|key| cabinet.get(&key));
                if item(art::ICON_LINK, if best.is_some() { "Share your best" } else { "Share this trial" }) {
                    let claim = best.map(|best| Claim { ticks: best.ticks, run: best.run() });
                    files.share_trial(&Link { claim, ..attempt.link.clone() });
                }
            }
            for (picture, text, to) in [
                (art::ICON_SETTINGS, "Settings", Panel::Settings),
                (art::ICON_HAND, "Controls", Panel::Controls),
            ] {
                if item(picture, text) {
                    *panel = to;
                }
            }
            if let Some(farm) = farm.filter(|_| *screen.get() == Screen::Farm) {
                if item(art::ICON_SAVE, "Export farm") {
                    files.export_farm(&farm, &cabinet);
                }
                if item(art::ICON_OPEN, "Import farm") {
                    files.import_farm();
                }
                if item(art::ICON_PLUS, "New farm") {
                    farms.propose(OpenFarm::StartAfresh, &mut panel);
                }
                if !farms.previous.is_empty() && item(art::ICON_RESET, "Previous farms") {
                    *panel = Panel::PreviousFarms;
                }
            }
            leaving.write_batch(item(art::ICON_BACK, "Title screen").then_some(Leave::ToTitle));
        });
    });
    if closed {
        *panel = Panel::None;
    }
    Ok(())
}

/// An iPhone's browser cannot.
fn can_fill_screen() -> bool {
    #[cfg(target_arch = "wasm32")]
    return crate::host::can_fill_screen();
    #[cfg(not(target_arch = "wasm32"))]
    true
}

pub(super) fn show_settings(
    mut contexts: EguiContexts,
    mut panel: ResMut<Panel>,
    mut settings: ResMut<Settings>,
    mut draft: Local<Option<Settings>>,
) -> Result {
    let context = contexts.ctx_mut()?;
    let mut edited = draft.take().unwrap_or(*settings);
    let closed = Dialog::new(art::ICON_SETTINGS, "Settings", 390.0).show(context, |ui| {
        let Settings { sound, music, muted, full_screen, ui_scale, reduced_motion, difficulty } = &mut edited;
        (ui.spacing_mut().slider_width, ui.spacing_mut().interact_size.y) =
            (ui.available_width() - 110.0, 34.0);
        for (text, value, range) in [
            ("Sounds", sound, 0.0..=1.0),
            ("Music", music, 0.0..=1.0),
            ("Panel size", ui_scale, Settings::UI_SCALES),
        ] {
            ui.add(egui::Slider::new(value, range).step_by(0.05).show_value(false).text(text));
        }
        let width = item_width(ui);
        let full_screen = can_fill_screen().then_some(("Full screen", full_screen));
        let switches = [Some(("Mute", muted)), full_screen, Some(("Reduced motion", reduced_motion))];
        ui.horizontal_wrapped(|ui| {
            for (text, is_on) in switches.into_iter().flatten() {
                let switch = if *is_on { Button::new(art::ICON_CHECK, text) } else { Button::text(text) };
                *is_on ^= ui.add(switch.chosen(*is_on).at_least(width, TARGET)).clicked();
            }
        });
        super::farm::calendar::choose_difficulty(ui, difficulty);
    });
    // Resizing the panels under a slider that is being dragged would make it run away.
    if context.dragged_id().is_some() {
        *draft = Some(edited);
    } else {
        settings.set_if_neq(edited);
    }
    if closed {
        *panel = Panel::None;
    }
    Ok(())
}
