//! What the player is playing with, and what is written on its keys and buttons.

use bevy::prelude::*;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Device {
    #[default]
    Mouse,
    Finger,
    Keyboard,
    Gamepad,
}

impl Device {
    /// Whether the game moves the pointer and draws it.
    pub fn is_steered(self) -> bool {
        matches!(self, Self::Keyboard | Self::Gamepad)
    }
}

/// Whose names the buttons of the latest gamepad go by.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq)]
pub enum PadMake {
    #[default]
    Xbox,
    PlayStation,
    Nintendo,
}

impl PadMake {
    /// A browser gives no vendor's number, but writes it in the name.
    pub fn of(vendor: Option<u16>, name: &str) -> Self {
        let is_by = |maker: u16| vendor == Some(maker) || name.contains(&format!("{maker:04x}"));
        match () {
            () if is_by(0x054c) || name.contains("DualS") || name.contains("DUALS") => Self::PlayStation,
            () if is_by(0x057e) || name.contains("Pro Controller") => Self::Nintendo,
            () => Self::Xbox,
        }
    }

    pub fn glyph(self, button: GamepadButton) -> String {
        use GamepadButton::*;
        let names = match button {
            South => ["A", "×", "B"],
            East => ["B", "○", "A"],
            West => ["X", "◻", "Y"],
            North => ["Y", "△", "X"],
            LeftTrigger => ["LB", "L1", "L"],
            RightTrigger => ["RB", "R1", "R"],
            LeftTrigger2 => ["LT", "L2", "ZL"],
            RightTrigger2 => ["RT", "R2", "ZR"],
            LeftThumb => ["LS", "L3", "LS"],
            RightThumb => ["RS", "R3", "RS"],
            Select => ["View", "Share", "−"],
            Start => ["Menu", "Options", "+"],
            other => return format!("{other:?}").replace("DPad", "Pad "),
        };
        names[self as usize].into()
    }
}

/// A key is known by the sign on it, and held as the key that has that sign on an American keyboard.
const SIGNS: &str = "abcdefghijklmnopqrstuvwxyz0123456789+-.,;/[]'`\\";
const KEYS: [KeyCode; SIGNS.len()] = {
    use KeyCode::*;
    [
        KeyA,
        KeyB,
        KeyC,
        KeyD,
        KeyE,
        KeyF,
        KeyG,
        KeyH,
        KeyI,
        KeyJ,
        KeyK,
        KeyL,
        KeyM,
        KeyN,
        KeyO,
        KeyP,
        KeyQ,
        KeyR,
        KeyS,
        KeyT,
        KeyU,
        KeyV,
        KeyW,
        KeyX,
        KeyY,
        KeyZ,
        Digit0,
        Digit1,
        Digit2,
        Digit3,
        Digit4,
        Digit5,
        Digit6,
        Digit7,
        Digit8,
        Digit9,
        Equal,
        Minus,
        Period,
        Comma,
        Semicolon,
        Slash,
        BracketLeft,
        BracketRight,
        Quote,
        Backquote,
        Backslash,
    ]
};

pub fn key_with(sign: char) -> Option<KeyCode> {
    SIGNS.find(if sign == '=' { '+' } else { sign.to_ascii_lowercase() }).map(|place| KEYS[place])
}

pub fn sign_on(key: KeyCode) -> Option<char> {
    SIGNS.chars().zip(KEYS).find(|&(_, other)| other == key).map(|(sign, _)| sign.to_ascii_uppercase())
}

pub fn name_of_key(key: KeyCode) -> String {
    let spelt = || format!("{key:?}").replace("Arrow", "").replace("Escape", "Esc").replace("Page", "Page ");
    sign_on(key).map_or_else(spelt, String::from)
}
