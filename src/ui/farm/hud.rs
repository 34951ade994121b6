//! The three cards along the top: level and standing, day and purse.

use bevy::prelude::*;

use crate::{
    art,
    play::{Action, Panel},
    sim::{
        base::{Clock, Summary},
        content::{Good, Night, raids},
        farm::Farm,
        units::UnitRef,
    },
    ui::{lens::Covered, widgets::*},
};

const HEIGHT: f32 = 30.0;
/// On an upright screen the field's top and bottom can be brought this far in, out from under the strips.
const INSETS: egui::Margin = egui::Margin { left: 0, right: 0, top: 84, bottom: 104 };

pub(in crate::ui) fn show(
    mut contexts: EguiContexts,
    farm: Res<Farm>,
    (mut panel, mut covered): (ResMut<Panel>, ResMut<Covered>),
) -> Result {
    let context = contexts.ctx_mut()?;
    covered.free = (is_upright(context) && !is_cramped(context)).then(|| context.viewport_rect() - INSETS);
    let strip = |corner, name, contents: &mut dyn FnMut(&mut Ui)| {
        let frame = card().inner_margin(egui::Margin::symmetric(10, if is_small(context) { 1 } else { 6 }));
        let framed = |ui: &mut Ui| drop(frame.show(ui, |ui| row(ui, HEIGHT, contents)));
        let place = if farm.is_being_raided() { room::sign } else { anchored };
        place(context, name, corner, egui::Vec2::ZERO, framed);
    };
    if let Some(raid) = farm.raid_state().raid.as_ref().filter(|_| farm.is_being_raided()) {
        strip(Align2::CENTER_TOP, "raid", &mut |ui| show_raid(ui, &raid.tally));
        return Ok(());
    }
    if !is_cramped(context) {
        strip(Align2::LEFT_TOP, "level", &mut |ui| show_level(ui, &farm, &mut panel));
        strip(Align2::RIGHT_TOP, "purse", &mut |ui| show_purse(ui, &farm));
    }
    if !(is_stubby(context) && room::has_card(context)) {
        strip(Align2::CENTER_TOP, "day", &mut |ui| show_day(ui, &farm));
    }
    Ok(())
}

/// It follows the value at a glide, or at once with reduced motion.
fn eased(ui: &Ui, name: &str, value: f32) -> f32 {
    ui.ctx().animate_value_with_time(egui::Id::new(name), value, ui.style().animation_time * 4.0)
}

pub(super) fn show_level(ui: &mut Ui, farm: &Farm, panel: &mut Panel) {
    let (estate, middle) =
        (farm.estate(), ui.allocate_space(egui::Vec2::splat(HEIGHT)).1.center() - points(4.0, 0.0));
    ui.painter().circle(middle, if is_cramped(ui.ctx()) { 14.0 } else { 21.0 }, WATER, (2.5, INK));
    outlined_text(
        ui.painter(),
        middle,
        Align2::CENTER_CENTER,
        &estate.level.to_string(),
        20.0,
        egui::Color32::WHITE,
    );
    let (size, share) = (
        points(if is_small(ui.ctx()) { 28.0 } else { 130.0 }, 16.0),
        eased(ui, "xp", estate.level_progress()),
    );
    bar(ui, size, share, WATER).on_hover_text(format!("{} experience", grouped(estate.xp)));
    if show_standing(ui, farm.standings().place()) {
        *panel = Panel::Standings;
    }
}

pub(super) fn show_purse(ui: &mut Ui, farm: &Farm) {
    // Friends are only ever spent on a withered tree.
    let wants_a_friend = farm.units().filter_map(UnitRef::needs).any(|needs| needs.count(Good::friend()) > 0);
    for good in [Good::friend(), Good::fluff(), Good::coins()].into_iter().skip(usize::from(!wants_a_friend))
    {
        picture(ui, good.picture(), HEIGHT).on_hover_text(format!("{}. {}.", good.label, good.source()));
        let shown = eased(ui, &good.name, farm.estate().stock.count(good) as f32).round() as u32;
        ui.add(egui::Label::new(RichText::new(grouped(shown)).size(18.0)).extend());
        if is_tight(ui.ctx()) {
            ui.end_row();
        }
    }
}

