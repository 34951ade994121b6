//! Pictures from the atlas, and the small displays that go with them.

use bevy_egui::egui::{
    self, Align2, Color32, FontId, Painter, Pos2, Rect, Response, Sense, Stroke, Ui, Vec2, pos2,
    vec2 as points,
};

use super::{ALARM, INK, SAND, atlas, grouped, is_tight};
use crate::{
    art::{self, Picture},
    sim::{TICKS_PER_SECOND, base::Summary, content::Goods},
};

/// As large as fits in `area`, without stretching.
pub fn paint_picture(painter: &Painter, picture: Picture, area: Rect, tint: Color32) {
    let (size, uv) = (Vec2::from(picture.size().to_array()), picture.uv());
    let fitted = Rect::from_center_size(area.center(), size * (area.size() / size).min_elem());
    painter.image(
        atlas(painter.ctx()),
        fitted,
        Rect::from_min_max(pos2(uv.min.x, uv.min.y), pos2(uv.max.x, uv.max.y)),
        tint,
    );
}

/// The tint that fades a picture. Blending is in linear light, where egui's own fading would darken it.
pub fn fading(alpha: f32) -> Color32 {
    let shade = (alpha.powf(1.0 / 2.2) * 255.0) as u8;
    Color32::from_rgba_premultiplied(shade, shade, shade, (alpha * 255.0) as u8)
}

pub fn picture(ui: &mut Ui, picture: impl Into<Picture>, size: f32) -> Response {
    let size = if is_tight(ui.ctx()) { size.min(24.0) } else { size };
    let (area, response) = ui.allocate_exact_size(Vec2::splat(size), Sense::hover());
    paint_picture(ui.painter(), picture.into(), area, Color32::WHITE);
    response
}

/// Each good with its count. Given the `stock`, what is short reads `1/3`, in red.
pub fn amounts(ui: &mut Ui, goods: &Goods, stock: Option<&Goods>) {
    const PICTURE: f32 = 26.0;
    for (good, count) in goods.iter() {
        let (text, colour) = match stock.map(|stock| stock.count(good)).filter(|&owned| owned < count) {
            Some(owned) => (format!("{}/{}", grouped(owned), grouped(count)), ALARM),
            None => (grouped(count), INK),
        };
        // One widget, so that a line never breaks between a picture and its count.
        let words = ui.painter().layout_no_wrap(text, FontId::proportional(15.0), colour);
        let (area, response) =
            ui.allocate_exact_size(points(PICTURE + 2.0 + words.size().x, PICTURE), Sense::hover());
        paint_picture(
            ui.painter(),
            good.picture().into(),
            area.with_max_x(area.min.x + PICTURE),
            Color32::WHITE,
        );
        ui.painter().galley(
            Align2::RIGHT_CENTER.anchor_size(area.right_center(), words.size()).min,
            words,
            colour,
        );
        response.on_hover_text(format!("{}. {}.", good.label, good.source()));
    }
}

/// A night's stars, with the ones that it missed left hollow.
pub fn paint_stars(painter: &Painter, area: Rect, stars: u32) {
    let width = area.width() / Summary::MOST_STARS as f32;
    for place in 0..Summary::MOST_STARS {
        let cell =
            Rect::from_min_size(area.min + Vec2::X * width * place as f32, points(width, area.height()));
        paint_picture(
            painter,
            if place < stars { art::STAR_FULL } else { art::STAR_EMPTY },
            cell,
            Color32::WHITE,
        );
    }
}

pub fn ordinal(place: u32) -> String {
    format!("{place}{}", ["st", "nd", "rd"].get(place as usize - 1).unwrap_or(&"th"))
}

pub fn kilos(grams: u32) -> String {
    format!("{:.1} kg", f64::from(grams) / 1000.0)
}

pub fn bar(ui: &mut Ui, size: Vec2, share: f32, colour: Color32) -> Response {
    let (area, response) = ui.allocate_exact_size(size, Sense::hover());
    ui.painter().rect(area, size.y / 2.0, SAND, Stroke::new(1.0, super::TAN), egui::StrokeKind::Inside);
    if share > 0.0 {
        let filled = Rect::from_min_size(area.min, points((size.x * share.min(1.0)).max(size.y), size.y));
        ui.painter().rect_filled(filled, size.y / 2.0, colour);
    }
    response
}

/// A count in a small pill, with its bottom right corner at `corner`.
pub fn paint_badge(painter: &Painter, corner: Pos2, text: &str) {
    let words = painter.layout_no_wrap(text.into(), FontId::proportional(12.0), INK);
    let pill = Align2::RIGHT_BOTTOM.anchor_size(corner, points((words.size().x + 7.0).max(17.0), 17.0));
    painter.rect(pill, 8, Color32::WHITE, Stroke::new(1.5, INK), egui::StrokeKind::Inside);
    painter.galley(pill.center() - words.size() / 2.0, words, INK);
}

/// Text that can be read on any background.
pub fn outlined_text(
    painter: &Painter,
    at: Pos2,
    align: Align2,
    text: &str,
    size: f32,
    colour: Color32,
) -> Rect {
    let galley = painter.layout_no_wrap(text.into(), FontId::proportional(size), Color32::PLACEHOLDER);
    let area = align.anchor_size(at, galley.size());
    let outline = INK.gamma_multiply(f32::from(colour.a()) / 255.0);
    for step in 0..16 {
        let offset = Vec2::angled(step as f32 / 16.0 * std::f32::consts::TAU) * (1.0 + size / 18.0);
        painter.galley(area.min + offset + points(0.0, size / 40.0), galley.clone(), outline);
    }
    painter.galley(area.min, galley, colour);
    area
}

/// `45 s`, `4:30`, `3 h 5 min` or `12 days`, rounded up.
pub fn duration(ticks: u64) -> String {
    match ticks.div_ceil(TICKS_PER_SECOND.into()) {
        seconds @ ..60 => format!("{seconds} s"),
        seconds @ ..3600 => format!("{}:{:02}", seconds / 60, seconds % 60),
        seconds @ ..172_800 => format!("{} h {} min", seconds / 3600, seconds / 60 % 60),
        seconds => format!("{} days", grouped(seconds / 86_400)),
    }
}
