//! Keys for the common actions.

use bevy::prelude::*;
use bevy_egui::EguiContext;

use super::{Brush, Seed, Selection, Tool};
use crate::{
    game::{Frame, Pace, Screen, Settings},
    sim::{content::Store, farm::Farm, gallery::Gallery},
    ui::{Lens, Panel},
    view::Viewport,
};

/// For the controls card.
pub const CONTROLS: [(&str, &str); 16] = [
    ("Move the pointer", "Scare rabbits"),
    ("Swipe", "Harvest, sow, feed, collect"),
    ("Click or tap", "Open a unit's card"),
    ("Wheel, pinch, + and -", "Zoom"),
    ("Right drag, arrows", "Pan"),
    ("1 to 6", "Choose a seed; in the Meadow, a brush"),
    ("F", "Fertiliser"),
    ("E", "Arrange: move and sell"),
    ("S, O, B, A", "Shop, orders, barn, almanac"),
    ("L", "The lens"),
    ("P", "Pause"),
    (".", "One tick, while paused"),
    ("M", "Mute"),
    ("Space", "Gallery: take the next edge"),
    ("R", "Gallery: reset"),
    ("Esc", "Back, or the menu"),
];

const DIGITS: [KeyCode; 6] =
    [KeyCode::Digit1, KeyCode::Digit2, KeyCode::Digit3, KeyCode::Digit4, KeyCode::Digit5, KeyCode::Digit6];

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (
            go_back,
            use_common_keys.run_if(not(in_state(Screen::Title))),
            use_farm_keys.run_if(in_state(Screen::Farm)),
            use_gallery_keys.run_if(in_state(Screen::Gallery)),
        )
            .chain()
            .in_set(Frame::Control)
            .run_if(are_keys_for_the_game),
    );
}

/// Shortcuts belong to the browser or the desktop, and typing belongs to the panel that has the caret.
fn are_keys_for_the_game(keys: Res<ButtonInput<KeyCode>>, panels: Single<&EguiContext>) -> bool {
    use KeyCode::*;
    !keys.any_pressed([ControlLeft, ControlRight, AltLeft, AltRight, SuperLeft, SuperRight])
        && !EguiContext::clone(&panels).get_mut().text_edit_focused()
}

fn go_back(
    keys: Res<ButtonInput<KeyCode>>,
    screen: Res<State<Screen>>,
    (mut panel, mut tool, mut selection): (ResMut<Panel>, ResMut<Tool>, ResMut<Selection>),
) {
    if !keys.just_pressed(KeyCode::Escape) {
        return;
    }
    if *panel != Panel::None {
        *panel = Panel::None;
    } else if *tool != Tool::Hand {
        *tool = default();
    } else if selection.0.take().is_none() && *screen.get() != Screen::Title {
        *panel = Panel::Menu;
    }
}

fn use_common_keys(
    keys: Res<ButtonInput<KeyCode>>,
    (mut pace, mut lens, mut brush): (ResMut<Pace>, ResMut<Lens>, ResMut<Brush>),
    (mut settings, mut viewport): (ResMut<Settings>, ResMut<Viewport>),
) {
    let middle = viewport.window / 2.0;
    for key in keys.get_just_pressed() {
        match key {
            KeyCode::KeyL => lens.is_open = !lens.is_open,
            KeyCode::KeyP => pace.paused = !pace.paused,
            KeyCode::Period => pace.step = pace.paused,
            KeyCode::KeyM => settings.muted = !settings.muted,
            KeyCode::Equal | KeyCode::NumpadAdd => viewport.zoom_by(1.5, middle),
            KeyCode::Minus | KeyCode::NumpadSubtract => viewport.zoom_by(1.0 / 1.5, middle),
            KeyCode::Digit1 => *brush = Brush::Carrots,
            KeyCode::Digit2 => *brush = Brush::Rabbits,
            _ => {}
        }
    }
}

fn use_farm_keys(
    keys: Res<ButtonInput<KeyCode>>,
    farm: Res<Farm>,
    (mut tool, mut seed, mut panel): (ResMut<Tool>, ResMut<Seed>, ResMut<Panel>),
) {
    for (_, chosen) in
        DIGITS.into_iter().zip(farm.estate().seeds()).filter(|&(key, _)| keys.just_pressed(key))
    {
        (*tool, *seed) = (Tool::Hand, Seed(chosen));
    }
    let tools = [(KeyCode::KeyF, Tool::Fertiliser), (KeyCode::KeyE, Tool::Arrange)];
    for (_, chosen) in tools.into_iter().filter(|&(key, _)| keys.just_pressed(key)) {
        *tool = chosen;
    }
    let panels = [
        (KeyCode::KeyS, Panel::Shop),
        (KeyCode::KeyO, Panel::Orders),
        (KeyCode::KeyB, Panel::Store(Store::Barn)),
        (KeyCode::KeyA, Panel::Almanac),
    ];
    for (_, chosen) in panels.into_iter().filter(|(key, _)| keys.just_pressed(*key)) {
        *panel = if *panel == chosen { Panel::None } else { chosen };
    }
}

fn use_gallery_keys(
    keys: Res<ButtonInput<KeyCode>>,
    selection: Res<Selection>,
    mut gallery: ResMut<Gallery>,
    mut farm: ResMut<Farm>,
) {
    let Some(exhibit) = selection.on_farm() else { return };
    if keys.just_released(KeyCode::Space) {
        gallery.step(&mut farm, exhibit);
    }
    if keys.just_pressed(KeyCode::KeyR) {
        gallery.reset(&mut farm, exhibit);
    }
}
