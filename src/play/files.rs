//! Files and links that the player takes out or brings in.

use bevy::{
    prelude::*,
    tasks::{ConditionalSendFuture, IoTaskPool, Task, futures::check_ready},
};

use super::{Cabinet, MeadowRequest, MeadowSetup, Notice, OpenFarm, Panel, SavedFarms, TrialRequest};
use crate::{
    art,
    sim::{farm::Farm, meadow::Scenario, trial::Link},
    storage::{
        Medals, exchange,
        save::{Save, format_of},
        wall_clock,
    },
};

const KEPT_THE_BETTER: &str = "The medals are imported. Each trial keeps the better one.";

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Files>();
}

/// Errands that are waiting for the player, or for the browser.
#[derive(Resource, Default)]
pub struct Files(Vec<Task<Done>>);

enum Done {
    Nothing,
    Say(Notice),
    /// A farm, medals, or both.
    Import(Option<Box<Save>>, Result<Option<Medals>, String>),
    Trial(Link),
    Scenario(Box<Scenario>),
}

impl Files {
    pub fn export_farm(&mut self, farm: &Farm, medals: &Medals) {
        let save = Save { saved_at: wall_clock(), farm: farm.snapshot() };
        self.write(
            format!("burrowfield-day-{}.json", farm.clock().day()),
            medals.encode(Some(&save.encode())),
        );
    }

    pub fn export_medals(&mut self, medals: &Medals) {
        self.write("burrowfield-medals.json".into(), medals.encode(None));
    }

    pub fn export_scenario(&mut self, scenario: &Scenario) {
        self.write("meadow.toml".into(), scenario.to_toml().into_bytes());
    }

    pub fn export_census(&mut self, csv: String) {
        self.write("crowd.csv".into(), csv.into_bytes());
    }

    pub fn import_farm(&mut self) {
        self.read(|bytes| match (Save::decode(bytes), Medals::decode(bytes)) {
            (Ok(save), medals) => Ok(Done::Import(Some(Box::new(save)), medals)),
            (Err(_), medals @ Ok(Some(_))) if format_of(bytes).is_err() => Ok(Done::Import(None, medals)),
            (Err(why), _) => Err(why.into()),
        });
    }

    /// From a file of medals or an exported farm, whose farm is left alone.
    pub fn import_medals(&mut self) {
        self.read(|bytes| {
            Ok(Done::Import(None, Ok(Some(Medals::decode(bytes)?.ok_or("it holds no medals")?))))
        });
    }

    pub fn import_trial(&mut self) {
        self.read(|bytes| Link::open(bytes).map(Done::Trial));
    }

    pub fn import_scenario(&mut self) {
        self.read(|bytes| Ok(Done::Scenario(Box::new(Scenario::parse(bytes)?))));
    }

    /// The desktop does not know the site's address, so there it is a file that any copy of the game opens.
    pub fn share_trial(&mut self, link: &Link) {
        #[cfg(target_arch = "wasm32")]
        self.share(link.query());
        #[cfg(not(target_arch = "wasm32"))]
        self.write(
            format!("{}.run", link.course.name.unwrap_or("trial")),
            (link.query() + "\n").into_bytes(),
        );
    }

    /// Puts a link in the address bar, and copies it.
    #[cfg(target_arch = "wasm32")]
    pub fn share(&mut self, query: String) {
        use crate::host;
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
    (mut farms, mut panel, mut cabinet): (ResMut<SavedFarms>, ResMut<Panel>, ResMut<Cabinet>),
    mut notices: MessageWriter<Notice>,
    (mut meadow, mut trials): (MessageWriter<MeadowRequest>, MessageWriter<TrialRequest>),
) {
    files.0.retain_mut(|errand| {
        match check_ready(errand) {
            None => return true,
            Some(Done::Nothing) => {}
            Some(Done::Say(notice)) => drop(notices.write(notice)),
            Some(Done::Import(save, medals)) => {
                notices.write_batch(match medals.map(|medals| medals.filter(|medals| medals.count() > 0)) {
                    Ok(None) => save.is_none().then(|| Notice::warning("That file holds no medals.")),
                    Ok(Some(medals)) => {
                        cabinet.add(medals).or(Some(Notice::new(art::MEDAL_GOLD, KEPT_THE_BETTER)))
                    }
                    Err(why) => Some(Notice::warning(format!("No medals were imported: {why}"))),
                });
                save.into_iter().for_each(|save| farms.propose(OpenFarm::Adopt(save, None), &mut panel));
            }
            Some(Done::Trial(link)) => drop(trials.write(TrialRequest::Open(link))),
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
