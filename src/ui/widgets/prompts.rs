//! Speaking of the device in use: its keys or buttons, and its words for a tap and a swipe.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts,
    egui::{Context, Id},
};

use crate::play::{Action, Bindings, Device, Invited, PadMake, Pointer, Settings, name_of_key};

/// Kept in egui's memory, so that any button can name its key.
#[derive(Clone, Default)]
struct Prompts {
    device: Device,
    make: PadMake,
    keys: Bindings<KeyCode>,
    buttons: Bindings<GamepadButton>,
}

pub fn begin_pass(
    mut contexts: EguiContexts,
    (pointer, make, settings): (Res<Pointer>, Res<PadMake>, Res<Settings>),
) -> Result {
    let (keys, buttons) = (settings.keys.clone(), settings.buttons.clone());
    contexts.ctx_mut()?.data_mut(|data| {
        data.insert_temp(Id::NULL, Prompts { device: pointer.device, make: *make, keys, buttons });
        data.insert_temp(Id::NULL, Invited::default());
    });
    Ok(())
}

fn prompts<R>(context: &Context, read: impl FnOnce(&Prompts) -> R) -> R {
    context.data_mut(|data| read(data.get_temp_mut_or_default(Id::NULL)))
}

/// Says that the focus should start on this button.
pub fn invite(context: &Context, button: Id) {
    context.data_mut(|data| data.get_temp_mut_or_default::<Invited>(Id::NULL).0.push(button.value()));
}

pub fn device(context: &Context) -> Device {
    prompts(context, |prompts| prompts.device)
}

/// What is written on the key or button that does this.
pub fn key_for(context: &Context, action: Action) -> Option<String> {
    prompts(context, |prompts| match prompts.device {
        Device::Finger => None,
        Device::Gamepad => prompts.buttons.of(action).map(|button| prompts.make.glyph(button)),
        Device::Mouse | Device::Keyboard if action == Action::Menu => {
            prompts.keys.of(action).or(prompts.keys.of(Action::Back)).map(name_of_key)
        }
        Device::Mouse | Device::Keyboard => prompts.keys.of(action).map(name_of_key),
    })
}

/// Such as `Shop (S)`.
pub fn with_key(context: &Context, text: &str, action: Option<Action>) -> String {
    let key = action.and_then(|action| key_for(context, action));
    key.map_or(text.into(), |key| format!("{text} ({key})"))
}

/// Hints are written for a finger. This puts them in the words of whatever is in use.
pub fn for_device(context: &Context, hint: &str) -> String {
    let press = key_for(context, Action::Press).unwrap_or_default();
    let verbs = match device(context) {
        Device::Finger => return hint.into(),
        Device::Mouse => ["Click".into(), "Drag".into()],
        Device::Keyboard | Device::Gamepad => [format!("Press {press} on"), format!("Hold {press} and move")],
    };
    let in_mid_sentence = |verb: &str| format!(" {}{} ", verb[..1].to_lowercase(), &verb[1..]);
    ["Tap", "Swipe"].into_iter().zip(verbs).fold(hint.into(), |hint, (usual, verb): (_, String)| {
        hint.replace(&format!("{usual} "), &format!("{verb} "))
            .replace(&in_mid_sentence(usual), &in_mid_sentence(&verb))
    })
}
