//! Cards, and the places where they go.

use bevy_egui::egui::{
    self, Align, Align2, Color32, Context, Frame, Layout, Margin, Shadow, Stroke, Ui, Vec2, vec2 as points,
};

use super::{CREAM, INK, MARGIN, Push, SAND, TARGET, picture};
use crate::view::Viewport;

pub fn card() -> Frame {
    let shadow = Shadow { offset: [0, 4], blur: 0, spread: 0, color: Color32::from_black_alpha(60) };
    Frame::new()
        .fill(CREAM)
        .stroke(Stroke::new(2.5, INK))
        .corner_radius(14)
        .inner_margin(Margin::symmetric(10, 6))
        .shadow(shadow)
}

/// A hollow in a card, for one item of a list.
pub fn well() -> Frame {
    Frame::new().fill(SAND).corner_radius(10).inner_margin(6)
}

/// Holds `contents` against a corner or a side of the window. They must be areas and not egui's panels,
/// because the pointer asks by layer whether a press is on the field.
pub fn anchored<R>(
    context: &Context,
    name: &str,
    corner: Align2,
    inset: Vec2,
    contents: impl FnOnce(&mut Ui) -> R,
) -> R {
    let offset = -corner.to_sign() * (inset + Vec2::splat(MARGIN));
    egui::Area::new(name.to_owned().into()).anchor(corner, offset).show(context, contents).inner
}

/// Whether the window is like a phone held sideways.
pub fn is_short(context: &Context) -> bool {
    context.content_rect().height() < 500.0
}

/// Whether it is like a phone held upright.
pub fn is_narrow(context: &Context) -> bool {
    context.content_rect().width() < 700.0
}

/// A line of widgets, centred on each other, in a height that is known before they are laid out.
pub fn row<R>(ui: &mut Ui, height: f32, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let size = points(ui.available_width(), height);
    ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), contents).inner
}

/// Where a point of the field is, for egui.
pub fn on_screen(context: &Context, viewport: &Viewport, at: bevy::math::Vec2) -> egui::Pos2 {
    egui::Pos2::from((viewport.to_screen(at) / context.zoom_factor()).to_array())
}

/// For painting over the field and under every card.
pub fn on_the_field(context: &Context) -> egui::Painter {
    context.layer_painter(egui::LayerId::background())
}

/// A card in the middle of the window, which dims and blocks everything behind it.
pub struct Dialog<'a> {
    pub picture: &'a str,
    pub title: &'a str,
    pub width: f32,
    /// Whether it has a cross, and closes on a click outside.
    pub closable: bool,
}

impl<'a> Dialog<'a> {
    pub fn new(picture: &'a str, title: &'a str, width: f32) -> Self {
        Self { picture, title, width, closable: true }
    }

    /// One that has to be answered.
    pub fn insistent(self) -> Self {
        Self { closable: false, ..self }
    }

    /// Returns whether the player closed it.
    pub fn show(self, context: &Context, contents: impl FnOnce(&mut Ui)) -> bool {
        let room = context.content_rect().size() - points(48.0, 100.0);
        let modal = egui::Modal::new(self.title.to_owned().into()).frame(card().inner_margin(12));
        let shown = modal.backdrop_color(Color32::from_black_alpha(90)).show(context, |ui| {
            ui.set_width(self.width.min(room.x));
            let crossed = row(ui, TARGET, |ui| {
                picture(ui, self.picture, 38.0);
                ui.heading(self.title);
                let cross =
                    |ui: &mut Ui| self.closable && ui.add(Push::icon("icon_close", "Close")).clicked();
                ui.with_layout(Layout::right_to_left(Align::Center), cross).inner
            });
            egui::ScrollArea::vertical().max_height(room.y).min_scrolled_height(room.y).show(ui, contents);
            crossed
        });
        shown.inner || (self.closable && shown.backdrop_response.clicked())
    }
}
