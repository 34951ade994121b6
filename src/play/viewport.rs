//! Which part of the field is on screen.

use bevy::prelude::*;

use super::{Watched, for_each_screen};
use crate::sim::field::Field;

/// Points for each field unit, at the closest.
const CLOSEST: f32 = 2.0;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(for_each_screen::<Viewport>);
}

/// The field's y runs down the screen, as the window's does.
#[derive(Resource, Clone, Copy, Debug)]
pub struct Viewport {
    pub field: Field,
    /// In points.
    pub window: Vec2,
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
        Self { field, window, centre: field.size() / 2.0, zoom: 1.0 }
    }

    fn widest(&self) -> f32 {
        (self.window / self.field.size()).min_element()
    }

    /// Points for each field unit.
    pub fn scale(&self) -> f32 {
        self.widest() * self.zoom
    }

    pub fn is_zoomed(&self) -> bool {
        self.zoom > 1.0
    }

    pub fn visible(&self) -> Rect {
        Rect::from_center_size(self.centre, self.window / self.scale())
    }

    pub fn to_field(&self, point: Vec2) -> Vec2 {
        self.centre + (point - self.window / 2.0) / self.scale()
    }

    pub fn to_screen(&self, at: Vec2) -> Vec2 {
        (at - self.centre) * self.scale() + self.window / 2.0
    }

    /// Zooms, keeping what is under `point` where it is.
    pub fn zoom_by(&mut self, factor: f32, point: Vec2) {
        let before = self.to_field(point);
        self.zoom = (self.zoom * factor).clamp(1.0, (CLOSEST / self.widest()).max(2.0));
        self.look_at(self.centre + before - self.to_field(point));
    }

    pub fn pan_by(&mut self, points: Vec2) {
        self.look_at(self.centre + points / self.scale());
    }

    /// Goes a `share` of the way to showing this height round `at`, even past the field's edges.
    pub fn glide_to(&mut self, at: Vec2, height: f32, share: f32) {
        self.zoom = self.zoom.lerp((self.window.y / height / self.widest()).clamp(1.0, 2.2), share);
        self.centre = self.centre.lerp(at, share);
    }

    /// As near to `at` as the field's edges allow.
    pub fn look_at(&mut self, at: Vec2) {
        let margin = self.visible().half_size().min(self.field.size() / 2.0);
        self.centre = at.clamp(margin, self.field.size() - margin);
    }
}

pub(super) fn fit_field(mut viewport: ResMut<Viewport>, window: Single<&Window>, watched: Watched) {
    let field = watched.simulation().map_or(viewport.field, |simulation| simulation.field());
    let window = window.size().max(Vec2::ONE);
    if viewport.field != field || viewport.window != window {
        *viewport = Viewport::whole(field, window);
    }
}
