//! The buttons that every screen has, and the menu behind them.

use bevy::prelude::*;

use super::widgets::*;
use crate::{
    art::{self, Picture},
    play::{
        Action, Attempt, Attention, Cabinet, Files, Leave, Lens, OpenFarm, Pace, Panel, Pointer, SavedFarms,
        Screen, Tour, TrialRequest, Viewport,
    },
    sim::{
        farm::Farm,
        trial::{Claim, Link},
    },
};

/// Whether the lens's button is out on the field. If not, it is in the menu.
pub(super) fn has_room_for_the_lens(context: &egui::Context, screen: Screen) -> bool {
    !(is_cramped(context) || (is_upright(context) && screen == Screen::Farm))
}

pub(super) fn menu_button() -> Button<'static> {
    Button::icon(art::ICON_MENU, "Menu").key(Action::Menu)
}

pub(super) fn lens_button(lens: &Lens) -> Button<'static> {
    Button::icon(art::ICON_LENS, "The lens").key(Action::Lens).chosen(lens.is_open)
}

pub(super) fn pause_button(pace: &Pace) -> Button<'static> {
    let (picture, text) = if pace.paused { (art::ICON_PLAY, "Go on") } else { (art::ICON_PAUSE, "Pause") };
    Button::icon(picture, text).key(Action::Pause).chosen(pace.paused)
}

pub(super) fn show_corner_buttons(
    mut contexts: EguiContexts,
    screen: Res<State<Screen>>,
    (mut panel, mut lens, mut pace): (ResMut<Panel>, ResMut<Lens>, ResMut<Pace>),
) -> Result {
    let context = contexts.ctx_mut()?;
    anchored(context, "corner", Align2::LEFT_BOTTOM, egui::Vec2::ZERO, |ui| {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 5.0;
            if ui.add(menu_button()).clicked() {
                *panel = Panel::Menu;
            }
            lens.is_open ^=
                has_room_for_the_lens(context, *screen.get()) && is_first_click(&ui.add(lens_button(&lens)));
            pace.paused ^=
                (pace.paused || !is_cramped(context)) && is_first_click(&ui.add(pause_button(&pace)));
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
    if *screen.get() != Screen::Trial && !is_cramped(context) {
        anchored(context, "zoom", Align2::LEFT_BOTTOM, points(0.0, TARGET + 6.0), |ui| {
            show_zoom_buttons(ui, &mut viewport, &pointer)
        });
    }
    let can_wait = matches!(screen.get(), Screen::Farm | Screen::Trial);
    let (heading, line) = match () {
        () if room::has_card(context) || room::has_dialog(context) || lens.is_open => return Ok(()),
        () if pace.paused => ("Paused", "Tap anything to look inside it"),
        () if can_wait && *attention == Attention::Elsewhere => {
            ("The rabbits wait", "Tap the field to go on")
        }
        () => return Ok(()),
    };
    let (painter, middle) = (on_the_field(context), context.content_rect().center());
    let [large, small] = if is_tight(context) { [19.0, 12.0] } else { [38.0, 17.0] };
    outlined_text(&painter, middle, Align2::CENTER_BOTTOM, heading, large, CREAM);
    outlined_text(&painter, middle, Align2::CENTER_TOP, &for_device(context, line), small, CREAM);
    Ok(())
}

pub(super) fn show_zoom_buttons(ui: &mut Ui, viewport: &mut Viewport, pointer: &Pointer) {
    for (picture, text, action, factor) in [
        (art::ICON_ZOOM_OUT, "Zoom out", Action::ZoomOut, 0.5),
        (art::ICON_ZOOM_IN, "Zoom in", Action::ZoomIn, 2.0),
    ] {
        if (factor > 1.0 || viewport.is_zoomed()) && ui.add(Button::icon(picture, text).key(action)).clicked()
        {
            // With one finger, the last place touched is the only way to say where.
            let touched = pointer.last_on_field.filter(|_| pointer.is_finger());
            viewport.zoom_by(factor, touched.map_or(viewport.stage().center(), |at| viewport.to_screen(at)));
        }
    }
}

/// Two to a line where they fit, and otherwise one.
pub(super) fn item_width(ui: &Ui) -> f32 {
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
    (mut lens, mut pace): (ResMut<Lens>, ResMut<Pace>),
    (mut leaving, mut trials): (MessageWriter<Leave>, MessageWriter<TrialRequest>),
) -> Result {
    let context = contexts.ctx_mut()?;
    let closed = Dialog::new(art::ICON_MENU, "Menu", 390.0).show(context, |ui| {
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
                if attempt.link.course.name.is_some() && item(art::ICON_WATCH, "See a solution") {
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
            if is_cramped(context) && attempt.is_none() && !pace.paused && item(art::ICON_PAUSE, "Pause") {
                (pace.paused, *panel) = (true, Panel::None);
            }
            if !has_room_for_the_lens(context, *screen.get()) && item(art::ICON_LENS, "The lens") {
                (lens.is_open, *panel) = (!lens.is_open, Panel::None);
            }
            for (picture, text, to) in [
                (art::ICON_SETTINGS, "Settings", Panel::Settings),
                (art::ICON_HAND, "Controls", Panel::Controls),
                (art::ICON_BELL, "Notices", Panel::Notices),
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
