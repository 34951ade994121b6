//! The lens: a live look inside any state machine.

mod crowd;
mod diagram;
mod edges;
pub(super) mod exhibit;
mod inspector;
mod meadow;
mod record;
pub(super) mod tour;

use bevy::prelude::*;
pub use crowd::to_csv;
pub use diagram::Layout;
pub use inspector::{show_machine, show_pace};
pub use meadow::{PRESETS, show_rules};
pub use record::Record;

use super::widgets::*;
use crate::play::{
    Files, Lens, LensTab, MeadowRequest, Pace, Screen, Selection, Tour, TourRequest, Viewport, Watched,
};

pub const WIDTH: f32 = 318.0;
/// Following something zooms in until a field unit is at least this many points.
const FOLLOWING_SCALE: f32 = 0.9;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Covered>().add_plugins(record::plugin);
}

/// What the lens and the tour cover in this pass, and what a screen's own strips leave free, in egui's points.
#[derive(Resource, Default)]
pub(super) struct Covered {
    lens: Option<egui::Rect>,
    tour: Option<egui::Rect>,
    pub free: Option<egui::Rect>,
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
    (mut covered, mut files, tour): (ResMut<Covered>, ResMut<Files>, Res<Tour>),
    (mut requests, mut cuts): (MessageWriter<MeadowRequest>, MessageWriter<TourRequest>),
) -> Result {
    let context = contexts.ctx_mut()?;
    let Some(simulation) = watched.simulation() else { return Ok(()) };
    let (window, on_farm) = (room::window(context), *screen.get() == Screen::Farm);
    // Upright, it leaves the upper part of the field in view.
    let is_upright = is_upright(context);
    let top = if is_upright { window.center().y } else { window.top() };
    let size = points(
        WIDTH + card().total_margin().sum().x,
        if is_upright { window.height() * 0.42 } else { window.height() },
    );
    // A meadow or a trial is all about its rabbits, so the lens can start on one at once.
    if selection.0.is_none() && watched.farm.is_none() {
        selection.0 = simulation
            .nearest_creature(viewport.to_field(viewport.stage().center()))
            .map(|(subject, _)| subject);
    }
    let reading = selection.0.and_then(|subject| simulation.read(subject));
    let cut = watched.meadow.as_ref().map(|meadow| meadow.pasture().cut);
    let cut = cut.or(watched.herding().map(|place| place.grounds().cut)).unwrap_or_default();
    covered.lens = Some(docked(
        context,
        egui::Id::new("lens"),
        Align2::RIGHT_TOP.anchor_size(egui::pos2(window.right(), top), size),
        |ui| {
            card().show(ui, |ui| {
                // Running the farm fast would be cheating.
                lens.is_open = !show_pace(ui, &mut pace, if on_farm { 1.0 } else { 8.0 });
                scrolling(ui, 0.0, |ui| {
                    // The tour chooses the tab, and has no use for the list of subjects.
                    if watched.meadow.is_some() && tour.index.is_none() {
                        show_tabs(ui, &mut lens.tab);
                    }
                    match (lens.tab, &watched.meadow) {
                        (LensTab::Crowd, Some(_)) => crowd::show(ui, &record, &mut files),
                        (LensTab::Edges, Some(meadow)) => {
                            let lit = reading
                                .as_ref()
                                .filter(|_| tour.index.is_some())
                                .map(|reading| reading.state);
                            cuts.write_batch(edges::show(ui, &record, &mut lens, meadow.pasture().cut, lit));
                        }
                        (LensTab::Rules, Some(meadow)) => {
                            requests.write_batch(show_rules(ui, meadow.pasture()).map(MeadowRequest::Do));
                        }
                        (LensTab::Setup, Some(meadow)) => {
                            meadow::show_setup(ui, meadow, &mut files, &mut requests)
                        }
                        _ => {
                            if tour.index.is_none() {
                                inspector::show_chooser(ui, &watched, &mut selection, &mut lens);
                            }
                            match &reading {
                                Some(reading) => drop(cuts.write_batch(show_machine(
                                    ui,
                                    reading,
                                    &record,
                                    (&mut lens, &mut pace),
                                    (cut, watched.meadow.is_some()),
                                ))),
                                None => drop(
                                    ui.label(
                                        RichText::new(for_device(
                                            context,
                                            inspector::invitation(*screen.get()),
                                        ))
                                        .weak(),
                                    ),
                                ),
                            }
                        }
                    }
                });
            });
        },
    ));
    if lens.follows && selection.0.is_some() && !viewport.is_zoomed() {
        let (factor, middle) = ((FOLLOWING_SCALE / viewport.scale()).max(1.5), viewport.stage().center());
        viewport.zoom_by(factor, middle);
    }
    Ok(())
}

/// The field moves over for the lens and the tour, so that neither hides what it is about.
pub(super) fn make_room(
    mut contexts: EguiContexts,
    mut covered: ResMut<Covered>,
    mut viewport: ResMut<Viewport>,
) -> Result {
    let (context, Covered { lens, tour, free }) = (contexts.ctx_mut()?, std::mem::take(&mut *covered));
    let mut stage = free.unwrap_or(context.viewport_rect());
    match lens {
        Some(lens) if is_upright(context) => stage.max.y = lens.top(),
        Some(lens) => stage.max.x = lens.left(),
        None => {}
    }
    stage.min.y = tour.map_or(stage.min.y, |tour| tour.bottom());
    let [min, max] =
        [stage.min, stage.max].map(|corner| (Vec2::new(corner.x, corner.y) * context.zoom_factor()).round());
    viewport.set_stage(Rect { min, max });
    Ok(())
}

fn show_tabs(ui: &mut Ui, chosen: &mut LensTab) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        for tab in [LensTab::Machine, LensTab::Edges, LensTab::Crowd, LensTab::Rules, LensTab::Setup] {
            if ui.add(Button::text(&format!("{tab:?}")).compact().chosen(*chosen == tab)).clicked() {
                *chosen = tab;
            }
        }
    });
}
