//! The buttons that every screen has, and the menu, settings and controls behind them.

use bevy::prelude::*;

use super::{Lens, Panel, Pass, files::Files, widgets::*};
use crate::{
    game::{Gate, Keeper, Knock, Pace, Screen, Settings, Trouble},
    input::{CONTROLS, Pointer},
    sim::farm::Farm,
    view::Viewport,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        EguiPrimaryContextPass,
        (
            show_corner_buttons.in_set(Pass::Screen).run_if(not(in_state(Screen::Title))),
            (
                show_menu.run_if(resource_equals(Panel::Menu)),
                show_settings.run_if(resource_equals(Panel::Settings)),
                show_controls.run_if(resource_equals(Panel::Controls)),
            )
                .chain()
                .in_set(Pass::Dialogs),
        ),
    );
}

fn show_corner_buttons(
    mut contexts: EguiContexts,
    (mut panel, mut lens, mut pace): (ResMut<Panel>, ResMut<Lens>, ResMut<Pace>),
    (mut viewport, pointer): (ResMut<Viewport>, Res<Pointer>),
    mut last_on_field: Local<Option<Vec2>>,
) -> Result {
    let context = contexts.ctx_mut()?;
    *last_on_field = pointer.over_field.filter(|_| pointer.is_finger).or(*last_on_field);
    anchored(context, "corner", Align2::LEFT_BOTTOM, egui::Vec2::ZERO, |ui| {
        ui.horizontal(|ui| {
            if ui.add(Push::icon("icon_menu", "Menu (Esc)")).clicked() {
                *panel = Panel::Menu;
            }
            lens.is_open ^= ui.add(Push::icon("icon_lens", "The lens (L)").chosen(lens.is_open)).clicked();
            let pause = if pace.paused {
                Push::icon("icon_play", "Go on (P)")
            } else {
                Push::icon("icon_pause", "Pause (P)")
            };
            pace.paused ^= ui.add(pause.chosen(pace.paused)).clicked();
        });
    });
    anchored(context, "zoom", Align2::LEFT_BOTTOM, points(0.0, TARGET + 6.0), |ui| {
        for (picture, text, factor) in
            [("icon_zoom_out", "Zoom out (-)", 0.5), ("icon_zoom_in", "Zoom in (+)", 2.0)]
        {
            if (factor > 1.0 || viewport.is_zoomed()) && ui.add(Push::icon(picture, text)).clicked() {
                // With one finger, the last place touched is the only way to say where.
                let focus = last_on_field.map_or(viewport.window / 2.0, |at| viewport.to_screen(at));
                viewport.zoom_by(factor, focus);
            }
        }
    });
    if pace.paused && !lens.is_open {
        let (painter, middle) = (on_the_field(context), context.content_rect().center());
        outlined_text(&painter, middle, Align2::CENTER_BOTTOM, "Paused", 44.0, CREAM);
        outlined_text(&painter, middle, Align2::CENTER_TOP, "Click anything to look inside it", 17.0, CREAM);
    }
    Ok(())
}

fn show_menu(
    mut contexts: EguiContexts,
    (screen, farm, keeper): (Res<State<Screen>>, Option<Res<Farm>>, Res<Keeper>),
    (mut panel, mut next, mut files, mut gate): (
        ResMut<Panel>,
        ResMut<NextState<Screen>>,
        ResMut<Files>,
        ResMut<Gate>,
    ),
) -> Result {
    let closed = Dialog::new("icon_menu", "Menu", 390.0).show(contexts.ctx_mut()?, |ui| {
        ui.horizontal_wrapped(|ui| {
            let mut item = |picture, text| ui.add(Push::new(picture, text).at_least(192.0, TARGET)).clicked();
            for (picture, text, to) in
                [("icon_settings", "Settings", Panel::Settings), ("icon_hand", "Controls", Panel::Controls)]
            {
                if item(picture, text) {
                    *panel = to;
                }
            }
            if let Some(farm) = farm.filter(|_| *screen.get() == Screen::Farm) {
                if item("icon_save", "Export farm") {
                    files.export_farm(&farm);
                }
                if item("icon_open", "Import farm") {
                    files.import_farm();
                }
                if item("icon_plus", "New farm") {
                    files.ask_before(Knock::StartAfresh);
                }
                if !gate.previous.is_empty() && item("icon_reset", "Previous farms") {
                    *panel = Panel::PreviousFarms;
                }
            }
            if item("icon_back", "Title screen") {
                match keeper.close() {
                    Ok(()) => next.set(Screen::Title),
                    Err(failure) => gate.trouble = Some(Trouble::Storage(failure)),
                }
            }
        });
    });
    if closed {
        *panel = Panel::None;
    }
    Ok(())
}

fn show_settings(
    mut contexts: EguiContexts,
    mut panel: ResMut<Panel>,
    mut settings: ResMut<Settings>,
    mut draft: Local<Option<Settings>>,
) -> Result {
    let context = contexts.ctx_mut()?;
    let mut edited = draft.take().unwrap_or(*settings);
    let closed = Dialog::new("icon_settings", "Settings", 390.0).show(context, |ui| {
        let Settings { sound, music, muted, full_screen, ui_scale, reduced_motion, calm } = &mut edited;
        (ui.spacing_mut().slider_width, ui.spacing_mut().interact_size.y) =
            (ui.available_width() - 110.0, 34.0);
        for (text, value, range) in [
            ("Sounds", sound, 0.0..=1.0),
            ("Music", music, 0.0..=1.0),
            ("Panel size", ui_scale, Settings::UI_SCALES),
        ] {
            ui.add(egui::Slider::new(value, range).step_by(0.05).show_value(false).text(text));
        }
        ui.horizontal_wrapped(|ui| {
            for (text, is_on) in [
                ("Mute", muted),
                ("Full screen", full_screen),
                ("Reduced motion", reduced_motion),
                ("Calm mode", calm),
            ] {
                let switch = if *is_on { Push::new("icon_check", text) } else { Push::text(text) };
                *is_on ^= ui.add(switch.chosen(*is_on).at_least(192.0, TARGET)).clicked();
            }
        });
        ui.label(RichText::new("In Calm mode, rabbits come only when you ring the bell.").small().weak());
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

fn show_controls(mut contexts: EguiContexts, mut panel: ResMut<Panel>) -> Result {
    let closed = Dialog::new("icon_hand", "Controls", 480.0).show(contexts.ctx_mut()?, |ui| {
        egui::Grid::new("controls").num_columns(2).spacing([16.0, 2.0]).show(ui, |ui| {
            for (control, effect) in CONTROLS {
                ui.label(control);
                ui.add(egui::Label::new(RichText::new(effect).weak()).wrap());
                ui.end_row();
            }
        });
    });
    if closed {
        *panel = Panel::None;
    }
    Ok(())
}
