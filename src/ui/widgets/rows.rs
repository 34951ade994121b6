//! Lines of widgets, which wrap or stack where the window is narrow.

use bevy_egui::egui::{self, Align, Layout, Response, RichText, Ui, WidgetText, vec2 as points};

use super::{Button, TARGET, is_tight, picture, well};
use crate::art::Picture;

/// A line of widgets, centred on each other, in a height that is known before they are laid out.
pub fn row<R>(ui: &mut Ui, height: f32, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let size = points(ui.available_width(), height);
    let layout = Layout::left_to_right(Align::Center).with_main_wrap(is_tight(ui.ctx()));
    ui.allocate_ui_with_layout(size, layout, contents).inner
}

/// Widgets side by side, for as long as they fit.
pub fn beside(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    if is_tight(ui.ctx()) {
        ui.horizontal_wrapped(contents)
    } else {
        ui.horizontal(contents)
    };
}

/// Text that wraps so as to leave `kept_free` points of the line for what follows.
pub fn words(ui: &mut Ui, text: impl Into<WidgetText>, kept_free: f32) -> Response {
    let width = ui.available_width() - if ui.layout().main_wrap { 0.0 } else { kept_free };
    let galley = text.into().into_galley(ui, Some(egui::TextWrapMode::Wrap), width, egui::TextStyle::Body);
    ui.label(galley)
}

/// Widgets from each end of a line, or on two lines with less than `needs_width`. Text at the start wraps.
pub fn both_ends(ui: &mut Ui, needs_width: f32, start: impl FnOnce(&mut Ui), end: impl FnOnce(&mut Ui)) {
    if ui.available_width() >= needs_width.max(if is_tight(ui.ctx()) { 240.0 } else { 0.0 }) {
        egui::Sides::new().height(TARGET).shrink_left().wrap().show(ui, start, end);
    } else {
        row(ui, 30.0, start);
        let height = if is_tight(ui.ctx()) { 0.0 } else { TARGET };
        let layout = Layout::right_to_left(Align::Center).with_main_wrap(is_tight(ui.ctx()));
        ui.allocate_ui_with_layout(points(ui.available_width(), height), layout, end);
    }
}

/// [`both_ends`], as one item of a list.
pub fn list_item(ui: &mut Ui, needs_width: f32, start: impl FnOnce(&mut Ui), end: impl FnOnce(&mut Ui)) {
    well().inner_margin(egui::Margin::symmetric(6, 4)).show(ui, |ui| {
        ui.set_width(ui.available_width());
        both_ends(ui, needs_width, start, end);
    });
}

/// A portrait, a title with a line under it, and something at the end.
pub fn entry(
    ui: &mut Ui,
    portrait: impl Into<Picture>,
    title: &str,
    about: &str,
    at_the_end: impl FnOnce(&mut Ui),
) {
    list_item(ui, 0.0, |ui| captioned(ui, portrait, 40.0, title, about), at_the_end);
}

pub fn captioned(ui: &mut Ui, portrait: impl Into<Picture>, side: f32, title: &str, about: &str) {
    picture(ui, portrait, side);
    ui.vertical(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.label(title);
        ui.label(RichText::new(about).size(13.0).weak());
    });
}

/// A hollow that fills its line.
pub fn section(ui: &mut Ui, fill: egui::Color32, contents: impl FnOnce(&mut Ui)) {
    well().fill(fill).show(ui, |ui| {
        ui.set_width(ui.available_width());
        contents(ui);
    });
}

/// A row of tabs. Returns the chosen one, which is remembered under `name`.
pub fn tabs(ui: &mut Ui, name: &str, tabs: &[(Picture, &str)]) -> usize {
    let id = egui::Id::new(name);
    let mut chosen = ui.data(|data| data.get_temp(id)).unwrap_or(0);
    ui.horizontal_wrapped(|ui| {
        for (index, &(picture, text)) in tabs.iter().enumerate() {
            if ui.add(Button::new(picture, text).chosen(index == chosen)).clicked() {
                chosen = index;
            }
        }
    });
    ui.data_mut(|data| data.insert_temp(id, chosen));
    chosen
}
