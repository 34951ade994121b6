//! What the farm has to say: why not, what is new, what is coming.

use bevy::prelude::*;

use super::{notices::age_notices, widgets::grouped};
use crate::{
    art::{self, Picture},
    play::{Cue, Frame, Notice, Panel, for_each_screen},
    sim::{
        base::{Harm, Looks, Refusal, Report},
        content::{Design, Good, Id, Night, Season, yard},
        farm::Farm,
    },
};

pub(super) fn plugin(app: &mut App) {
    let speak = (announce, announce_levels).chain().run_if(resource_exists::<Farm>);
    app.add_plugins(for_each_screen::<NewLevels>).add_systems(
        Update,
        speak.after(super::farm::goal::follow_goal).before(age_notices).in_set(Frame::React),
    );
}

fn announce(
    mut refusals: MessageReader<Refusal>,
    mut reports: MessageReader<Report>,
    farm: Res<Farm>,
    mut notices: MessageWriter<Notice>,
) {
    notices.write_batch(refusals.read().map(|&why| match why {
        Refusal::Missing(good, _) => Notice::new(good.picture(), why.to_string()),
        Refusal::Full { store, .. } => Notice::warning(why).leading_to("Make room", Panel::Store(store)),
        _ => Notice::warning(why),
    }));
    notices.write_batch(reports.read().filter_map(|report| match *report {
        Report::NewCoat(coat) => {
            let looks = Looks { coat: Some(coat), ..default() };
            Some(Notice::new(
                looks.portrait(),
                format!("{}! Tame it, and it is worth {} at the fair.", looks.label(), grouped(coat.points)),
            ))
        }
        Report::MovedIn(ref somebody) => {
            let text = format!("{} is tame, and has moved into the yard.", somebody.name);
            Some(Notice::new(somebody.looks.portrait(), text).leading_to("Visit", Panel::Yard))
        }
        Report::Asked(request) => {
            let text = format!("{} has something to ask you.", request.from.label);
            Some(Notice::new(request.from.face(), text).leading_to("Listen", Panel::Neighbours))
        }
        Report::Granted(request) if farm.estate().gifts.contains(&request.from) => {
            let giver = request.from;
            Some(Notice::new(giver.gift_picture(), format!("{}! {}", giver.gift, giver.gift_about)))
        }
        Report::Built { project, is_finished: true, .. } => {
            Some(Notice::new(project.portrait(), format!("{}! {}", project.label, project.about)))
        }
        Report::Dawn => {
            let (day, season) = (farm.clock().day(), farm.clock().season());
            let is_new = season != Season::on(day - 1) && farm.fair().verdict.is_none();
            is_new.then(|| Notice::new(season.icon(), format!("{}! {}", season.label, season.about)))
        }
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

/// Levels that have been reached, and not yet had their card.
#[derive(Resource, Default)]
struct NewLevels(Vec<u32>);

/// The card waits until the player has eyes for it.
fn announce_levels(
    mut reports: MessageReader<Report>,
    farm: Res<Farm>,
    mut levels: ResMut<NewLevels>,
    (mut notices, mut cues): (MessageWriter<Notice>, MessageWriter<Cue>),
) {
    levels.0.extend(
        reports
            .read()
            .filter_map(|report| if let Report::LevelUp(level) = report { Some(level) } else { None }),
    );
    let is_busy =
        farm.raid_state().raid.is_some() || farm.raid_state().summary.is_some() || farm.clock().held;
    if !is_busy && !levels.0.is_empty() {
        cues.write(Cue("level_up"));
        notices.write_batch(levels.0.drain(..).map(|level| Notice {
            parade: unlocked_at(level),
            ..Notice::new(art::ICON_STAR, format!("Level {level}!"))
        }));
    }
}

fn unlocked_at(level: u32) -> Vec<(Picture, String)> {
    let units = Id::<Design>::all().filter_map(|design| {
        let has_more =
            design.shop.as_ref().is_some_and(|offer| offer.allowed_at(level) > offer.allowed_at(level - 1));
        let name = match design.level() == level {
            true if design.project.is_some() => format!("Project: {}", design.label.to_lowercase()),
            true => design.label.clone(),
            false => has_more.then(|| format!("More: {}", design.label.to_lowercase()))?,
        };
        Some((design.portrait().into(), name))
    });
    let goods = Id::<Good>::all()
        .filter(|good| good.level == level)
        .map(|good| (good.picture().into(), good.label.clone()));
    let job =
        yard().helpers.levels.contains(&level).then(|| (art::ICON_HELPER, "A job for a tame rabbit".into()));
    units.chain(goods).chain(job).collect()
}
