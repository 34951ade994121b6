//! Cream cards, round corners and a friendly typeface, at a size that suits the window.

use bevy::{
    ecs::{schedule::ScheduleConfigs, system::ScheduleSystem},
    prelude::*,
};
use bevy_egui::{
    EguiContexts, EguiTextureHandle,
    egui::{self, Color32, CornerRadius, FontFamily, FontId, Stroke, TextStyle},
};

use super::widgets::{is_cramped, prompts, room};
use crate::{
    art::{Atlas, palette},
    play::{Cue, Lens, Settings, Tour},
};

const fn colour([red, green, blue, _]: palette::Rgba) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

pub const INK: Color32 = colour(palette::INK);
pub const CREAM: Color32 = colour(palette::CREAM);
pub const GOLD: Color32 = colour(palette::GOLD);
pub const LEAF: Color32 = colour(palette::LEAF);
pub const GRASS: Color32 = colour(palette::GRASS);
pub const BARN: Color32 = colour(palette::BARN);
pub const WATER: Color32 = colour(palette::WATER);
pub const CARROT: Color32 = colour(palette::CARROT);
pub const SAND: Color32 = Color32::from_rgb(0xf0, 0xe0, 0xbe);
pub const TAN: Color32 = Color32::from_rgb(0xc9, 0xb0, 0x86);
/// For words, as is `ALARM`: each has a contrast of 4.5 or more on cream, sand and gold.
pub const FAINT: Color32 = Color32::from_rgb(0x69, 0x4b, 0x32);
pub const ALARM: Color32 = Color32::from_rgb(0x99, 0x22, 0x16);

/// The smallest thing that a finger is asked to hit, in points.
pub const TARGET: f32 = 44.0;
pub const MARGIN: f32 = 8.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PreUpdate, install.run_if(run_once).before(bevy_egui::EguiPreUpdateSet::BeginPass));
    app.init_resource::<Atlas>();
}

pub(super) fn begin_pass() -> ScheduleConfigs<ScheduleSystem> {
    (fit_to_window, prompts::begin_pass, draw_letters_early, sound_clicks).chain()
}

fn install(mut contexts: EguiContexts, atlas: Res<Atlas>) -> Result {
    let texture = contexts.add_image(EguiTextureHandle::Strong(atlas.0.clone()));
    let context = contexts.ctx_mut()?;
    context.data_mut(|data| data.insert_temp(egui::Id::NULL, texture));
    dress(context);
    Ok(())
}

pub(super) fn atlas(context: &egui::Context) -> egui::TextureId {
    context.data(|data| data.get_temp(egui::Id::NULL)).unwrap_or_default()
}

pub fn dress(context: &egui::Context) {
    let mut fonts = egui::FontDefinitions::empty();
    let letters = include_bytes!(concat!(env!("OUT_DIR"), "/letters.ttf"));
    fonts.font_data.insert("letters".into(), egui::FontData::from_static(letters).into());
    fonts.families = [FontFamily::Proportional, FontFamily::Monospace]
        .map(|family| (family, vec!["letters".into()]))
        .into();
    context.set_fonts(fonts);
    context.set_theme(egui::Theme::Light);
    context.options_mut(|options| {
        options.zoom_with_keyboard = false;
        // However slowly a button is pressed, it is pressed.
        options.input_options.max_click_duration = f64::INFINITY;
    });
    context.all_styles_mut(|style| {
        use TextStyle::*;
        let sizes = [(Small, 12.0), (Body, 15.0), (Button, 15.0), (Monospace, 14.0), (Heading, 22.0)];
        style.text_styles = sizes.map(|(text, size)| (text, FontId::proportional(size))).into();
        style.interaction.selectable_labels = false;
        style.interaction.tooltip_delay = 0.15;
        style.spacing.item_spacing = egui::vec2(6.0, 6.0);
        style.spacing.button_padding = egui::vec2(8.0, 5.0);
        style.spacing.interact_size.y = 24.0;
        style.spacing.scroll = egui::style::ScrollStyle::solid();
        style.spacing.slider_rail_height = 10.0;
        paint(&mut style.visuals);
    });
}

