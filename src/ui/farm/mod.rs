//! The farm's panels.

mod almanac;
mod floaters;
mod goal;
mod hints;
mod hud;
mod news;
mod orders;
mod shop;
mod store;
mod toolbar;
mod unit_card;
mod unit_facts;

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{Panel, Pass, widgets::*};
use crate::{
    game::{Absence, Ask, Frame, Gate, Screen},
    input::{Seed, Selection, Tool},
    sim::farm::{Command, Farm},
};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(goal::plugin);
    app.add_systems(Update, hold_while_covered.in_set(Frame::Control).run_if(in_state(Screen::Farm)));
    app.add_systems(
        EguiPrimaryContextPass,
        (
            (floaters::show, hud::show, toolbar::show, goal::show, unit_card::show)
                .chain()
                .in_set(Pass::Screen),
            (show_panel, news::show).chain().in_set(Pass::Dialogs),
        )
            .run_if(in_state(Screen::Farm)),
    );
    app.add_systems(
        EguiPrimaryContextPass,
        unit_facts::show_tip.in_set(Pass::Screen).run_if(resource_exists::<Farm>),
    );
}

/// What a panel can do in answer to a click.
#[derive(SystemParam)]
struct Desk<'w> {
    asks: MessageWriter<'w, Ask>,
    panel: ResMut<'w, Panel>,
    tool: ResMut<'w, Tool>,
    seed: ResMut<'w, Seed>,
    selection: ResMut<'w, Selection>,
}

impl Desk<'_> {
    /// Adds a button that sends a command. The farm says why, if it cannot be done.
    fn offer(&mut self, ui: &mut Ui, button: Push, command: Command) -> bool {
        let clicked = ui.add(button).clicked();
        if clicked {
            self.asks.write(Ask(command));
        }
        clicked
    }

    fn pick_up(&mut self, tool: Tool) {
        (*self.tool, *self.panel, self.selection.0) = (tool, Panel::None, None);
    }
}

fn show_panel(mut contexts: EguiContexts, farm: Res<Farm>, mut desk: Desk) -> Result {
    let context = contexts.ctx_mut()?;
    let closed = match *desk.panel {
        Panel::Shop => shop::show(context, &farm, &mut desk),
        Panel::Orders => orders::show(context, &farm, &mut desk),
        Panel::Store(store) => store::show(context, &farm, &mut desk, store),
        Panel::Almanac => almanac::show(context, &farm),
        _ => false,
    };
    if closed {
        *desk.panel = Panel::None;
    }
    Ok(())
}

fn hold_while_covered(
    farm: Res<Farm>,
    panel: Res<Panel>,
    absence: Res<Absence>,
    gate: Res<Gate>,
    mut asks: MessageWriter<Ask>,
) {
    let is_covered =
        *panel != Panel::None || gate.trouble.is_some() || news::News::next(&farm, &absence).is_some();
    if is_covered != farm.clock().held {
        asks.write(Ask(Command::Hold(is_covered)));
    }
}

/// Lays widgets out from the right-hand end of a row.
fn from_the_right(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), contents);
}

/// A full-width line of a list, with its widgets centred on each other.
fn list_item(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    let size = points(ui.available_width(), TARGET + 8.0);
    // A long list is mostly scrolled out of view.
    if !ui.is_rect_visible(egui::Rect::from_min_size(ui.cursor().min, size)) {
        ui.allocate_space(size);
        return;
    }
    well().inner_margin(4).show(ui, |ui| {
        ui.set_width(ui.available_width());
        row(ui, TARGET, contents);
    });
}

/// A row of tabs. Returns the chosen one, which is remembered under `name`.
fn tabs(ui: &mut Ui, name: &str, tabs: &[(&str, &str)]) -> usize {
    let id = egui::Id::new(name);
    let mut chosen = ui.data(|data| data.get_temp(id)).unwrap_or(0);
    ui.horizontal_wrapped(|ui| {
        for (index, (picture, text)) in tabs.iter().enumerate() {
            if ui.add(Push::new(picture, text).chosen(index == chosen)).clicked() {
                chosen = index;
            }
        }
    });
    ui.data_mut(|data| data.insert_temp(id, chosen));
    chosen
}
