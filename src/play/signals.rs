//! Asking for a sound or a notice, without knowing how either is given.

use bevy::prelude::*;

use super::Panel;
use crate::art::{self, Picture};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Cue>().add_message::<Notice>();
}

/// A sound from `assets/sound/cues.toml`.
#[derive(Message, Clone, Copy)]
pub struct Cue(pub &'static str);

/// A few words that show for a few seconds.
#[derive(Message, Clone, PartialEq)]
pub struct Notice {
    pub picture: Picture,
    pub text: String,
    /// What is new, by name. With any, the notice is a whole card.
    pub parade: Vec<(Picture, String)>,
    /// A button, and the panel that it opens.
    pub remedy: Option<(&'static str, Panel)>,
}

impl Notice {
    pub fn new(picture: impl Into<Picture>, text: impl ToString) -> Self {
        Self { picture: picture.into(), text: text.to_string(), parade: Vec::new(), remedy: None }
    }

    pub fn leading_to(self, button: &'static str, panel: Panel) -> Self {
        Self { remedy: Some((button, panel)), ..self }
    }

    pub fn warning(text: impl ToString) -> Self {
        Self::new(art::ICON_WARNING, text)
    }
}
