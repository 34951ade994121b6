//! The card that lists the controls.

use bevy::prelude::*;

use super::widgets::*;
use crate::{art, play::Panel};

const CONTROLS: [(&str, &str); 19] = [
    ("Move the pointer", "Scare rabbits"),
    ("Swipe", "Harvest, sow, feed, collect, repeat a job"),
    ("Click or tap", "Open a unit's card"),
    ("Wheel, pinch, + and -", "Zoom"),
    ("Right drag, arrows", "Pan"),
    ("1 to 6", "Choose a seed; in the Meadow, a brush"),
    ("1 to 3 while herding", "Use a tool where the circle is"),
    ("F", "Fertiliser"),
    ("E", "Arrange: move and sell"),
    ("S, O, B, A, C", "Shop, orders, barn, almanac, calendar"),
    ("T, Y", "The fair's standings, your rabbits"),
    ("L", "The lens"),
    ("P", "Pause"),
    (".", "One tick, while paused"),
    ("N", "The lens: run to the next transition"),
    ("M", "Mute"),
    ("Space", "Gallery: take the next edge"),
    ("R", "A trial: again. Gallery: reset"),
    ("Esc", "Back, or the menu"),
];

pub(super) fn show(mut contexts: EguiContexts, mut panel: ResMut<Panel>) -> Result {
    let closed = Dialog::new(art::ICON_HAND, "Controls", 520.0).show(contexts.ctx_mut()?, |ui| {
        ui.spacing_mut().item_spacing.y = 3.0;
        for (control, effect) in CONTROLS {
            ui.horizontal_top(|ui| {
                let width = ui.available_width() * 0.4;
                ui.vertical(|ui| {
                    ui.set_width(width);
                    ui.label(control);
                });
                words(ui, RichText::new(effect).weak(), 0.0);
            });
        }
    });
    if closed {
        *panel = Panel::None;
    }
    Ok(())
}
