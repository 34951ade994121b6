//! The three cards along the top: level, day and purse.

use bevy::prelude::*;

use crate::{
    art,
    play::Settings,
    sim::{
        base::Clock,
        content::{Good, raids},
        farm::Farm,
        raid::Size,
        units::UnitRef,
    },
    ui::widgets::*,
};

const HEIGHT: f32 = 30.0;

pub(in crate::ui) fn show(mut contexts: EguiContexts, farm: Res<Farm>, settings: Res<Settings>) -> Result {
    let (context, estate) = (contexts.ctx_mut()?, farm.estate());
    let eased = |name: &str, value: f32| {
        context.animate_value_with_time(name.to_owned().into(), value, 0.5 * settings.motion())
    };
    let strip = |corner, name, contents: &dyn Fn(&mut Ui)| {
        let frame = card().inner_margin(egui::Margin::symmetric(10, if is_small(context) { 1 } else { 6 }));
        anchored(context, name, corner, egui::Vec2::ZERO, |ui| {
            frame.show(ui, |ui| row(ui, HEIGHT, contents))
        });
    };

    strip(Align2::LEFT_TOP, "level", &|ui| {
        let badge = ui.allocate_space(egui::Vec2::splat(HEIGHT)).1;
        ui.painter().circle(badge.center() - points(4.0, 0.0), 21.0, WATER, (2.5, INK));
        outlined_text(
            ui.painter(),
            badge.center() - points(4.0, 0.0),
            Align2::CENTER_CENTER,
            &estate.level.to_string(),
            20.0,
            egui::Color32::WHITE,
        );
        bar(
            ui,
            points(if is_narrow(context) { 50.0 } else { 130.0 }, 16.0),
            eased("xp", estate.level_progress()),
            WATER,
        )
        .on_hover_text(format!("{} experience", grouped(estate.xp)));
    });

    strip(Align2::RIGHT_TOP, "purse", &|ui| {
        // Friends are only ever spent on a withered tree.
        let wants_a_friend =
            farm.units().filter_map(UnitRef::needs).any(|needs| needs.count(Good::friend()) > 0);
        for good in [Good::friend(), Good::fluff(), Good::coins()] {
            let count = estate.stock.count(good);
            if wants_a_friend || good != Good::friend() {
                picture(ui, good.picture(), HEIGHT).on_hover_text(format!(
                    "{}. {}.",
                    good.label,
                    good.source()
                ));
                let shown = eased(&good.name, count as f32).round() as u32;
                ui.add(egui::Label::new(RichText::new(grouped(shown)).size(18.0)).extend());
            }
        }
    });

    strip(Align2::CENTER_TOP, "day", &|ui| {
        let (weather, (text, is_urgent)) = (farm.raid_state().weather, day_line(&farm));
        let is_day = (raids().day.dawn_hour..raids().day.dusk_hour).contains(&farm.clock().hour());
        picture(ui, if is_day { art::ICON_SUN } else { art::ICON_MOON }, HEIGHT);
        words(
            ui,
            RichText::new(text).size(if is_narrow(context) { 14.0 } else { 17.0 }).color(if is_urgent {
                BARN
            } else {
                INK
            }),
            HEIGHT + 6.0,
        );
        picture(ui, format!("weather_{}", weather.name), HEIGHT)
            .on_hover_text(format!("Tonight: {}. {}", weather.label, weather.about));
    });
    Ok(())
}

/// What the clock says, and whether it is alarming.
fn day_line(farm: &Farm) -> (String, bool) {
    let (clock, nights) = (farm.clock(), farm.raid_state());
    let (day, now) = (clock.day(), clock.daylight);
    let raid = match Size::on(day) {
        Size::Usual | Size::Quiet => "Raid",
        Size::Great => "Great raid",
        Size::Fair => "Fair raid",
    };
    let time = format!("{}:{}0", clock.hour() as u32, (clock.hour().fract() * 6.0) as u32);
    let is_due = !nights.calm && nights.raided_on != day && clock.since_dawn() < Clock::dusk();
    let text = match &nights.raid {
        Some(coming) if now < coming.starts_at => format!("{raid} in {}", duration(coming.starts_at - now)),
        Some(here) => format!(
            "{raid} {} · {}/{} penned",
            duration(here.ends_at().saturating_sub(now)),
            grouped(here.tally.penned),
            grouped(here.tally.rabbits)
        ),
        None if is_due => format!("{time} · {raid} in {}", duration(Clock::dusk() - clock.since_dawn())),
        None => time,
    };
    (format!("Day {day} · {text}"), nights.raid.is_some())
}
