//! Keys for the common actions. They go by the letter on the key, on any layout.

use bevy::{
    ecs::{schedule::ScheduleConfigs, system::ScheduleSystem},
    input::keyboard::{Key, KeyboardInput},
    prelude::*,
};
use bevy_egui::EguiContexts;

use crate::{
    play::{
        Brush, Ceremony, GalleryRequest, Lens, Pace, Panel, Pointer, Screen, Seed, Selection, Settings, Tool,
        TrialRequest, Viewport,
    },
    sim::{
        base::Refusal,
        content::Store,
        farm::{Farm, FarmCommand},
    },
};

const ESCAPE: char = '\u{1b}';

/// The keys that were pressed in this frame, in order.
#[derive(Resource, Default, Deref)]
pub(super) struct Typed(Vec<char>);

pub(super) fn systems() -> ScheduleConfigs<ScheduleSystem> {
    (
        read_keys,
        go_back,
        use_common_keys.run_if(not(in_state(Screen::Title))),
        use_meadow_keys.run_if(in_state(Screen::Meadow)),
        use_farm_keys.run_if(in_state(Screen::Farm)).run_if(not(Ceremony::is_on)),
        use_gallery_keys.run_if(in_state(Screen::Gallery)),
        use_trial_keys.run_if(in_state(Screen::Trial)),
    )
        .chain()
}

fn read_keys(
    mut keys: MessageReader<KeyboardInput>,
    held: Res<ButtonInput<KeyCode>>,
    mut contexts: EguiContexts,
    mut typed: ResMut<Typed>,
) -> Result {
    use KeyCode::*;
    // Space acts when it is let go, and the others when they go down.
    let acting =
        keys.read().filter(|key| !key.repeat && key.state.is_pressed() != (key.logical_key == Key::Space));
    typed.0 = acting.filter_map(meaning_of).collect();
    // Shortcuts belong to the browser or the desktop, and typing belongs to the panel that has the caret.
    if held.any_pressed([ControlLeft, ControlRight, AltLeft, AltRight, SuperLeft, SuperRight])
        || contexts.ctx_mut()?.text_edit_focused()
    {
        typed.0.clear();
    }
    Ok(())
}

/// A key goes by its place only where its own sign means nothing here, as with Cyrillic or AZERTY's digits.
fn meaning_of(key: &KeyboardInput) -> Option<char> {
    use KeyCode::*;
    const BY_PLACE: [(KeyCode, char); 20] = [
        (Digit1, '1'),
        (Digit2, '2'),
        (Digit3, '3'),
        (Digit4, '4'),
        (Digit5, '5'),
        (Digit6, '6'),
        (KeyA, 'a'),
        (KeyB, 'b'),
        (KeyC, 'c'),
        (KeyE, 'e'),
        (KeyF, 'f'),
        (KeyL, 'l'),
        (KeyM, 'm'),
        (KeyN, 'n'),
        (KeyO, 'o'),
        (KeyP, 'p'),
        (KeyR, 'r'),
        (KeyS, 's'),
        (KeyT, 't'),
        (KeyY, 'y'),
    ];
    let sign = match &key.logical_key {
        Key::Escape => return Some(ESCAPE),
        Key::Space => return Some(' '),
        Key::Character(text) => text.chars().next()?.to_ascii_lowercase(),
        _ => return None,
    };
    let by_place = BY_PLACE.into_iter().find(|&(code, _)| code == key.key_code).map(|(_, meaning)| meaning);
    let has_no_meaning = !sign.is_ascii_alphanumeric() && !"+=-.".contains(sign);
    by_place
        .filter(|meaning| has_no_meaning && (meaning.is_ascii_digit() || sign.is_alphabetic()))
        .or(Some(sign))
}

