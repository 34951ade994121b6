//! Files and links that the player takes out or brings in.

use bevy::{
    prelude::*,
    tasks::{ConditionalSendFuture, IoTaskPool, Task, futures::check_ready},
};

use super::{MeadowRequest, MeadowSetup, Notice, OpenFarm, Panel, SavedFarms};
use crate::{
    art,
    sim::{farm::Farm, meadow::Scenario},
    storage::{exchange, save::Save, wall_clock},
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Files>();
}

/// Errands that are waiting for the player, or for the browser.
#[derive(Resource, Default)]
pub struct Files(Vec<Task<Done>>);

enum Done {
    Nothing,
    Say(Notice),
    Farm(Box<Save>),
    Scenario(Box<Scenario>),
}

impl Files {
    pub fn export_farm(&mut self, farm: &Farm) {
        let save = Save { saved_at: wall_clock(), farm: farm.snapshot() };
        self.write(format!("burrowfield-day-{}.json", farm.clock().day()), save.encode());
    }

    pub fn export_scenario(&mut self, scenario: &Scenario) {
        self.write("meadow.toml".into(), scenario.to_toml().into_bytes());
    }

    pub fn export_census(&mut self, csv: String) {
        self.write("crowd.csv".into(), csv.into_bytes());
    }

    pub fn import_farm(&mut self) {
        self.read(|bytes| Ok(Done::Farm(Box::new(Save::decode(bytes)?))));
    }

    pub fn import_scenario(&mut self) {
        self.read(|bytes| Ok(Done::Scenario(Box::new(Scenario::parse(bytes)?))));
    }

    /// Puts a link to the scenario in the address bar, and copies it.
    #[cfg(target_arch = "wasm32")]
    pub fn share_scenario(&mut self, scenario: &Scenario) {
        use crate::host;
        let query = super::link_to(scenario, "");
        host::show_query(&query);
        self.start(async move {
            Done::Say(match host::answer(|done| host::copy(&(host::address() + &query), done)).await {
                Some(true) => Notice::new(art::ICON_LINK, "The link is copied"),
                _ => Notice::warning("The browser would not copy the link. It is in the address bar."),
            })
        });
    }

    fn write(&mut self, name: String, bytes: Vec<u8>) {
        self.start(async move {
            Done::Say(match exchange::offer(&name, bytes).await {
                Ok(Some(place)) => Notice::new(art::ICON_SAVE, format!("Exported to {place}")),
                Ok(None) => Notice::new(art::ICON_SAVE, "Nothing was exported"),
                Err(why) => Notice::warning(format!("The file was not written: {why}")),
            })
        });
    }

    fn read(&mut self, parse: fn(&[u8]) -> Result<Done, Box<dyn std::error::Error>>) {
        self.start(async move {
            let picked = exchange::pick().await;
            let parsed = picked
                .map_err(Box::from)
                .and_then(|bytes| bytes.map_or(Ok(Done::Nothing), |bytes| parse(&bytes)));
            parsed.unwrap_or_else(|why| Done::Say(Notice::warning(format!("No file was opened: {why}"))))
        });
    }

    fn start(&mut self, errand: impl ConditionalSendFuture<Output = Done> + 'static) {
        self.0.push(IoTaskPool::get().spawn(errand));
    }
}

pub(super) fn finish_errands(
    mut files: ResMut<Files>,
    (mut farms, mut panel): (ResMut<SavedFarms>, ResMut<Panel>),
    mut notices: MessageWriter<Notice>,
    mut meadow: MessageWriter<MeadowRequest>,
) {
    files.0.retain_mut(|errand| {
        match check_ready(errand) {
            None => return true,
            Some(Done::Nothing) => {}
            Some(Done::Say(notice)) => drop(notices.write(notice)),
            Some(Done::Farm(save)) => farms.propose(OpenFarm::Adopt(save, None), &mut panel),
            Some(Done::Scenario(scenario)) => {
                meadow.write(MeadowRequest::Open(Box::new(MeadowSetup {
                    scenario: *scenario,
                    fitted_for: None,
                })));
            }
        }
        false
    });
}
