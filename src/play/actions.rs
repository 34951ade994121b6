//! What a key or a gamepad's button can ask for, and which of them does.

use std::collections::BTreeMap;

use bevy::prelude::*;
use leafwing_input_manager::Actionlike;
use serde::{Deserialize, Serialize};

#[derive(
    Actionlike, Reflect, Serialize, Deserialize, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash,
)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    #[actionlike(DualAxis)]
    #[serde(skip)]
    Steer,
    #[actionlike(DualAxis)]
    #[serde(skip)]
    Pan,
    Up,
    Down,
    Left,
    Right,
    Press,
    Back,
    Menu,
    NextButton,
    ScrollUp,
    ScrollDown,
    ZoomIn,
    ZoomOut,
    Slot1,
    Slot2,
    Slot3,
    Slot4,
    Slot5,
    Slot6,
    Again,
    Pause,
    Lens,
    Mute,
    Fertiliser,
    Arrange,
    Shop,
    Orders,
    Barn,
    Almanac,
    Calendar,
    Standings,
    Yard,
    Tick,
    NextTransition,
    NextEdge,
}

/// An action's name, and its usual key and button.
type Row = (Action, &'static str, Option<KeyCode>, Option<GamepadButton>);

const USUAL: [Row; 34] = {
    use {Action::*, GamepadButton as Pad, KeyCode as Key};
    [
        (Up, "Up", Some(Key::ArrowUp), Some(Pad::DPadUp)),
        (Down, "Down", Some(Key::ArrowDown), Some(Pad::DPadDown)),
        (Left, "Left", Some(Key::ArrowLeft), Some(Pad::DPadLeft)),
        (Right, "Right", Some(Key::ArrowRight), Some(Pad::DPadRight)),
        (Press, "Press", Some(Key::Enter), Some(Pad::South)),
        (Back, "Back", Some(Key::Escape), Some(Pad::East)),
        (Menu, "The menu", None, Some(Pad::Start)),
        (NextButton, "Next button", Some(Key::Tab), None),
        (ScrollUp, "Scroll up", Some(Key::PageUp), None),
        (ScrollDown, "Scroll down", Some(Key::PageDown), None),
        (ZoomIn, "Zoom in", Some(Key::Equal), Some(Pad::RightTrigger2)),
        (ZoomOut, "Zoom out", Some(Key::Minus), Some(Pad::LeftTrigger2)),
        (Slot1, "Seed, tool or brush 1", Some(Key::Digit1), Some(Pad::West)),
        (Slot2, "Seed, tool or brush 2", Some(Key::Digit2), Some(Pad::North)),
        (Slot3, "Seed or tool 3", Some(Key::Digit3), Some(Pad::RightTrigger)),
        (Slot4, "Seed 4", Some(Key::Digit4), None),
        (Slot5, "Seed 5", Some(Key::Digit5), None),
        (Slot6, "Seed 6", Some(Key::Digit6), None),
        (Again, "A trial or an exhibit again", Some(Key::KeyR), Some(Pad::LeftTrigger)),
        (Pause, "Pause", Some(Key::KeyP), Some(Pad::Select)),
        (Lens, "The lens", Some(Key::KeyL), Some(Pad::RightThumb)),
        (Mute, "Mute", Some(Key::KeyM), None),
        (Fertiliser, "Fertiliser", Some(Key::KeyF), None),
        (Arrange, "Arrange", Some(Key::KeyE), None),
        (Shop, "Shop", Some(Key::KeyS), Some(Pad::LeftThumb)),
        (Orders, "Orders", Some(Key::KeyO), None),
        (Barn, "Barn", Some(Key::KeyB), None),
        (Almanac, "Almanac", Some(Key::KeyA), None),
        (Calendar, "Calendar", Some(Key::KeyC), None),
        (Standings, "The county fair", Some(Key::KeyT), None),
        (Yard, "Your rabbits", Some(Key::KeyY), None),
        (Tick, "One tick, while paused", Some(Key::Period), None),
        (NextTransition, "Run to the next transition", Some(Key::KeyN), None),
        (NextEdge, "Gallery: the next edge", Some(Key::Space), None),
    ]
};

impl Action {
    pub const SLOTS: [Self; 6] =
        [Self::Slot1, Self::Slot2, Self::Slot3, Self::Slot4, Self::Slot5, Self::Slot6];
    /// Without any one of these, a player could not get back to the list to mend it.
    const NEEDED: [Self; 6] = [Self::Up, Self::Down, Self::Left, Self::Right, Self::Press, Self::Back];

    /// Each one that a key or a button can be given to, with its name.
    pub fn all() -> impl Iterator<Item = (Self, &'static str)> {
        USUAL.iter().map(|&(action, name, ..)| (action, name))
    }

    /// Counted from 0.
    pub fn slot(self) -> Option<usize> {
        Self::SLOTS.iter().position(|&slot| slot == self)
    }
}

/// A key, or a gamepad's button.
pub trait Control: Copy + PartialEq + std::fmt::Debug {
    fn usual(row: &Row) -> Option<Self>;
}

impl Control for KeyCode {
    fn usual(row: &Row) -> Option<Self> {
        row.2
    }
}

impl Control for GamepadButton {
    fn usual(row: &Row) -> Option<Self> {
        row.3
    }
}

/// Only what differs from the usual is held, so that a later release can add actions.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "BTreeMap<Action, Option<C>>")]
pub struct Bindings<C: Control>(BTreeMap<Action, Option<C>>);

impl<C: Control> Default for Bindings<C> {
    fn default() -> Self {
        Self(BTreeMap::new())
    }
}

#[derive(Debug, PartialEq, thiserror::Error)]
#[error("{0:?} needs that one. Give {0:?} another first.")]
pub struct Needed(Action);

impl<C: Control> TryFrom<BTreeMap<Action, Option<C>>> for Bindings<C> {
    type Error = String;

    fn try_from(chosen: BTreeMap<Action, Option<C>>) -> Result<Self, String> {
        let bindings = Self(chosen);
        let is_shared =
            |&control: &C| bindings.0.values().filter(|&&other| other == Some(control)).count() > 1;
        if let Some(control) = bindings.0.values().flatten().copied().find(is_shared) {
            return Err(format!("{control:?} is given to two actions"));
        }
        match Action::NEEDED.into_iter().find(|&action| bindings.of(action).is_none()) {
            Some(action) => Err(format!("{action:?} is left with nothing")),
            None => Ok(bindings),
        }
    }
}

impl<C: Control> Bindings<C> {
    /// A choice comes before whatever usually has that control.
    pub fn of(&self, action: Action) -> Option<C> {
        let is_free = |&control: &C| !self.0.values().any(|&chosen| chosen == Some(control));
        self.0.get(&action).copied().unwrap_or_else(|| Self::usual(action).filter(is_free))
    }

    fn usual(action: Action) -> Option<C> {
        USUAL.iter().find(|row| row.0 == action).and_then(C::usual)
    }

    pub fn all(&self) -> impl Iterator<Item = (Action, C)> {
        Action::all().filter_map(|(action, _)| Some((action, self.of(action)?)))
    }

    /// If another action has this control, the two change places.
    pub fn bind(&mut self, action: Action, control: C) -> Result<(), Needed> {
        let (before, other) = (self.of(action), self.all().find(|&(_, taken)| taken == control));
        if let Some((other, _)) = other {
            if before.is_none() && Action::NEEDED.contains(&other) {
                return Err(Needed(other));
            }
            self.0.insert(other, before);
        }
        self.0.insert(action, Some(control));
        self.0.retain(|&action, chosen| *chosen != Self::usual(action));
        Ok(())
    }
}

/// The action that is waiting to be given the next key, or the next button.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq)]
pub enum Rebinding {
    #[default]
    None,
    Key(Action),
    Button(Action),
}
