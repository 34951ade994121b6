//! The farm's own rabbits: choosing a favourite, and giving the tame ones jobs.

use std::collections::BTreeSet;

use super::PanelActions;
use crate::{
    art::{self, Picture},
    play::Panel,
    sim::{
        content::{Good, Id, yard},
        fair::points_as_favourite,
        farm::{Farm, FarmCommand},
        helper::{Chore, Helper, yard::most_helpers},
        units::{UnitRef, kinds::Plant, roles::Bunny},
    },
    ui::widgets::*,
};

/// What is unfolded under one rabbit's line.
#[derive(Clone, Copy, PartialEq)]
enum Asking {
    Job { crop: Option<Id<Good>> },
    Goodbye,
}

pub(super) fn show(context: &egui::Context, farm: &Farm, actions: &mut PanelActions) -> bool {
    let (memory, mut helpers) = (egui::Id::new("asking"), farm.helpers());
    // It is forgotten once the panel has been away, however that was closed.
    let pass = context.cumulative_pass_nr();
    let asked: Option<(u64, Option<(u32, Asking)>)> = context.data(|data| data.get_temp(memory));
    let mut asking = asked.filter(|&(then, _)| then + 1 == pass).and_then(|(_, asking)| asking);
    let closed = Dialog::new(art::ICON_YARD, "Your rabbits", 640.0).show(context, |ui| {
        let (busy, most) = (with_a_job(&helpers), most_helpers(farm.estate()));
        let next = yard().helpers.levels.iter().find(|&&level| level > farm.estate().level);
        let jobs = match next {
            Some(level) if most == 0 => format!("They can take jobs from level {level}."),
            Some(level) => format!("{busy} of {most} have a job. One more can at level {level}."),
            None => format!("{busy} of {most} have a job."),
        };
        ui.label(match () {
            () if helpers.is_empty() => {
                "After three meals, a penned rabbit is tame and moves into the yard.".into()
            }
            () => format!("{jobs} The heart marks your favourite, for the fair."),
        });
        helpers.sort_by_key(|helper| std::cmp::Reverse(helper.somebody.looks.coat));
        for helper in helpers {
            section(ui, SAND, |ui| show_helper(ui, farm, helper, &mut asking, actions));
        }
        for (found, Bunny(somebody)) in farm.units().filter_map(|found| Some((found, found.get()?))) {
            let meals = found.unit.design.lifespan().unwrap_or(0);
            let about =
                format!("{} · penned · {} of {meals} meals", somebody.looks.label(), found.unit.harvests);
            entry(ui, somebody.looks.portrait(), &somebody.name, &about, |_| {});
        }
    });
    context.data_mut(|data| data.insert_temp(memory, (pass, asking)));
    closed
}

fn show_helper(
    ui: &mut Ui,
    farm: &Farm,
    helper: &Helper,
    asking: &mut Option<(u32, Asking)>,
    actions: &mut PanelActions,
) {
    let (id, somebody) = (helper.id, &helper.somebody);
    let about = format!(
        "{} · {} points as favourite",
        somebody.looks.label(),
        grouped(points_as_favourite(helper, farm.estate()))
    );
    let question = asking.filter(|&(asked, _)| asked == id).map(|(_, question)| question);
    both_ends(
        ui,
        480.0,
        |ui| captioned(ui, somebody.looks.portrait(), 44.0, &somebody.name, &about),
        |ui| {
            actions.offer(
                ui,
                Button::icon(art::HEART, "Favourite")
                    .chosen(helper.is_favourite)
                    .dimmed(!helper.is_favourite),
                FarmCommand::Favour(id),
            );
            let (icon, job) =
                helper.chore.map_or((art::ICON_HELPER, "Give a job".into()), |chore| describe(chore, farm));
            if is_first_click(&ui.add(Button::new(icon, &job).chosen(question.is_some()))) {
                *asking = question.is_none().then_some((id, Asking::Job { crop: None }));
            }
            let rehome = if is_narrow(ui.ctx()) {
                Button::icon(art::ICON_FRIEND, "Rehome")
            } else {
                Button::text("Rehome")
            };
            if !helper.is_favourite && ui.add(rehome).clicked() {
                *asking = Some((id, Asking::Goodbye));
            }
        },
    );
    match question {
        None => {}
        Some(Asking::Job { crop }) => show_jobs(ui, farm, helper, crop, asking, actions),
        Some(Asking::Goodbye) => {
            ui.label(format!("{} would go and live with a friend, for good.", somebody.name));
            beside(ui, |ui| {
                let has_gone = actions.offer(ui, Button::text("Say goodbye"), FarmCommand::Rehome(id));
                if has_gone || ui.add(Button::text("No, keep it").inviting(true).filling(ui)).clicked() {
                    *asking = None;
                }
            });
        }
    }
}

