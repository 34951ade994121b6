//! Which screen the game opens on, from the command line or from a link.

use std::collections::BTreeMap;

use bevy::prelude::*;

use super::{Attempt, MeadowSetup, OpenFarm, Panel, Screen, TourRequest, trial::Arriving};
use crate::sim::{
    meadow::{MOST_THINGS, Scenario},
    toml_text::grouped,
    trial::{Link, LinkError},
};

#[derive(Debug, PartialEq)]
pub enum Launch {
    Title,
    Meadow(Box<MeadowSetup>),
    Tour,
    Farm,
    Trials,
    Trial(Link),
    TodaysTrial,
}

impl Launch {
    /// Reads parameters such as `meadow&rabbits=500&seed=7`. Those that it does not know are not for it.
    pub fn from_link(text: &str) -> Result<Self, String> {
        let parameters: BTreeMap<String, String> =
            serde_urlencoded::from_str(text).map_err(|error| error.to_string())?;
        if parameters.contains_key("farm") {
            let stray = ["meadow", "rabbits", "seed", "scenario", "trial"]
                .into_iter()
                .find(|&key| parameters.contains_key(key));
            return stray.map_or(Ok(Self::Farm), |key| Err(format!("`{key}` does not go with `farm`")));
        }
        if let Some(name) = parameters.get("trial") {
            return match Link::parse(text) {
                Err(LinkError::NoTrial) => Ok(Self::Trials),
                Err(LinkError::Unknown(_)) if name == "today" => Ok(Self::TodaysTrial),
                link => link.map(Self::Trial).map_err(|why| why.to_string()),
            };
        }
        if parameters.contains_key("tour") {
            return Ok(Self::Tour);
        }
        if !parameters.contains_key("meadow") {
            return Ok(Self::Title);
        }
        let rabbits = parameters
            .get("rabbits")
            .map(|text| parse_rabbits(text).map_err(|cause| format!("rabbits: {cause}")));
        let seed = parameters
            .get("seed")
            .map(|text| text.parse().map_err(|_| "seed: expected a whole number of 0 or more"));
        let scenario = parameters
            .get("scenario")
            .map(|text| Scenario::parse(text.as_bytes()).map_err(|cause| format!("scenario: {cause}")));
        Ok(Self::Meadow(Box::new(MeadowSetup::new(
            scenario.transpose()?,
            rabbits.transpose()?,
            seed.transpose()?,
        )?)))
    }

    pub(crate) fn start(self, app: &mut App) {
        match self {
            Self::Title => app.insert_state(Screen::Title),
            Self::Meadow(setup) => app.insert_resource(*setup).insert_state(Screen::Meadow),
            Self::Tour => app.insert_state(Screen::Meadow).add_systems(
                Startup,
                |mut requests: MessageWriter<TourRequest>| {
                    requests.write(TourRequest::GoTo(0));
                },
            ),
            Self::Trials => app
                .insert_state(Screen::Title)
                .add_systems(Startup, |mut panel: ResMut<Panel>| *panel = Panel::Trials),
            Self::Trial(link) => {
                app.insert_resource(Arriving(Some(Attempt::new(link)))).insert_state(Screen::Trial)
            }
            Self::TodaysTrial => {
                app.insert_resource(Arriving(Some(Attempt::today()))).insert_state(Screen::Trial)
            }
            // The farm opens from the title, which stays behind whatever has to be asked first.
            Self::Farm => app.insert_state(Screen::Title).add_systems(
                Startup,
                |mut openings: MessageWriter<OpenFarm>| {
                    openings.write(OpenFarm::Continue);
                },
            ),
        };
    }
}

/// The scenario goes in the fragment, which servers neither see nor limit.
pub fn link_to(scenario: &Scenario, address: &str) -> String {
    format!(
        "{address}?meadow#{}",
        serde_urlencoded::to_string([("scenario", scenario.to_toml())]).expect("plain text")
    )
}

pub fn parse_rabbits(text: &str) -> Result<u32, String> {
    let count = text.parse().ok().filter(|count| (1..=MOST_THINGS).contains(count));
    count.ok_or_else(|| {
        format!("expected a whole number from 1 to the limit of {} rabbits", grouped(MOST_THINGS))
    })
}
