//! Files that the player takes out or brings in, and asking before one farm replaces another.

use bevy::{
    prelude::*,
    tasks::{IoTaskPool, Task, futures::check_ready},
};

use super::{Panel, Pass, toasts::Toast, widgets::*};
use crate::{
    game::{AskMeadow, Gate, Knock, MeadowSetup},
    sim::{farm::Farm, meadow::Scenario},
    storage::{exchange, save::Save, wall_clock},
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Files>().add_systems(Update, finish_errand);
    app.add_systems(
        EguiPrimaryContextPass,
        (
            show_previous_farms.in_set(Pass::Dialogs).run_if(resource_equals(Panel::PreviousFarms)),
            confirm_replacement.after(Pass::Dialogs),
        ),
    );
    // The question takes the place of whichever panel led to it.
    app.configure_sets(
        EguiPrimaryContextPass,
        Pass::Dialogs.run_if(|files: Res<Files>| files.unconfirmed.is_none()),
    );
}

#[derive(Resource, Default)]
pub struct Files {
    errand: Option<Task<Option<Result<Done, String>>>>,
    unconfirmed: Option<Knock>,
}

enum Done {
    Written,
    Farm(Box<Save>),
    Scenario(Box<Scenario>),
}

impl Files {
    pub fn ask_before(&mut self, replacement: Knock) {
        self.unconfirmed = Some(replacement);
    }

    pub fn export_farm(&mut self, farm: &Farm) {
        let save = Save { saved_at: wall_clock(), farm: farm.snapshot() };
        self.write(format!("burrowfield-day-{}.json", farm.clock().day()), save.encode());
    }

    pub fn export_scenario(&mut self, scenario: &Scenario) {
        self.write("meadow.toml".into(), scenario.to_toml().into_bytes());
    }

    pub fn import_farm(&mut self) {
        self.read(|bytes| {
            Save::decode(bytes).map(|save| Done::Farm(Box::new(save))).map_err(|why| why.to_string())
        });
    }

    pub fn import_scenario(&mut self) {
        self.read(|bytes| {
            Scenario::parse(bytes)
                .map(|scenario| Done::Scenario(Box::new(scenario)))
                .map_err(|why| why.to_string())
        });
    }

    fn write(&mut self, name: String, bytes: Vec<u8>) {
        self.errand = Some(IoTaskPool::get().spawn(async move {
            let written = exchange::offer(&name, bytes).await?;
            Some(written.map(|()| Done::Written).map_err(|why| format!("The file was not written: {why}")))
        }));
    }

    fn read(&mut self, parse: fn(&[u8]) -> Result<Done, String>) {
        self.errand = Some(IoTaskPool::get().spawn(async move {
            let parsed =
                exchange::pick().await?.map_err(|why| why.to_string()).and_then(|bytes| parse(&bytes));
            Some(parsed.map_err(|why| format!("That file cannot be opened: {why}")))
        }));
    }
}

fn finish_errand(
    mut files: ResMut<Files>,
    mut toasts: MessageWriter<Toast>,
    mut meadow: MessageWriter<AskMeadow>,
) {
    let Some(outcome) = files.errand.as_mut().and_then(check_ready) else { return };
    files.errand = None;
    match outcome {
        None => {}
        Some(Ok(Done::Farm(save))) => files.ask_before(Knock::Adopt(save)),
        Some(Ok(Done::Scenario(scenario))) => {
            meadow.write(AskMeadow::Open(Box::new(MeadowSetup { scenario: *scenario, fitted_for: None })));
        }
        Some(Ok(Done::Written)) => {
            toasts.write(Toast::new("icon_save", "Exported"));
        }
        Some(Err(why)) => {
            toasts.write(Toast::new("icon_warning", why));
        }
    }
}

fn show_previous_farms(
    mut contexts: EguiContexts,
    mut files: ResMut<Files>,
    gate: Res<Gate>,
    mut panel: ResMut<Panel>,
) -> Result {
    let closed = Dialog::new("icon_reset", "Previous farms", 360.0).show(contexts.ctx_mut()?, |ui| {
        for save in &gate.previous {
            let (estate, day) = (&save.farm.estate, save.farm.clock.day());
            let text = format!("Level {}, day {day}, {} coins", estate.level, grouped(estate.coins()));
            if ui.add(Push::new("icon_barn", &text).at_least(ui.available_width(), TARGET)).clicked() {
                files.ask_before(Knock::Adopt(Box::new(save.clone())));
            }
        }
    });
    if closed {
        *panel = Panel::None;
    }
    Ok(())
}

fn confirm_replacement(
    mut contexts: EguiContexts,
    mut files: ResMut<Files>,
    gate: Res<Gate>,
    mut panel: ResMut<Panel>,
    mut knocks: MessageWriter<Knock>,
) -> Result {
    let Some(knock) = &files.unconfirmed else { return Ok(()) };
    let (title, answer) = match knock {
        Knock::Adopt(save) => {
            ("Change farms?", format!("Open level {}, day {}", save.farm.estate.level, save.farm.clock.day()))
        }
        _ => ("Start a new farm?", "Start afresh".into()),
    };
    let (mut agreed, mut declined) = (!gate.has_farm, false);
    declined |= Dialog::new("icon_barn", title, 360.0).show(contexts.ctx_mut()?, |ui| {
        ui.label("The farm that you have now is kept. Previous farms, in the menu, brings it back.");
        ui.horizontal(|ui| {
            agreed |= ui.add(Push::text(&answer).inviting(true)).clicked();
            declined = ui.add(Push::text("Cancel")).clicked();
        });
    });
    if agreed {
        knocks.write(knock.clone());
        *panel = Panel::None;
    }
    files.unconfirmed.take_if(|_| agreed || declined);
    Ok(())
}