fn paint(visuals: &mut egui::Visuals) {
    // Otherwise moving text keeps adding glyphs, and each uploads the whole font texture again.
    visuals.text_options.subpixel_binning = false;
    // Blending is in linear light, which thins dark letters.
    visuals.text_options.color_transfer_function = egui::epaint::FontColorTransferFunction::Gamma(0.7);
    visuals.text_options.font_hinting = false;
    visuals.override_text_color = Some(INK);
    visuals.weak_text_color = Some(FAINT);
    (visuals.window_fill, visuals.panel_fill, visuals.extreme_bg_color) = (CREAM, CREAM, SAND);
    (visuals.window_stroke, visuals.menu_corner_radius) = (Stroke::new(2.0, INK), CornerRadius::same(10));
    visuals.selection = egui::style::Selection { bg_fill: GOLD, stroke: Stroke::new(1.5, INK) };
    visuals.slider_trailing_fill = true;
    visuals.handle_shape = egui::style::HandleShape::Circle;
    let widgets = &mut visuals.widgets;
    widgets.noninteractive.bg_stroke = Stroke::new(1.5, SAND);
    for (widget, fill) in [
        (&mut widgets.inactive, TAN),
        (&mut widgets.hovered, GOLD),
        (&mut widgets.active, GOLD),
        (&mut widgets.open, GOLD),
    ] {
        (widget.bg_fill, widget.weak_bg_fill) = (fill, if fill == TAN { SAND } else { fill });
        (widget.corner_radius, widget.fg_stroke) = (CornerRadius::same(8), Stroke::new(2.0, INK));
    }
}

fn fit_to_window(
    mut contexts: EguiContexts,
    window: Single<&Window>,
    settings: Res<Settings>,
    (lens, tour): (Res<Lens>, Res<Tour>),
) -> Result {
    let size = window.size().max(Vec2::ONE);
    let grown = (size / Vec2::new(1280.0, 720.0)).min_element().max(1.0) * settings.ui_scale;
    // The least room in which the panels do not collide. Words wrap, but a diagram cannot.
    let needed = match lens.is_open || tour.index.is_some() {
        true if size.x > size.y => Vec2::new(640.0, 330.0),
        true => Vec2::new(360.0, 560.0),
        false => Vec2::splat(180.0),
    };
    let context = contexts.ctx_mut()?;
    room::begin_pass(context);
    context.set_zoom_factor(grown.min((size / needed).min_element()).max(0.3));
    let heading = FontId::proportional(if is_cramped(context) { 17.0 } else { 22.0 });
    context.all_styles_mut(|style| {
        style.animation_time = 0.12 * settings.motion();
        style.text_styles.insert(TextStyle::Heading, heading.clone());
    });
    Ok(())
}

/// egui draws each glyph when it is first used, which would slow the frame that first opens a panel. This
/// draws one size a frame, and starts again when the scale changes.
fn draw_letters_early(mut contexts: EguiContexts, mut scale: Local<f32>, mut frames: Local<usize>) -> Result {
    const SIZES: [f32; 7] = [12.0, 13.0, 14.0, 15.0, TARGET * 0.35, 17.0, 22.0];
    let context = contexts.ctx_mut()?;
    *frames = if *scale == context.pixels_per_point() { *frames + 1 } else { 0 };
    *scale = context.pixels_per_point();
    // The first frames have enough to do.
    if let Some(&size) = frames.checked_sub(10).and_then(|turn| SIZES.get(turn)) {
        let letters = (' '..='z').collect();
        context.fonts_mut(|fonts| fonts.layout_no_wrap(letters, FontId::proportional(size), INK));
    }
    Ok(())
}

fn sound_clicks(mut contexts: EguiContexts, mut cues: MessageWriter<Cue>) -> Result {
    if contexts.ctx_mut()?.interaction_snapshot(|interaction| interaction.clicked.is_some()) {
        cues.write(Cue("click"));
    }
    Ok(())
}
