//! The lens: a live look inside any state machine.

mod diagram;
pub(super) mod exhibit;
mod inspector;
mod meadow;
mod record;

use bevy::prelude::*;
pub use diagram::Layout;
pub use inspector::{show_machine, show_pace};
pub use meadow::{PRESETS, show_rules};
pub use record::Record;

use super::widgets::*;
use crate::play::{Files, Lens, MeadowRequest, Pace, Screen, Selection, Viewport, Watched, for_each_screen};

pub const WIDTH: f32 = 318.0;
/// Following something zooms in until a field unit is at least this many points.
const FOLLOWING_SCALE: f32 = 0.9;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((for_each_screen::<Tab>, record::plugin));
}

#[derive(Resource, Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Tab {
    #[default]
    Machine,
    Crowd,
    Rules,
    Setup,
}

pub(super) fn show(
    mut contexts: EguiContexts,
    (watched, record, screen): (Watched, Res<Record>, Res<State<Screen>>),
    (mut lens, mut pace, mut selection, mut viewport): (
        ResMut<Lens>,
        ResMut<Pace>,
        ResMut<Selection>,
        ResMut<Viewport>,
    ),
    (mut tab, mut files, mut requests): (ResMut<Tab>, ResMut<Files>, MessageWriter<MeadowRequest>),
) -> Result {
    let context = contexts.ctx_mut()?;
    let Some(simulation) = watched.simulation() else { return Ok(()) };
    let (window, on_farm) = (room::window(context), *screen.get() == Screen::Farm);
    // Upright, it leaves the upper part of the field in view.
    let top = if is_narrow(context) { window.center().y - 30.0 } else { window.top() };
    let size = points(
        WIDTH + card().total_margin().sum().x,
        if is_narrow(context) { window.height() * 0.55 } else { window.height() },
    );
    docked(
        context,
        egui::Id::new("lens"),
        Align2::RIGHT_TOP.anchor_size(egui::pos2(window.right(), top), size),
        |ui| {
            card().show(ui, |ui| {
                // Running the farm fast would be cheating.
                lens.is_open = !show_pace(ui, &mut pace, if on_farm { 1.0 } else { 8.0 });
                scrolling(ui, 0.0, |ui| {
                    if watched.meadow.is_some() {
                        show_tabs(ui, &mut tab);
                    }
                    match (*tab, &watched.meadow) {
                        (Tab::Crowd, Some(_)) => meadow::show_crowd(ui, &record),
                        (Tab::Rules, Some(meadow)) => {
                            requests.write_batch(show_rules(ui, meadow.pasture()).map(MeadowRequest::Do));
                        }
                        (Tab::Setup, Some(meadow)) => {
                            meadow::show_setup(ui, meadow, &mut files, &mut requests)
                        }
                        _ => {
                            inspector::show_chooser(ui, &watched, &viewport, &mut selection, &mut lens);
                            match selection.0.and_then(|subject| simulation.read(subject)) {
                                Some(reading) => show_machine(ui, &reading, &record),
                                None => {
                                    drop(ui.label(RichText::new(inspector::invitation(*screen.get())).weak()))
                                }
                            }
                        }
                    }
                });
            });
        },
    );
    if lens.follows && selection.0.is_some() && !viewport.is_zoomed() {
        let (factor, middle) = ((FOLLOWING_SCALE / viewport.scale()).max(1.5), viewport.window / 2.0);
        viewport.zoom_by(factor, middle);
    }
    Ok(())
}

fn show_tabs(ui: &mut Ui, chosen: &mut Tab) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        for tab in [Tab::Machine, Tab::Crowd, Tab::Rules, Tab::Setup] {
            if ui.add(Button::text(&format!("{tab:?}")).chosen(*chosen == tab)).clicked() {
                *chosen = tab;
            }
        }
    });
}
