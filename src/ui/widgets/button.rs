//! The game's one button: a picture first, then words.

use bevy_egui::egui::{
    Align2, Color32, CursorIcon, FontId, Rect, Response, Sense, Stroke, StrokeKind, Ui, Vec2, Widget,
    WidgetInfo, WidgetType, vec2 as points,
};

use super::{CREAM, GOLD, GRASS, INK, LEAF, TARGET, paint_badge, paint_picture};
use crate::{
    art::Picture,
    sim::content::{HerdingTool, Id},
};

pub struct Button<'a> {
    picture: Option<Picture>,
    text: &'a str,
    /// Otherwise the text is only a tooltip.
    shows_text: bool,
    has_tip: bool,
    badge: Option<String>,
    fill: Color32,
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
            fill: CREAM,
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

    pub fn chosen(self, chosen: bool) -> Self {
        Self { fill: if chosen { GOLD } else { self.fill }, ..self }
    }

    /// Green, for the thing that the player most likely wants.
    pub fn inviting(self, inviting: bool) -> Self {
        Self { fill: if inviting { GRASS } else { self.fill }, ..self }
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
        let strength = if self.dimmed { 0.45 } else { 1.0 };
        let font = FontId::proportional(self.size.y * 0.35);
        let picture_side = self.picture.map_or(0.0, |_| self.size.y - 13.0);
        let widest = if self.wraps { self.size.x - picture_side - 30.0 } else { f32::INFINITY };
        let words = self
            .shows_text
            .then(|| ui.painter().layout(self.text.into(), font, CREAM.lerp_to_gamma(INK, strength), widest));
        let gap = if words.is_some() && self.picture.is_some() { 7.0 } else { 0.0 };
        let content = picture_side + gap + words.as_ref().map_or(0.0, |words| words.size().x);
        let padding = if words.is_some() { self.padding } else { 0.0 };
        let (area, response) =
            ui.allocate_exact_size(self.size.max(points(content + padding, 0.0)), Sense::click());
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, self.text));

        // It stands on a lip, and sinks into it when pressed.
        let sunk = if response.is_pointer_button_down_on() { 3.0 } else { 0.0 };
        let face = area.with_max_y(area.max.y - 3.0).translate(points(0.0, sunk));
        let is_lit = response.hovered() || response.has_focus();
        let (fill, painter) =
            (self.fill.lerp_to_gamma(Color32::WHITE, if is_lit { 0.5 } else { 0.0 }), ui.painter());
        let ink = CREAM.lerp_to_gamma(INK, strength);
        painter.rect_filled(area.with_min_y(area.min.y + 3.0), 11, ink);
        painter.rect(face, 11, fill, Stroke::new(2.0, ink), StrokeKind::Inside);

        let start = face.center() - points(content / 2.0, 0.0);
        if let Some(picture) = self.picture {
            let area = Align2::LEFT_CENTER.anchor_size(start, Vec2::splat(picture_side));
            paint_picture(painter, picture, area, super::fading(strength));
        }
        if let Some(words) = words {
            let area: Rect =
                Align2::LEFT_CENTER.anchor_size(start + points(picture_side + gap, 0.0), words.size());
            painter.galley(area.min, words, INK);
        }
        if let Some(badge) = &self.badge {
            paint_badge(painter, face.max + points(1.0, 3.0), badge);
        }
        let response = response.on_hover_cursor(CursorIcon::PointingHand);
        if self.has_tip { response.on_hover_text(self.text) } else { response }
    }
}

/// A herding tool's big button, with its key, and a gauge until it is ready again.
pub fn tool_button(
    ui: &mut Ui,
    tool: Id<HerdingTool>,
    readiness: f32,
    is_aimed: bool,
    key: Option<usize>,
) -> Response {
    const SIDE: f32 = 72.0;
    let button = Button::icon(tool.picture(), &tool.label).at_least(SIDE, SIDE).without_tip();
    let button = button.inviting(readiness >= 1.0).dimmed(readiness < 1.0).chosen(is_aimed);
    let button = ui.add(Button { badge: key.map(|key| key.to_string()), ..button });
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
