//! The lens: a live look inside any state machine.

mod diagram;
mod exhibit;
mod inspector;
mod meadow;
mod record;

use bevy::prelude::*;
pub use diagram::Layout;
pub use inspector::{show_machine, show_pace};
pub use meadow::{PRESETS, show_rules};
pub use record::Record;

use super::{Pass, files::Files, widgets::*};
use crate::{
    game::{AskMeadow, Pace, Screen, Watched},
    input::Selection,
    view::Viewport,
};

pub const WIDTH: f32 = 318.0;
/// Following something zooms in until a field unit is at least this many points.
const FOLLOWING_SCALE: f32 = 0.9;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Lens>().add_plugins((record::plugin, exhibit::plugin));
    app.add_systems(Update, reset_lens.run_if(state_changed::<Screen>));
    app.add_systems(
        EguiPrimaryContextPass,
        show_lens.in_set(Pass::Screen).run_if(|lens: Res<Lens>| lens.is_open),
    );
}

#[derive(Resource, Default)]
pub struct Lens {
    pub is_open: bool,
    /// The camera follows what is selected.
    pub follows: bool,
    /// Every rabbit wears a shape for its state.
    pub markers: bool,
    tab: Tab,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Tab {
    #[default]
    Machine,
    Crowd,
    Rules,
    Setup,
}

fn reset_lens(mut lens: ResMut<Lens>, screen: Res<State<Screen>>) {
    *lens = Lens { is_open: *screen.get() == Screen::Gallery, ..default() };
}

fn show_lens(
    mut contexts: EguiContexts,
    (watched, record, screen): (Watched, Res<Record>, Res<State<Screen>>),
    (mut lens, mut pace, mut selection, mut viewport): (
        ResMut<Lens>,
        ResMut<Pace>,
        ResMut<Selection>,
        ResMut<Viewport>,
    ),
    (mut files, mut asks): (ResMut<Files>, MessageWriter<AskMeadow>),
) -> Result {
    let context = contexts.ctx_mut()?;
    let Some(simulation) = watched.simulation() else { return Ok(()) };
    let (window, on_farm) = (context.content_rect(), *screen.get() == Screen::Farm);
    let top = match (is_narrow(context), on_farm && !is_short(context)) {
        (true, _) => window.height() * 0.45,
        (_, true) => 52.0,
        _ => 0.0,
    };
    anchored(context, "lens", Align2::RIGHT_TOP, points(0.0, top), |ui| {
        card().show(ui, |ui| {
            ui.set_width(WIDTH);
            // Running the farm fast would be cheating.
            lens.is_open = !show_pace(ui, &mut pace, if on_farm { 1.0 } else { 8.0 });
            let height = window.height() - top - if is_short(context) { 84.0 } else { 200.0 };
            egui::ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
                if watched.meadow.is_some() {
                    show_tabs(ui, &mut lens.tab);
                }
                match (lens.tab, &watched.meadow) {
                    (Tab::Crowd, Some(_)) => meadow::show_crowd(ui, &record),
                    (Tab::Rules, Some(meadow)) => {
                        asks.write_batch(show_rules(ui, meadow.pasture()).map(AskMeadow::Do));
                    }
                    (Tab::Setup, Some(meadow)) => meadow::show_setup(ui, meadow, &mut files, &mut asks),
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
    });
    if lens.follows && selection.0.is_some() && !viewport.is_zoomed() {
        let (factor, middle) = ((FOLLOWING_SCALE / viewport.scale()).max(1.5), viewport.window / 2.0);
        viewport.zoom_by(factor, middle);
    }
    Ok(())
}

fn show_tabs(ui: &mut Ui, chosen: &mut Tab) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        for tab in [Tab::Machine, Tab::Crowd, Tab::Rules, Tab::Setup] {
            if ui.add(Push::text(&format!("{tab:?}")).chosen(*chosen == tab)).clicked() {
                *chosen = tab;
            }
        }
    });
}