fn show_jobs(
    ui: &mut Ui,
    farm: &Farm,
    helper: &Helper,
    crop: Option<Id<Good>>,
    asking: &mut Option<(u32, Asking)>,
    actions: &mut PanelActions,
) {
    let mut chores: Vec<Chore> = Vec::new();
    for chore in farm.units().filter_map(|found| Chore::for_unit(found.unit)) {
        if !chores.iter().any(|other| other.overlaps(chore)) {
            chores.push(chore);
        }
    }
    chores.sort_by_key(|chore| if let Chore::Row { row, .. } = chore { *row } else { i32::MAX });
    ui.horizontal_wrapped(|ui| {
        ui.label(RichText::new("To sow on a row:").weak());
        if is_tight(ui.ctx()) {
            ui.end_row();
        }
        for seed in farm.estate().seeds() {
            if ui.add(Button::icon(seed.picture(), &seed.label).chosen(crop == Some(seed))).clicked() {
                *asking = Some((helper.id, Asking::Job { crop: Some(seed) }));
                if let Some(Chore::Row { row, .. }) = helper.chore {
                    let chore = Some(Chore::Row { row, crop: seed });
                    actions.requests.write(FarmCommand::Assign { helper: helper.id, chore });
                }
            }
        }
    });
    ui.horizontal_wrapped(|ui| {
        let with_the_crop = |chore| match (chore, crop) {
            (Chore::Row { row, .. }, Some(crop)) => Chore::Row { row, crop },
            _ => chore,
        };
        for chore in chores.into_iter().map(with_the_crop).map(Some).chain([None]) {
            let (icon, job) = chore.map_or((art::ICON_MOON, "Rest".into()), |chore| describe(chore, farm));
            let is_taken = chore.is_some_and(|chore| holder_of(chore, farm).is_some());
            if actions.offer(
                ui,
                Button::new(icon, &job).chosen(is_taken),
                FarmCommand::Assign { helper: helper.id, chore },
            ) {
                *asking = None;
            }
        }
    });
}

fn with_a_job(helpers: &[&Helper]) -> usize {
    helpers.iter().filter(|helper| helper.chore.is_some()).count()
}

fn holder_of(chore: Chore, farm: &Farm) -> Option<&Helper> {
    farm.helpers().into_iter().find(|helper| helper.chore.is_some_and(|own| own.overlaps(chore)))
}

fn describe(chore: Chore, farm: &Farm) -> (Picture, String) {
    match chore {
        Chore::Row { row, crop } => {
            let rows: BTreeSet<_> =
                farm.with::<Plant>().filter_map(|plot| plot.unit.tile()).map(|tile| tile.y).collect();
            (crop.picture().into(), format!("Row {}", rows.range(..row).count() + 1))
        }
        Chore::Unit(id) => {
            farm.unit(id).map_or((art::ICON_WARNING, "Out of work".into()), |UnitRef { unit, .. }| {
                (
                    unit.last_made.map_or(unit.design.portrait(), |good| good.picture()).into(),
                    unit.design.label.clone(),
                )
            })
        }
        Chore::Animals => (art::GOOD_EGG, "Animals".into()),
        Chore::Garden => (art::GOOD_APPLE, "Fruit and gifts".into()),
    }
}

/// On a unit's card: who looks after it, or a button to hand it over.
pub(super) fn show_helper_of(ui: &mut Ui, farm: &Farm, found: UnitRef, actions: &mut PanelActions) {
    let (Some(chore), helpers) = (Chore::for_unit(found.unit), farm.helpers()) else { return };
    let has_room = with_a_job(&helpers) < most_helpers(farm.estate());
    let idle = helpers.iter().find(|helper| helper.chore.is_none() && has_room);
    if let Some(holder) = holder_of(chore, farm) {
        if ui
            .add(Button::new(art::ICON_HELPER, &format!("{} helps here", holder.somebody.name)).chosen(true))
            .clicked()
        {
            (*actions.panel, actions.selection.0) = (Panel::Yard, None);
        }
    } else if let Some(idle) = idle {
        let text = format!("Let {} help", idle.somebody.name);
        actions.offer(
            ui,
            Button::new(art::ICON_HELPER, &text),
            FarmCommand::Assign { helper: idle.id, chore: Some(chore) },
        );
    }
}
