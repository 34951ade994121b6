//! The words of the ending: the judging, the result and the credits.

use bevy::prelude::*;

use super::standings::{Farmer, LINES, show_table};
use crate::{
    art,
    play::{Act, Ceremony},
    sim::{
        content::{Deed, Id, Neighbour, Project},
        fair::Verdict,
        farm::{Farm, FarmCommand},
    },
    ui::widgets::*,
};

pub(in crate::ui) fn show(
    mut contexts: EguiContexts,
    farm: Res<Farm>,
    mut ceremony: ResMut<Ceremony>,
    mut requests: MessageWriter<FarmCommand>,
) -> Result {
    let (context, Some((act, verdict))) =
        (contexts.ctx_mut()?, ceremony.act.zip(farm.fair().verdict.as_ref()))
    else {
        return Ok(());
    };
    let place = verdict.standings.place();
    if act == Act::Credits {
        let (next, rosette) = (format!("Begin year {}", verdict.year + 1), format!("rosette_{place}").into());
        if Dialog::new(rosette, "Burrowfield", 460.0)
            .closed_by(&next)
            .show(context, |ui| show_credits(ui, &farm))
        {
            requests.write(FarmCommand::Dismiss);
        }
        return Ok(());
    }
    let result = if place == 1 { "Best in show!".into() } else { format!("You came {}", ordinal(place)) };
    let heading = match act {
        Act::Arrival => "Welcome to the county fair!".into(),
        Act::Judging => "The judges confer".into(),
        Act::Result => result,
        Act::Parade => "Your rabbits' parade".into(),
        Act::Rosette | Act::Credits => "A rosette for the farmhouse".into(),
    };
    let (window, has_figures) = (room::window(context), matches!(act, Act::Judging | Act::Result));
    if has_figures && is_cramped(context) {
        let dialog = Dialog::new(art::ICON_TROPHY, &heading, 460.0).closed_by("Next");
        if dialog.show(context, |ui| show_judging(ui, verdict, &ceremony)) {
            ceremony.skip();
        }
        return Ok(());
    }
    let width = match () {
        () if has_figures => 720.0,
        // It leaves a corner's button its room.
        () if is_cramped(context) && window.aspect_ratio() > 1.0 => window.width() - 70.0,
        () => 420.0,
    };
    let wanted = egui::Rect::from_min_size(
        window.center_top() - points(width / 2.0, 0.0),
        points(width, window.height()),
    );
    docked(context, egui::Id::new(("ceremony", has_figures)), wanted, |ui| {
        card().show(ui, |ui| {
            both_ends(
                ui,
                0.0,
                |ui| drop(ui.heading(heading)),
                |ui| {
                    if ui.add(Button::text("Next").inviting(act == Act::Result)).clicked() {
                        ceremony.skip();
                    }
                },
            );
            if has_figures {
                scrolling(ui, 0.0, |ui| show_judging(ui, verdict, &ceremony));
            }
        });
    });
    Ok(())
}

/// The rivals' totals stand, and the player's climbs past them line by line.
fn show_judging(ui: &mut Ui, verdict: &Verdict, ceremony: &Ceremony) {
    let standings = &verdict.standings;
    let counted: Vec<_> = (0..)
        .zip(standings.own.lines())
        .map(|(line, points)| (f64::from(points) * f64::from(ceremony.counted(line))) as u32)
        .collect();
    let total = counted.iter().copied().fold(0, u32::saturating_add);
    let show_lines = |ui: &mut Ui| {
        for (line, ((icon, label), &points)) in LINES.into_iter().zip(&counted).enumerate() {
            let figure = if ceremony.counted(line) > 0.0 { grouped(points) } else { "?".into() };
            super::news::line(ui, icon, label, figure);
        }
    };
    let show_farms = |ui: &mut Ui| {
        let rivals = standings.rivals.iter().map(|&(rival, points)| {
            let says = if points > total { &rival.get().won } else { &rival.get().lost };
            let says = if ceremony.act == Some(Act::Result) { says } else { "" };
            Farmer { face: rival.face().into(), name: &rival.get().label, points, says }
        });
        show_table(ui, rivals.collect(), total, standings.place_with(total));
    };
    if is_narrow(ui.ctx()) {
        show_farms(ui);
        show_lines(ui);
    } else {
        ui.columns_const(|[left, right]| {
            show_lines(left);
            show_farms(right);
        });
    }
}

fn show_credits(ui: &mut Ui, farm: &Farm) {
    let estate = farm.estate();
    let mut credit = |role: &str, names: Vec<&str>| {
        if !names.is_empty() {
            ui.vertical_centered(|ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                ui.label(RichText::new(role).small().weak());
                ui.label(names.join(", "));
            });
        }
    };
    let extras = format!("{} rabbits, penned one at a time", grouped(estate.records.count(Deed::Pen)));
    credit("Starring", farm.own_rabbits().into_iter().map(|somebody| somebody.name.as_str()).collect());
    credit("With", vec![&extras]);
    credit(
        "The neighbours",
        Id::<Neighbour>::all().map(|neighbour| neighbour.get().label.as_str()).collect(),
    );
    let built = Project::all().filter(|&(design, _)| estate.has_finished(design));
    credit("You built", built.map(|(design, _)| design.get().label.as_str()).collect());
    credit("Made with", vec!["Rust", "Bevy", "egui", "rand"]);
    ui.vertical_centered(|ui| picture(ui, art::FACE_YOU, 56.0));
    ui.label("Thank you for playing. The farm is yours to keep, but next year the rabbits are faster and your rivals try harder.");
}
