//! The card that explains the device in use, and gives actions other keys and buttons.

use bevy::prelude::*;

use super::widgets::*;
use crate::{
    art,
    play::{Action, Bindings, Control, Device, PadMake, Panel, Rebinding, Settings, name_of_key},
};

pub(super) fn show(
    mut contexts: EguiContexts,
    make: Res<PadMake>,
    (mut panel, mut settings, mut rebinding): (ResMut<Panel>, ResMut<Settings>, ResMut<Rebinding>),
) -> Result {
    let closed = Dialog::new(art::ICON_HAND, "Controls", 520.0).show(contexts.ctx_mut()?, |ui| {
        match tabs(
            ui,
            "controls",
            &[(art::ICON_HAND, "Help"), (art::ICON_KEYS, "Keys"), (art::ICON_GAMEPAD, "Pad")],
        ) {
            0 => show_help(ui, settings.swap_sticks),
            1 if show_bindings(ui, &settings.keys, name_of_key, Rebinding::Key, &mut rebinding) => {
                settings.keys = default()
            }
            2 if show_bindings(
                ui,
                &settings.buttons,
                |button| make.glyph(button),
                Rebinding::Button,
                &mut rebinding,
            ) =>
            {
                settings.buttons = default()
            }
            _ => {}
        }
    });
    if closed {
        *panel = Panel::None;
    }
    Ok(())
}

fn show_help(ui: &mut Ui, swap_sticks: bool) {
    use Action::*;
    let context = ui.ctx().clone();
    let keys = |actions: &[Action]| {
        actions.iter().filter_map(|&action| key_for(&context, action)).collect::<Vec<_>>().join(", ")
    };
    let (ways, zoom, held) = (
        keys(&[Up, Down, Left, Right]),
        keys(&[ZoomIn, ZoomOut]),
        format!("Hold {} and move", keys(&[Press])),
    );
    let [steer, pan] =
        if swap_sticks { ["Right stick", "Left stick"] } else { ["Left stick", "Right stick"] };
    let controls: [String; 8] = match prompts::device(&context) {
        Device::Finger => [
            "Drag; in a raid the circle rides above your finger",
            "Swipe",
            "Tap",
            "Pinch",
            "Drag from bare grass, or with two fingers",
            "",
            "",
            "",
        ]
        .map(Into::into),
        Device::Mouse => {
            ["Move the mouse", "Drag", "Click", "Wheel or pinch", "Right drag", "", "", ""].map(Into::into)
        }
        Device::Keyboard => [
            ways,
            held.clone(),
            keys(&[Press]),
            zoom,
            "Move to the edge".into(),
            held,
            keys(&[NextButton]),
            keys(&[ScrollUp, ScrollDown]),
        ],
        Device::Gamepad => {
            [steer.into(), held.clone(), keys(&[Press]), zoom, pan.into(), held, ways, pan.into()]
        }
    };
    let effects = [
        "Scare rabbits",
        "Harvest, sow, feed, collect, repeat a job",
        "Open a unit's card",
        "Zoom",
        "Pan",
        "Herd at a rabbit's pace",
        "Go to a button",
        "Scroll a card",
    ];
    let shortcuts = [
        (keys(&Action::SLOTS), "Choose a seed; while herding, use a tool"),
        (keys(&[Again]), "Start a trial again"),
        (keys(&[Back]), "Back, or the menu"),
    ];
    ui.spacing_mut().item_spacing.y = 3.0;
    for (control, effect) in
        controls.into_iter().zip(effects).chain(shortcuts).filter(|(control, _)| !control.is_empty())
    {
        if is_tight(&context) {
            ui.label(RichText::new(effect).weak());
            ui.label(control);
        } else {
            ui.columns_const(|[left, right]| {
                left.vertical(|ui| ui.label(RichText::new(effect).weak()));
                right.vertical(|ui| ui.label(control));
            });
        }
    }
}

/// Returns whether the usual ones were asked for.
fn show_bindings<C: Control>(
    ui: &mut Ui,
    bindings: &Bindings<C>,
    name_of: impl Fn(C) -> String,
    asking_for: fn(Action) -> Rebinding,
    rebinding: &mut Rebinding,
) -> bool {
    for (action, name) in Action::all() {
        let is_waiting = *rebinding == asking_for(action);
        let text = if is_waiting {
            "Press one…".into()
        } else {
            bindings.of(action).map_or("None".into(), &name_of)
        };
        list_item(
            ui,
            0.0,
            |ui| drop(ui.label(name)),
            |ui| {
                if is_first_click(&ui.add(Button::text(&text).chosen(is_waiting).at_least(120.0, TARGET))) {
                    *rebinding = if is_waiting { Rebinding::None } else { asking_for(action) };
                }
            },
        );
    }
    ui.add(Button::new(art::ICON_RESET, "Back to the usual").filling(ui)).clicked()
}
