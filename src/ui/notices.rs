//! Short notices: why not, what is new, what is coming.

use bevy::prelude::*;

use super::widgets::*;
use crate::{
    art::{self, Picture},
    play::{Frame, Notice, Panel, Screen},
    sim::{
        base::{Harm, Refusal, Report},
        content::{Design, Good, Id, Night},
        farm::Farm,
    },
};

const MOST_AT_ONCE: usize = 2;
const WIDTH: f32 = 430.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Showing>();
    app.add_systems(
        Update,
        (announce.run_if(resource_exists::<Farm>), age_notices).chain().in_set(Frame::React),
    );
    for screen in [Screen::Title, Screen::Meadow, Screen::Farm, Screen::Gallery] {
        app.add_systems(OnExit(screen), |mut showing: ResMut<Showing>| {
            showing.0.retain(|(notice, _)| notice.remedy.is_none())
        });
    }
}

/// Each with the seconds that it has left.
#[derive(Resource, Default)]
pub(super) struct Showing(Vec<(Notice, f32)>);

fn announce(
    mut refusals: MessageReader<Refusal>,
    mut reports: MessageReader<Report>,
    farm: Res<Farm>,
    mut notices: MessageWriter<Notice>,
) {
    notices.write_batch(refusals.read().map(|&why| match why {
        Refusal::Missing(good, _) => Notice::new(good.picture(), why.to_string()),
        Refusal::Full { store, .. } => {
            Notice { remedy: Some(("Make room", Panel::Store(store))), ..Notice::warning(why) }
        }
        _ => Notice::warning(why),
    }));
    notices.write_batch(reports.read().filter_map(|report| match *report {
        Report::LevelUp(level) => Some(Notice {
            parade: unlocked_at(level),
            ..Notice::new(art::ICON_STAR, format!("Level {level}! New:"))
        }),
        Report::NewBreed(breed) => Some(Notice::new(
            format!("rabbit_{}_wander", breed.name),
            format!("{}! {}", breed.label, breed.about),
        )),
        Report::Pedlar(design) => Some(Notice::new(
            design.portrait(),
            format!("The pedlar has called. New in the shop: {}", design.label),
        )),
        Report::Upgraded(upgrade) => Some(Notice::new(upgrade.picture(), &upgrade.about)),
        Report::RaidWarned => {
            let night = Night::on(farm.clock().day());
            Some(Notice::new(night.picture(), format!("{}! {}", night.label, night.about)))
        }
        Report::StarLost(harm) => {
            let why = match harm {
                Harm::BarePlots => "bare plots count as eaten",
                Harm::CropsEaten => "crops eaten",
                Harm::PumpkinBites => "bites out of the pumpkin",
                Harm::Escapes => "too many got away",
            };
            Some(Notice::new(art::STAR_EMPTY, format!("Star lost: {why}")))
        }
        _ => None,
    }));
}

fn unlocked_at(level: u32) -> Vec<Picture> {
    let more_allowed = |design: &Id<Design>| {
        design.shop.as_ref().is_some_and(|offer| offer.allowed_at(level) > offer.allowed_at(level - 1))
    };
    let units = Id::<Design>::all().filter(more_allowed).map(|design| design.portrait());
    units
        .chain(Id::<Good>::all().filter(|good| good.level == level).map(|good| good.picture()))
        .map(Picture::from)
        .collect()
}

fn age_notices(mut notices: MessageReader<Notice>, mut showing: ResMut<Showing>, time: Res<Time<Real>>) {
    showing.0.retain_mut(|(_, seconds)| {
        // A slow frame, such as the first, must not use up the time for reading.
        *seconds -= time.delta_secs().min(1.0);
        *seconds > 0.0
    });
    for notice in notices.read() {
        showing.0.retain(|(shown, _)| shown != notice);
        let time_to_read = 2.5 + notice.text.len() as f32 * 0.05 + notice.parade.len() as f32 * 0.6;
        showing.0.push((notice.clone(), time_to_read + if notice.remedy.is_some() { 3.0 } else { 0.0 }));
    }
    let surplus = showing.0.len().saturating_sub(MOST_AT_ONCE);
    showing.0.drain(..surplus);
}

pub(super) fn show(
    mut contexts: EguiContexts,
    mut showing: ResMut<Showing>,
    (mut panel, farm): (ResMut<Panel>, Option<Res<Farm>>),
) -> Result {
    let context = contexts.ctx_mut()?;
    let is_crowded =
        is_short(context) || (is_narrow(context) && (room::has_card(context) || room::has_dialog(context)));
    // In a raid they lie beyond the road, where they hide no burrow.
    let side = if farm.is_some_and(|farm| farm.is_being_raided()) {
        Align2::CENTER_BOTTOM
    } else {
        Align2::CENTER_TOP
    };
    let older = showing.0.len().saturating_sub(if is_crowded { 1 } else { MOST_AT_ONCE });
    for (notice, seconds) in &mut showing.0[older..] {
        let remedy = notice.remedy.filter(|_| !room::has_dialog(context));
        room::notice(
            context,
            egui::Id::new((&notice.text, remedy.is_some())),
            side,
            remedy.is_some(),
            |ui| {
                ui.set_max_width(room::window(context).width().min(WIDTH));
                card().show(ui, |ui| {
                    row(ui, if remedy.is_some() { TARGET } else { 34.0 }, |ui| {
                        picture(ui, notice.picture, 32.0);
                        words(ui, &notice.text, if remedy.is_some() { 115.0 } else { 0.0 });
                        let side = (ui.available_width() / notice.parade.len() as f32 - 6.0).min(34.0);
                        notice.parade.iter().for_each(|&item| drop(picture(ui, item, side)));
                        if let Some((text, to)) = remedy
                            && ui.add(Button::text(text).inviting(true)).clicked()
                        {
                            (*panel, *seconds) = (to, 0.0);
                        }
                    });
                });
            },
        );
    }
    Ok(())
}