fn show_day(ui: &mut Ui, farm: &Farm) {
    let (weather, (text, is_urgent)) = (farm.raid_state().weather, day_line(farm, is_cramped(ui.ctx())));
    let text = RichText::new(text).size(if is_narrow(ui.ctx()) { 14.0 } else { 17.0 }).color(if is_urgent {
        ALARM
    } else {
        INK
    });
    if is_cramped(ui.ctx()) {
        return drop(words(ui, text, 0.0));
    }
    let is_day = (raids().day.dawn_hour..raids().day.dusk_hour).contains(&farm.clock().hour());
    picture(ui, if is_day { art::ICON_SUN } else { art::ICON_MOON }, HEIGHT);
    words(ui, text, HEIGHT + 6.0);
    picture(ui, format!("weather_{}", weather.name), HEIGHT)
        .on_hover_text(format!("Tonight: {}. {}", weather.label, weather.about));
}

/// Returns whether it was clicked. It is part of the level's card, because a phone has no room for another.
fn show_standing(ui: &mut Ui, place: u32) -> bool {
    let name = with_key(ui.ctx(), "The county fair", Some(Action::Standings));
    let (id, area) = ui.allocate_space(points(TARGET, HEIGHT));
    let response = ui.interact(area.expand2(points(0.0, 3.0)), id, egui::Sense::click());
    response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Button, true, &name));
    ui.painter().rect_filled(area, 8, if response.hovered() { GOLD } else { SAND });
    paint_picture(
        ui.painter(),
        art::ICON_TROPHY,
        area.with_max_x(area.min.x + HEIGHT - 4.0),
        egui::Color32::WHITE,
    );
    paint_badge(ui.painter(), area.max + points(2.0, 1.0), &ordinal(place));
    response.on_hover_cursor(egui::CursorIcon::PointingHand).on_hover_text(name).clicked()
}

/// The bar drains with the damage, and each star sits where it will be lost.
fn show_raid(ui: &mut Ui, tally: &Summary) {
    let (marks, damage) = (raids().stars.most_damage, eased(ui, "damage", tally.damage()));
    let along = |damage: f32| (1.0 - damage / (marks[2] * 1.15)).max(0.0);
    let gauge = bar(
        ui,
        points(if is_narrow(ui.ctx()) { 130.0 } else { 170.0 }, 14.0),
        along(damage),
        [BARN, CARROT, GOLD, LEAF][tally.stars as usize],
    )
    .rect;
    for (star, mark) in (0..).zip(marks.into_iter().rev()) {
        let middle = gauge.left_center() + points(gauge.width() * along(mark), 0.0);
        let picture = if star < tally.stars { art::STAR_FULL } else { art::STAR_EMPTY };
        paint_picture(
            ui.painter(),
            picture,
            egui::Rect::from_center_size(middle, egui::Vec2::splat(HEIGHT)),
            egui::Color32::WHITE,
        );
    }
    ui.add_space(4.0);
    picture(ui, art::ICON_HUTCH, HEIGHT);
    let penned = format!("{}/{}", grouped(tally.penned), grouped(tally.rabbits));
    ui.add(egui::Label::new(RichText::new(penned).size(17.0)).extend());
    for (icon, count) in [(art::RABBIT_COMMON_EAT, tally.eaten + tally.bare), (art::ICON_PRIZE, tally.bites)]
    {
        if count > 0 && !is_narrow(ui.ctx()) {
            picture(ui, icon, HEIGHT);
            ui.add(egui::Label::new(RichText::new(format!("-{count}")).size(17.0).color(ALARM)).extend());
        }
    }
}

/// What the clock says, and whether it is alarming.
fn day_line(farm: &Farm, is_brief: bool) -> (String, bool) {
    let (clock, nights) = (farm.clock(), farm.raid_state());
    let (day, now) = (clock.day(), clock.daylight);
    let raid = if Night::on(day).great { "Great raid" } else { "Raid" };
    let time = format!("{}:{}0", clock.hour() as u32, (clock.hour().fract() * 6.0) as u32);
    let is_due = !nights.is_calm() && nights.raided_on != day && clock.since_dawn() < Clock::dusk();
    let text = match &nights.raid {
        Some(coming) => format!("{raid} in {}", duration(coming.starts_at.saturating_sub(now))),
        None if is_due && is_brief => format!("{raid} in {}", duration(Clock::dusk() - clock.since_dawn())),
        None if is_due => format!("{time} · {raid} in {}", duration(Clock::dusk() - clock.since_dawn())),
        None => time,
    };
    (format!("Day {day} · {text}"), nights.raid.is_some())
}
