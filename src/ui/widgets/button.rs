//! The game's one button: a picture first, then words.

use bevy_egui::egui::{
    Align2, Color32, CursorIcon, FontId, Painter, Rect, Response, Sense, StrokeKind, Ui, Vec2, Widget,
    WidgetInfo, WidgetType, vec2 as points,
};

use super::{
    CREAM, FAINT, GOLD, GRASS, INK, LEAF, TARGET, is_cramped, is_tight, paint_badge, paint_picture, prompts,
};
use crate::{
    art::Picture,
    play::Action,
    sim::content::{HerdingTool, Id},
};

pub struct Button<'a> {
    picture: Option<Picture>,
    text: &'a str,
    /// Otherwise the text is only a tooltip.
    shows_text: bool,
    has_tip: bool,
    badge: Option<String>,
    action: Option<Action>,
    /// Its key is written on it even for a mouse.
    wears_key: bool,
    chosen: bool,
    inviting: bool,
    dimmed: bool,
    size: Vec2,
    /// Its text wraps, and does not make it wider.
    wraps: bool,
    padding: f32,
}

impl<'a> Button<'a> {
    pub fn text(text: &'a str) -> Self {
        Self {
            picture: None,
            text,
            shows_text: true,
            has_tip: false,
            badge: None,
            action: None,
            wears_key: false,
            chosen: false,
            inviting: false,
            dimmed: false,
            wraps: false,
            padding: 22.0,
            size: Vec2::splat(TARGET),
        }
    }

    pub fn new(picture: impl Into<Picture>, text: &'a str) -> Self {
        Self { picture: Some(picture.into()), ..Self::text(text) }
    }

    pub fn icon(picture: impl Into<Picture>, tooltip: &'a str) -> Self {
        Self { shows_text: false, has_tip: true, ..Self::new(picture, tooltip) }
    }

    pub fn without_tip(self) -> Self {
        Self { has_tip: false, ..self }
    }

    pub fn compact(self) -> Self {
        Self { padding: 8.0, ..self }
    }

    pub fn badge(self, badge: impl ToString) -> Self {
        Self { badge: Some(badge.to_string()), ..self }
    }

    /// The action that does the same, whose key or button it names.
    pub fn key(self, action: impl Into<Option<Action>>) -> Self {
        Self { action: action.into(), ..self }
    }

    /// Gold, and pressed in, so that the colour is not needed.
    pub fn chosen(self, chosen: bool) -> Self {
        Self { chosen, ..self }
    }

    /// Green, for the thing that the player most likely wants.
    pub fn inviting(self, inviting: bool) -> Self {
        Self { inviting, ..self }
    }

    /// It still takes a click, so that the player can be told why not.
    pub fn dimmed(self, dimmed: bool) -> Self {
        Self { dimmed, ..self }
    }

    /// As wide as the line that it is on.
    pub fn filling(self, ui: &Ui) -> Self {
        Self { wraps: true, ..self.at_least(ui.available_width(), TARGET) }
    }

    pub fn at_least(self, width: f32, height: f32) -> Self {
        Self { size: self.size.max(points(width, height)), ..self }
    }
}