fn go_back(
    (typed, screen, lens): (Res<Typed>, Res<State<Screen>>, Res<Lens>),
    (mut panel, mut tool, mut selection): (ResMut<Panel>, ResMut<Tool>, ResMut<Selection>),
) {
    for _ in typed.iter().filter(|&&key| key == ESCAPE) {
        if *panel != Panel::None {
            *panel = Panel::None;
        } else if *tool != Tool::Hand {
            *tool = default();
        } else if selection.0.is_some() && !lens.is_open && *screen.get() == Screen::Farm {
            selection.0 = None;
        } else if *screen.get() != Screen::Title {
            *panel = Panel::Menu;
        }
    }
}

fn use_common_keys(
    typed: Res<Typed>,
    (mut pace, mut lens): (ResMut<Pace>, ResMut<Lens>),
    (mut settings, mut viewport): (ResMut<Settings>, ResMut<Viewport>),
) {
    let middle = viewport.stage().center();
    for key in typed.iter() {
        match key {
            'l' => lens.is_open = !lens.is_open,
            'p' => pace.paused = !pace.paused,
            'n' if lens.is_open => pace.run_to_the_next_transition(),
            '.' => pace.step = pace.paused,
            'm' => settings.muted = !settings.muted,
            '+' | '=' => viewport.zoom_by(1.5, middle),
            '-' => viewport.zoom_by(1.0 / 1.5, middle),
            _ => {}
        }
    }
}

fn use_meadow_keys(typed: Res<Typed>, mut brush: ResMut<Brush>) {
    for key in typed.iter() {
        match key {
            '1' => *brush = Brush::Carrots,
            '2' => *brush = Brush::Rabbits,
            _ => {}
        }
    }
}

fn use_farm_keys(
    (typed, farm, pointer): (Res<Typed>, Res<Farm>, Res<Pointer>),
    (mut tool, mut seed, mut panel): (ResMut<Tool>, ResMut<Seed>, ResMut<Panel>),
    (mut refusals, mut requests): (MessageWriter<Refusal>, MessageWriter<FarmCommand>),
) {
    let mut toggle = |chosen: Panel| *panel = if *panel == chosen { Panel::None } else { chosen };
    for &key in typed.iter() {
        match key {
            's' => toggle(Panel::Shop),
            'o' => toggle(Panel::Orders),
            'b' => toggle(Panel::Store(Store::Barn)),
            't' => toggle(Panel::Standings),
            'y' => toggle(Panel::Yard),
            'a' => toggle(Panel::Almanac),
            'c' => toggle(Panel::Calendar),
            '1'..='9' if farm.is_being_raided() => {
                let carried = farm.raid_state().tools.carried(farm.estate());
                let asked = carried.get(key as usize - '1' as usize).zip(pointer.last_on_field);
                requests.write_batch(asked.map(|(&tool, at)| FarmCommand::Use { tool, at }));
            }
            'e' => *tool = Tool::Arrange,
            'f' => drop(refusals.write_batch(tool.take_up(Tool::Fertiliser, &farm).err())),
            _ => {
                if let Some((_, chosen)) =
                    ('1'..='9').zip(farm.estate().seeds()).find(|&(digit, _)| digit == key)
                {
                    (*tool, *seed) = (Tool::Hand, Seed(chosen));
                }
            }
        }
    }
}

fn use_gallery_keys(typed: Res<Typed>, mut requests: MessageWriter<GalleryRequest>) {
    requests.write_batch(typed.iter().filter_map(|key| match key {
        ' ' => Some(GalleryRequest::Next),
        'r' => Some(GalleryRequest::Reset),
        _ => None,
    }));
}

fn use_trial_keys(typed: Res<Typed>, pointer: Res<Pointer>, mut requests: MessageWriter<TrialRequest>) {
    requests.write_batch(typed.iter().filter_map(|&key| match key {
        'r' => Some(TrialRequest::Restart),
        '1' | '2' => Some(TrialRequest::Use(key as usize - '1' as usize, pointer.over_field?)),
        _ => None,
    }));
}
