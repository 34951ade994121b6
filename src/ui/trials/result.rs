//! The card at the end of a trial.

use bevy::prelude::*;

use super::{briefing::challenge, picture_of, target, time};
use crate::{
    art::{self, Picture},
    play::{Attempt, Check, Files, Heat, Panel, TrialRequest},
    sim::trial::{Ending, Link, Medal, Outcome, Trial},
    ui::widgets::*,
};

/// The last rabbit gets its confetti first.
const DELAY_SECONDS: f32 = 0.7;
const SHARE: &str = if cfg!(target_arch = "wasm32") { "Challenge a friend" } else { "Save as a challenge" };

pub(in crate::ui) fn show(
    mut contexts: EguiContexts,
    (trial, attempt): (Res<Trial>, Res<Attempt>),
    (mut panel, mut files): (ResMut<Panel>, ResMut<Files>),
    mut requests: MessageWriter<TrialRequest>,
) -> Result {
    if !matches!(attempt.heat, Heat::Over { seconds } if seconds >= DELAY_SECONDS) {
        return Ok(());
    }
    let (outcome, is_own) = (trial.outcome(), attempt.watching.is_none());
    let portrait = if outcome.won { picture_of(outcome.medal) } else { art::RABBIT_COMMON_EAT };
    let title = if is_own { title(&outcome) } else { "That is one way" };
    Dialog::new(portrait, title, 460.0).insistent().show(contexts.ctx_mut()?, |ui| {
        show_times(ui, &trial, &outcome);
        for line in remarks(&trial, &attempt, &outcome).into_iter().filter(|_| is_own) {
            ui.label(line);
        }
        let width = (ui.available_width() - ui.spacing().item_spacing.x) / 2.0 - 0.5;
        let (has_won, is_narrow) = (outcome.won && is_own, width < 190.0);
        ui.horizontal_wrapped(|ui| {
            let mut item = |picture: Picture, text, is_likely, is_half: bool| {
                let width =
                    if (is_half && width > 110.0) || !is_narrow { width } else { ui.max_rect().width() };
                ui.add(Button::new(picture, text).inviting(is_likely).at_least(width, TARGET)).clicked()
            };
            let again = item(art::ICON_RESET, if is_own { "Again" } else { "My turn" }, !has_won, true);
            requests.write_batch(again.then_some(TrialRequest::Restart));
            let (picture, text) = match attempt.next_trial() {
                Some(_) => (art::ICON_SKIP, if has_won { "Next" } else { "Skip" }),
                None => (art::ICON_GRID, "Trials"),
            };
            requests.write_batch(item(picture, text, has_won, true).then_some(TrialRequest::Next));
            if has_won && item(art::ICON_LINK, SHARE, false, false) {
                files.share_trial(&Link { claim: Some(trial.claim()), ..attempt.link.clone() });
            }
            if !has_won
                && attempt.link.course.name.is_some()
                && item(art::ICON_WATCH, "See a solution", false, false)
            {
                requests.write_batch(attempt.solution().map(TrialRequest::Watch));
            }
            if item(art::ICON_MENU, "More", false, false) {
                *panel = Panel::Menu;
            }
        });
    });
    Ok(())
}

fn title(outcome: &Outcome) -> &'static str {
    match (outcome.medal, outcome.ending) {
        (Some(Medal::Gold), _) => "Gold!",
        (Some(Medal::Silver), _) => "Silver!",
        (Some(Medal::Bronze), _) => "Bronze!",
        (_, Some(Ending::BedsEaten)) => "They ate the carrots",
        (_, Some(Ending::WrongPen)) => "Not that one!",
        (_, Some(Ending::PumpkinBitten)) => "He ate the pumpkin",
        _ => "Out of time",
    }
}

fn show_times(ui: &mut Ui, trial: &Trial, outcome: &Outcome) {
    let times = trial.course().medals;
    section(ui, SAND, |ui| {
        let headline = match trial.score().needed {
            needed if outcome.penned < needed => {
                format!("{} of {}", grouped(outcome.penned), grouped(needed))
            }
            _ => format!("{} s", time(outcome.ticks)),
        };
        both_ends(
            ui,
            0.0,
            |ui| drop(ui.label(RichText::new(headline).size(22.0))),
            |ui| {
                let width = (ui.available_width() / 3.0 - 4.5).min(46.0);
                for medal in Medal::BEST_FIRST.into_iter().rev() {
                    let (area, _) = ui.allocate_exact_size(points(width, 46.0), egui::Sense::hover());
                    let tint = fading(if outcome.medal >= Some(medal) { 1.0 } else { 0.35 });
                    paint_picture(
                        ui.painter(),
                        picture_of(Some(medal)),
                        area.with_max_y(area.max.y - 15.0),
                        tint,
                    );
                    let (text, font) = (target(times.ticks_for(medal)), egui::FontId::proportional(13.0));
                    ui.painter().text(area.center_bottom(), Align2::CENTER_BOTTOM, text, font, INK);
                }
            },
        );
    });
}

fn remarks(trial: &Trial, attempt: &Attempt, outcome: &Outcome) -> Vec<String> {
    let &Outcome { won, ticks, medal, .. } = outcome;
    if !won {
        return Some(trial.course().idea.clone()).filter(|idea| !idea.is_empty()).into_iter().collect();
    }
    let gap = |other: u32| time(ticks.abs_diff(other));
    let against_own = match attempt.best {
        Some((best, _)) if ticks < best => Some(format!("Your best, by {} s!", gap(best))),
        Some((best, _)) => Some(format!("Your best is {} s.", time(best))),
        None => None,
    };
    let next = Medal::BEST_FIRST.into_iter().rfind(|&better| Some(better) > medal);
    let to_next = next.map(|next| {
        format!("{} s short of {next:?}.", gap(trial.course().medals.ticks_for(next))).to_lowercase()
    });
    let against_rival = match (&attempt.check, attempt.link.claim.as_ref().map(|claim| claim.ticks)) {
        (Check::Holds { won: true }, Some(rival)) if ticks < rival => {
            Some(format!("You beat the ghost by {} s!", gap(rival)))
        }
        (Check::Holds { won: true }, Some(rival)) if ticks > rival => {
            Some(format!("The ghost wins by {} s.", gap(rival)))
        }
        (Check::Holds { won: true }, _) => Some("A dead heat with the ghost!".into()),
        (Check::Holds { won: false }, _) => None,
        _ => challenge(attempt),
    };
    let own: Vec<_> = against_own.into_iter().chain(to_next).collect();
    against_rival.into_iter().chain((!own.is_empty()).then(|| own.join(" "))).collect()
}