impl Widget for Button<'_> {
    fn ui(self, ui: &mut Ui) -> Response {
        let (context, line) = (ui.ctx().clone(), ui.max_rect().width().max(TARGET));
        let is_tight = is_tight(&context) && self.shows_text;
        let picture_side = self.picture.map_or(0.0, |_| if is_tight { 20.0 } else { self.size.y - 13.0 });
        let (size, padding, widest) = match () {
            () if is_tight => (points(self.size.x.min(line), TARGET), 10.0, line - picture_side - 18.0),
            () if self.wraps => (self.size, self.padding, self.size.x - picture_side - 30.0),
            () => (self.size, self.padding, f32::INFINITY),
        };
        let (font, colour) = (FontId::proportional(size.y * 0.35), if self.dimmed { FAINT } else { INK });
        let words = self.shows_text.then(|| ui.painter().layout(self.text.into(), font, colour, widest));
        let gap = if words.is_some() && self.picture.is_some() { 7.0 } else { 0.0 };
        let content =
            points(picture_side + gap, 0.0) + words.as_ref().map_or(Vec2::ZERO, |words| words.size());
        let margin = if words.is_some() { points(padding, 6.0) } else { Vec2::ZERO };
        let (area, response) = ui.allocate_exact_size(size.max(content + margin), Sense::click());
        let name = prompts::with_key(&context, self.text, self.action);
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, &name));
        if self.inviting {
            prompts::invite(&context, response.id);
        }

        let (painter, strength) = (ui.painter(), if self.dimmed { 0.45 } else { 1.0 });
        let face = self.paint_body(painter, &response, CREAM.lerp_to_gamma(INK, strength));
        let start = face.center() - points(content.x / 2.0, 0.0);
        if let Some(picture) = self.picture {
            let area = Align2::LEFT_CENTER.anchor_size(start, Vec2::splat(picture_side));
            paint_picture(painter, picture, area, super::fading(strength));
        }
        if let Some(words) = words {
            let area = Align2::LEFT_CENTER.anchor_size(start + points(picture_side + gap, 0.0), words.size());
            painter.galley(area.min, words, INK);
        }
        if let Some(badge) = &self.badge {
            paint_badge(painter, area.max + points(1.0, 0.0), badge);
        }
        let worn = self.action.filter(|_| self.wears_key || prompts::device(&context).is_steered());
        if let Some(key) = worn.and_then(|action| prompts::key_for(&context, action)) {
            paint_key(painter, area, key);
        }
        let response = response.on_hover_cursor(CursorIcon::PointingHand);
        if self.has_tip { response.on_hover_text(name) } else { response }
    }
}

impl Button<'_> {
    /// It stands on a lip, and sinks into it when pressed. Returns its face.
    fn paint_body(&self, painter: &Painter, response: &Response, ink: Color32) -> Rect {
        let (area, is_sunk) = (response.rect, self.chosen || response.is_pointer_button_down_on());
        let face = area.with_max_y(area.max.y - 3.0).translate(points(0.0, if is_sunk { 3.0 } else { 0.0 }));
        let fill = match () {
            () if self.chosen => GOLD,
            () if self.inviting => GRASS,
            () => CREAM,
        };
        let fill = fill.lerp_to_gamma(Color32::WHITE, if response.hovered() { 0.5 } else { 0.0 });
        painter.rect_filled(area.with_min_y(area.min.y + 3.0), 11, ink);
        painter.rect(face, 11, fill, (if self.chosen { 3.5 } else { 2.0 }, ink), StrokeKind::Inside);
        face
    }
}

/// Light on dark, so that it is not taken for a count.
fn paint_key(painter: &Painter, button: Rect, key: String) {
    let words = painter.layout_no_wrap(key, FontId::proportional(12.0), CREAM);
    let cap =
        Rect::from_min_size(button.min - Vec2::splat(2.0), points((words.size().x + 6.0).max(16.0), 16.0));
    painter.rect_filled(cap, 6, INK);
    painter.galley(cap.center() - words.size() / 2.0, words, CREAM);
}

/// A herding tool's big button, with its key, and a gauge until it is ready again.
pub fn tool_button(
    ui: &mut Ui,
    tool: Id<HerdingTool>,
    readiness: f32,
    is_aimed: bool,
    slot: usize,
) -> Response {
    let side = if is_cramped(ui.ctx()) { TARGET } else { 72.0 };
    let button = Button::icon(tool.picture(), &tool.label).at_least(side, side).without_tip();
    let button = button.inviting(readiness >= 1.0).dimmed(readiness < 1.0).chosen(is_aimed);
    let button = ui.add(Button { wears_key: true, ..button.key(Action::SLOTS.get(slot).copied()) });
    if readiness < 1.0 {
        let gauge = button.rect.shrink(7.0);
        let gauge = gauge.with_min_y(gauge.max.y - 9.0).with_max_x(gauge.min.x + gauge.width() * readiness);
        ui.painter().rect_filled(gauge, 4, LEAF);
    }
    button
}

/// For a button that a click turns into another: the rest of a double click must not undo or repeat it.
pub fn is_first_click(button: &Response) -> bool {
    button.clicked() && !button.double_clicked() && !button.triple_clicked()
}
