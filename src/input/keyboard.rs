//! Feeding the keyboard to the action library. Keys go by the sign on them, on any layout.
//!
//! The library looks once a frame, and would miss a quick press. Here each press has a frame of its own.

use std::collections::VecDeque;

use bevy::{
    input::keyboard::{Key, KeyboardInput},
    prelude::*,
    window::RequestRedraw,
};
use bevy_egui::EguiContexts;
use leafwing_input_manager::{buttonlike::ButtonValue, prelude::updating::CentralInputStore};

use crate::play::{key_with, sign_on};

#[derive(Resource, Default)]
pub(super) struct Keyboard {
    /// Each key's place, and its meaning if it is going down.
    waiting: VecDeque<(KeyCode, Option<KeyCode>)>,
    /// By place, because Shift can change a key's sign before it is let go.
    held: Vec<(KeyCode, KeyCode)>,
    pub just_pressed: Option<KeyCode>,
}

impl Keyboard {
    pub fn is_idle(&self) -> bool {
        self.held.is_empty()
    }
}

pub(super) fn feed(
    mut keys: MessageReader<KeyboardInput>,
    modifiers: Res<ButtonInput<KeyCode>>,
    mut contexts: EguiContexts,
    (mut keyboard, mut store): (ResMut<Keyboard>, ResMut<CentralInputStore>),
    mut redraws: MessageWriter<RequestRedraw>,
) -> Result {
    use KeyCode::*;
    // Shortcuts belong to the browser or the desktop, and typing belongs to the panel that has the caret.
    let is_for_another =
        modifiers.any_pressed([ControlLeft, ControlRight, AltLeft, AltRight, SuperLeft, SuperRight])
            || contexts.ctx_mut()?.text_edit_focused();
    let Keyboard { waiting, held, just_pressed } = &mut *keyboard;
    for key in keys.read().filter(|key| !key.repeat) {
        waiting
            .push_back((key.key_code, meaning_of(key).filter(|_| key.state.is_pressed() && !is_for_another)));
    }
    let mut let_go = Vec::new();
    *just_pressed = None;
    while let Some((place, meaning)) = waiting.pop_front_if(|(_, meaning)| {
        just_pressed.is_none() && meaning.is_none_or(|key| !let_go.contains(&key))
    }) {
        let_go.extend(held.extract_if(.., |key| key.0 == place).map(|(_, meaning)| meaning));
        held.extend(meaning.map(|meaning| (place, meaning)));
        *just_pressed = meaning;
    }
    let states = let_go.into_iter().map(|key| (key, false)).chain(held.iter().map(|&(_, key)| (key, true)));
    states.for_each(|(key, is_down)| store.update_buttonlike(key, ButtonValue::from_pressed(is_down)));
    redraws.write_batch((!waiting.is_empty() || !held.is_empty()).then_some(RequestRedraw));
    Ok(())
}

/// A key goes by its place only where its own sign means nothing here, as with Cyrillic or AZERTY's digits.
fn meaning_of(key: &KeyboardInput) -> Option<KeyCode> {
    let sign = match &key.logical_key {
        Key::Character(text) => text.chars().next()?,
        Key::Escape => return Some(KeyCode::Escape),
        Key::Space => return Some(KeyCode::Space),
        Key::Enter => return Some(KeyCode::Enter),
        Key::Shift | Key::Control | Key::Alt | Key::AltGraph | Key::Super | Key::Dead(_) => return None,
        _ => return Some(key.key_code).filter(|key| !matches!(key, KeyCode::Unidentified(_))),
    };
    let is_plain = sign.is_ascii_alphanumeric() || "+=-.".contains(sign);
    let goes_by_place = |usual: char| {
        !is_plain && (usual.is_ascii_digit() || (usual.is_alphabetic() && sign.is_alphabetic()))
    };
    if sign_on(key.key_code).is_some_and(goes_by_place) { Some(key.key_code) } else { key_with(sign) }
}
