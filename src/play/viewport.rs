//! Which part of the field is on screen.

use bevy::prelude::*;

use super::{Attempt, Orientation, Watched, for_each_screen};
use crate::sim::{Simulation, field::Field};

/// Points for each field unit, at the closest.
const CLOSEST: f32 = 2.0;
/// Further out than this a rabbit is a speck, so a crowd opens at `MEETING` instead.
const SPECKS: f32 = 0.2;
const MEETING: f32 = 0.5;
const CROWD: usize = 1000;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(for_each_screen::<Viewport>);
}

/// The field's y runs down the screen, as the window's does.
#[derive(Resource, Clone, Copy, Debug)]
pub struct Viewport {
    pub field: Field,
    pub orientation: Orientation,
    /// In points.
    pub window: Vec2,
    /// The part of the window that the lens and the tour leave free. The field is fitted to it.
    stage: Rect,
    /// Of the field as it is shown.
    centre: Vec2,
    /// At 1 the whole field shows.
    zoom: f32,
}

impl Default for Viewport {
    fn default() -> Self {
        Self::whole(Field::default(), Field::default().size())
    }
}

impl Viewport {
    pub fn whole(field: Field, window: Vec2) -> Self {
        Self {
            field,
            orientation: Orientation::plain(field),
            window,
            stage: Rect { min: Vec2::ZERO, max: window },
            centre: field.size() / 2.0,
            zoom: 1.0,
        }
    }

    fn widest(&self) -> f32 {
        (self.stage.size() / self.orientation.size()).min_element()
    }

    /// Points for each field unit.
    pub fn scale(&self) -> f32 {
        self.widest() * self.zoom
    }

    pub fn stage(&self) -> Rect {
        self.stage
    }

    /// A view that is zoomed in keeps its scale.
    pub fn set_stage(&mut self, stage: Rect) {
        // The panels hear of a new size of window a frame late.
        let (scale, stage) = (self.scale(), stage.intersect(Rect { min: Vec2::ZERO, max: self.window }));
        if stage != self.stage && stage.size().min_element() >= 1.0 {
            self.stage = stage;
            self.zoom = if self.is_zoomed() { (scale / self.widest()).max(1.0) } else { 1.0 };
            self.centre_on(self.centre);
        }
    }

    pub fn is_zoomed(&self) -> bool {
        self.zoom > 1.0
    }

    pub fn has_specks(&self) -> bool {
        self.scale() < SPECKS
    }

    /// Of the field as it is shown.
    pub fn visible(&self) -> Rect {
        Rect { min: self.shown_at(Vec2::ZERO), max: self.shown_at(self.window) }
    }

    fn shown_at(&self, point: Vec2) -> Vec2 {
        self.centre + (point - self.stage.center()) / self.scale()
    }

    pub fn to_field(&self, point: Vec2) -> Vec2 {
        self.orientation.unshow(self.shown_at(point))
    }

    pub fn to_screen(&self, at: Vec2) -> Vec2 {
        (self.orientation.show(at) - self.centre) * self.scale() + self.stage.center()
    }

    /// Zooms, keeping what is under `point` where it is.
    pub fn zoom_by(&mut self, factor: f32, point: Vec2) {
        let before = self.shown_at(point);
        self.zoom = (self.zoom * factor).clamp(1.0, (CLOSEST / self.widest()).max(2.0));
        self.centre_on(self.centre + before - self.shown_at(point));
    }

    pub fn pan_by(&mut self, points: Vec2) {
        self.centre_on(self.centre + points / self.scale());
    }

    /// Goes a `share` of the way to showing this height round `at`, even past the field's edges.
    pub fn glide_to(&mut self, at: Vec2, height: f32, share: f32) {
        self.zoom = self.zoom.lerp((self.window.y / height / self.widest()).clamp(1.0, 2.2), share);
        self.centre = self.centre.lerp(at, share);
    }

    /// The place in the middle of the stage, and the scale.
    pub fn view(&self) -> (Vec2, f32) {
        (self.centre, self.scale())
    }

    /// Goes a `share` of the way to a view, or to the nearest that the field's edges allow.
    pub fn move_towards(&mut self, (centre, scale): (Vec2, f32), share: f32) {
        let mut goal = Self { zoom: (scale / self.widest()).max(1.0), ..*self };
        goal.centre_on(centre);
        (self.centre, self.zoom) = (self.centre.lerp(goal.centre, share), self.zoom.lerp(goal.zoom, share));
    }

    pub fn is_upright(&self) -> bool {
        self.window.y > self.window.x
    }

    /// As near to `at` as the field's edges allow.
    pub fn look_at(&mut self, at: Vec2) {
        self.centre_on(self.orientation.show(at));
    }

    fn centre_on(&mut self, shown: Vec2) {
        let size = self.orientation.size();
        let margin = (self.stage.half_size() / self.scale()).min(size / 2.0);
        self.centre = shown.clamp(margin, size - margin);
    }
}

pub(super) fn fit_field(
    mut viewport: ResMut<Viewport>,
    window: Single<&Window>,
    watched: Watched,
    attempt: Option<Res<Attempt>>,
) {
    let field = watched.simulation().map_or(viewport.field, |simulation| simulation.field());
    let window = window.size().max(Vec2::ONE);
    let orientation = attempt.map_or(Orientation::plain(field), |attempt| {
        Orientation::to_suit(window, field, attempt.link.mirror)
    });
    if viewport.orientation == orientation && viewport.window.x == window.x && viewport.is_zoomed() {
        // A browser's bars come and go, and the view stays.
        viewport.window = window;
    } else if viewport.orientation != orientation || viewport.window != window {
        *viewport =
            Viewport { orientation, centre: orientation.size() / 2.0, ..Viewport::whole(field, window) };
        if let Some(meadow) =
            watched.meadow.as_ref().filter(|meadow| viewport.has_specks() && meadow.population() >= CROWD)
        {
            viewport.zoom = MEETING / viewport.widest();
            let nearest = meadow
                .nearest_creature(field.size() / 2.0)
                .and_then(|(rabbit, _)| meadow.place_of(rabbit, 0.0));
            viewport.look_at(nearest.unwrap_or(field.size() / 2.0));
        }
    }
}
