//! Cards and dialogs.

use bevy_egui::egui::{self, Color32, Context, Frame, Margin, Shadow, Stroke, Ui};

use super::{Button, CREAM, INK, SAND, TARGET, picture, room};
use crate::{
    art::{self, Picture},
    play::{Action, Viewport},
};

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

/// Whether the window is like a phone held sideways.
pub fn is_short(context: &Context) -> bool {
    context.content_rect().height() < 500.0
}

/// Whether it is like a phone held upright.
pub fn is_narrow(context: &Context) -> bool {
    context.content_rect().width() < 700.0
}

pub fn is_small(context: &Context) -> bool {
    is_short(context) || is_narrow(context)
}

/// Whether large panels have left less width than any phone has, so that lines must wrap.
pub fn is_tight(context: &Context) -> bool {
    context.content_rect().width() < 340.0
}

/// Whether it is like a small phone held sideways, with no room for the farm's buttons in one line.
pub fn is_stubby(context: &Context) -> bool {
    is_short(context) && context.content_rect().width() < 800.0
}

/// Whether there is room round the field for only two or three buttons.
pub fn is_cramped(context: &Context) -> bool {
    let size = context.content_rect().size();
    is_tight(context) || size.y < 300.0 || (is_short(context) && size.x < 630.0)
}

/// The button that has the focus, if it has been shown in this pass.
pub fn focused(context: &Context) -> Option<egui::WidgetRect> {
    let id = context.memory(egui::Memory::focused)?;
    context.viewport(|viewport| viewport.this_pass.widgets.get(id).copied())
}

/// Where a point of the field is, for egui.
pub fn on_screen(context: &Context, viewport: &Viewport, at: bevy::math::Vec2) -> egui::Pos2 {
    egui::Pos2::from((viewport.to_screen(at) / context.zoom_factor()).to_array())
}

/// For painting over the field and under every card.
pub fn on_the_field(context: &Context) -> egui::Painter {
    context.layer_painter(egui::LayerId::background())
}

/// The body of a card. It scrolls if it would reach below the card's room, less `kept_below`.
pub fn scrolling(ui: &mut Ui, kept_below: f32, contents: impl FnOnce(&mut Ui)) {
    let height = (ui.max_rect().bottom() - ui.cursor().top() - kept_below).max(TARGET);
    let shown = egui::ScrollArea::vertical()
        .max_height(height)
        .min_scrolled_height(height)
        .auto_shrink([false, true])
        .show(ui, |ui| {
            contents(ui);
            let is_cut_off = |button: &egui::WidgetRect| {
                button.interact_rect.height() < button.rect.height().min(height) - 1.0
            };
            if let Some(button) =
                focused(ui.ctx()).filter(|button| button.layer_id == ui.layer_id()).filter(is_cut_off)
            {
                ui.scroll_to_rect_animation(
                    button.rect,
                    Some(egui::Align::Center),
                    egui::style::ScrollAnimation::none(),
                );
            }
        });
    room::note_hidden_height(ui.ctx(), (shown.content_size.y - height).max(0.0));
}

/// A card in the middle of the window, which dims and blocks everything behind it.
pub struct Dialog<'a> {
    picture: Picture,
    title: &'a str,
    width: f32,
    exit: Exit<'a>,
}

enum Exit<'a> {
    /// A cross, or a click outside.
    Cross,
    /// One wide button, which stays in view however the rest scrolls.
    Button(&'a str),
    /// Only a choice inside it.
    None,
}

impl<'a> Dialog<'a> {
    pub fn new(picture: Picture, title: &'a str, width: f32) -> Self {
        Self { picture, title, width, exit: Exit::Cross }
    }

    pub fn closed_by(self, button: &'a str) -> Self {
        Self { exit: Exit::Button(button), ..self }
    }

    pub fn insistent(self) -> Self {
        Self { exit: Exit::None, ..self }
    }

    /// Returns whether the player closed it.
    pub fn show(self, context: &Context, contents: impl FnOnce(&mut Ui)) -> bool {
        let (frame, has_cross) =
            (card().inner_margin(if is_tight(context) { 5 } else { 10 }), matches!(self.exit, Exit::Cross));
        let mut is_closed = false;
        let is_clicked_outside = room::modal(
            context,
            egui::Id::new(self.title),
            self.width + frame.total_margin().sum().x,
            |ui| {
                frame.show(ui, |ui| {
                    // With little height, only the way out stays in view.
                    let title_scrolls = is_cramped(context) && !has_cross;
                    is_closed = !title_scrolls && self.show_title(ui, has_cross);
                    let body = |ui: &mut Ui| {
                        if title_scrolls {
                            self.show_title(ui, false);
                        }
                        contents(ui);
                    };
                    let Exit::Button(text) = self.exit else { return scrolling(ui, 0.0, body) };
                    scrolling(ui, TARGET + ui.spacing().item_spacing.y, body);
                    is_closed = ui.add(Button::text(text).inviting(true).filling(ui)).clicked();
                });
            },
        );
        is_closed || (has_cross && is_clicked_outside)
    }

    /// Returns whether the cross was clicked.
    fn show_title(&self, ui: &mut Ui, has_cross: bool) -> bool {
        let title = |ui: &mut Ui| {
            if !is_tight(ui.ctx()) {
                picture(ui, self.picture, 38.0);
            }
            ui.heading(self.title);
        };
        let cross = |ui: &mut Ui| {
            has_cross && ui.add(Button::icon(art::ICON_CLOSE, "Close").key(Action::Back)).clicked()
        };
        egui::Sides::new().height(TARGET).shrink_left().wrap().show(ui, title, cross).1
    }
}

/// A phone held upright, where cards stack instead of standing side by side.
pub fn is_upright(context: &Context) -> bool {
    is_narrow(context) && !is_short(context)
}
