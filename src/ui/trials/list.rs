//! The list of trials, a chapter at a time, with today's first.

use bevy::prelude::*;

use super::{picture_of, thumbnail, time};
use crate::{
    art,
    play::{Attempt, Cabinet, Files, Panel, TrialRequest},
    sim::trial::{
        Link,
        campaign::{self, CHAPTERS, Entry},
    },
    storage::{Best, Medals, today},
    ui::widgets::*,
};

const WIDTH: f32 = 800.0;

pub(in crate::ui) fn show(
    mut contexts: EguiContexts,
    (cabinet, attempt): (Res<Cabinet>, Option<Res<Attempt>>),
    (mut panel, mut files): (ResMut<Panel>, ResMut<Files>),
    mut requests: MessageWriter<TrialRequest>,
    mut shown: Local<(u64, usize)>,
) -> Result {
    let context = contexts.ctx_mut()?;
    let is_won = |entry: &&Entry| cabinet.get(entry.name).is_some();
    let suggested = campaign::all().find(|entry| !is_won(entry)).map(|entry| entry.name);
    // It opens on the chapter that is being played, or else on the first that is not finished.
    let (last_pass, chapter) = &mut *shown;
    if std::mem::replace(last_pass, context.cumulative_pass_nr() + 1) != context.cumulative_pass_nr() {
        let current = attempt
            .and_then(|attempt| attempt.link.course.name.filter(|_| attempt.day.is_none()))
            .or(suggested);
        *chapter = CHAPTERS
            .iter()
            .position(|chapter| chapter.trials.iter().any(|entry| Some(entry.name) == current))
            .unwrap_or(0);
    }
    let closed = Dialog::new(art::ICON_TRIALS, "Trials", WIDTH).show(context, |ui| {
        ui.horizontal_wrapped(|ui| {
            let width = (ui.available_width() + 6.0) / CHAPTERS.len() as f32 - 6.1;
            for (place, each) in CHAPTERS.iter().enumerate() {
                let (number, won) = ((place + 1).to_string(), each.trials.iter().filter(is_won).count());
                let tab = Button::text(if width < 110.0 { &number } else { each.title })
                    .compact()
                    .at_least(width, TARGET);
                let tab = if won > 0 { tab.badge(format!("{won}/{}", each.trials.len())) } else { tab };
                if ui.add(tab.chosen(place == *chapter)).clicked() {
                    *chapter = place;
                }
            }
        });
        let most = match () {
            () if is_short(ui.ctx()) => 6,
            () if is_narrow(ui.ctx()) => 2,
            () => 3,
        };
        let fits = |&across: &u8| across <= most && f32::from(across) * 120.0 <= ui.available_width();
        let across = [6, 3, 2].into_iter().find(fits).unwrap_or(1);
        let width = (ui.available_width() + 6.0) / across as f32 - 6.1;
        ui.horizontal_wrapped(|ui| {
            for entry in CHAPTERS[*chapter].trials {
                let link = entry.course().into();
                if tile(ui, width, &link, cabinet.get(entry.name), Some(entry.name) == suggested).clicked() {
                    requests.write(TrialRequest::Open(link));
                }
            }
        });
        ui.horizontal_wrapped(|ui| {
            let best = cabinet.get(&Medals::key_for_day(today()));
            let text = format!("Today: {}", campaign::of_day(today()).course.title);
            let portrait = best.map_or(art::ICON_CALENDAR, |best| picture_of(Some(best.medal)));
            requests.write_batch(
                ui.add(Button::new(portrait, &text)).clicked().then_some(TrialRequest::OpenTodays),
            );
            if ui.add(Button::new(art::ICON_OPEN, "Open a file")).clicked() {
                files.import_trial();
            }
            if ui.add(Button::text("Import medals")).clicked() {
                files.import_medals();
            }
            if cabinet.count() > 0 && ui.add(Button::text("Export medals")).clicked() {
                files.export_medals(&cabinet);
            }
        });
    });
    if closed {
        *panel = Panel::None;
    }
    Ok(())
}

fn tile(ui: &mut Ui, width: f32, link: &Link, best: Option<&Best>, is_suggested: bool) -> egui::Response {
    let (title, is_small) = (&link.course.title, width < 200.0);
    let caption = if is_small { 38.0 } else { 30.0 };
    let (area, response) =
        ui.allocate_exact_size(points(width, width * 0.56 + caption), egui::Sense::click());
    response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Button, true, title));
    if is_suggested {
        prompts::invite(ui.ctx(), response.id);
    }
    let lit = if response.hovered() { 0.5 } else { 0.0 };
    let fill = if is_suggested { GRASS } else { SAND }.lerp_to_gamma(egui::Color32::WHITE, lit);
    let (painter, inside) = (ui.painter(), area.shrink(5.0));
    painter.rect(area, 10, fill, (2.0, INK), egui::StrokeKind::Inside);
    thumbnail::paint(painter, inside.with_max_y(area.max.y - caption), link);

    let words = inside.with_min_y(area.max.y - caption + 3.0);
    let write =
        |at, align, text: &str, size| painter.text(at, align, text, egui::FontId::proportional(size), INK);
    let (medal, best) =
        (best.map(|best| best.medal), best.map(|best| format!("{} s", time(best.ticks))).unwrap_or_default());
    if is_small {
        write(words.left_top(), Align2::LEFT_TOP, title, 13.0);
        write(words.left_bottom(), Align2::LEFT_BOTTOM, &best, 12.0);
    } else {
        write(words.left_center(), Align2::LEFT_CENTER, title, 15.0);
        write(words.right_center(), Align2::RIGHT_CENTER, &best, 14.0);
    }
    if medal.is_some() {
        let pin =
            Align2::RIGHT_TOP.anchor_size(area.right_top(), egui::Vec2::splat((width * 0.28).min(52.0)));
        paint_picture(painter, picture_of(medal), pin, egui::Color32::WHITE);
    }
    response.on_hover_cursor(egui::CursorIcon::PointingHand)
}
