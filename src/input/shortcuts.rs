//! What each action does on each screen.

use bevy::{
    ecs::{schedule::ScheduleConfigs, system::ScheduleSystem},
    prelude::*,
};

use super::bindings::Actions;
use crate::{
    play::{
        Action, Brush, Ceremony, GalleryRequest, Lens, Pace, Panel, Pointer, Screen, Seed, Selection,
        Settings, Tool, TrialRequest, Viewport,
    },
    sim::{
        base::Refusal,
        content::Store,
        farm::{Farm, FarmCommand},
    },
};

pub(super) fn systems() -> ScheduleConfigs<ScheduleSystem> {
    (
        go_back,
        use_common_keys.run_if(not(in_state(Screen::Title))),
        use_meadow_keys.run_if(in_state(Screen::Meadow)),
        use_farm_keys.run_if(in_state(Screen::Farm)).run_if(not(Ceremony::is_on)),
        use_gallery_keys.run_if(in_state(Screen::Gallery)),
        use_trial_keys.run_if(in_state(Screen::Trial)),
    )
        .chain()
}

/// A browser's Back closes things as Esc does, and is held back only while there is something to close.
fn go_back(
    (actions, screen): (Actions, Res<State<Screen>>),
    (mut panel, mut tool, mut selection, mut lens): (
        ResMut<Panel>,
        ResMut<Tool>,
        ResMut<Selection>,
        ResMut<Lens>,
    ),
) {
    #[cfg(target_arch = "wasm32")]
    let by_the_browser = crate::host::take_back();
    #[cfg(not(target_arch = "wasm32"))]
    let by_the_browser = false;
    let has_card = selection.0.is_some() && !lens.is_open && *screen.get() == Screen::Farm;
    let is_in_play = *screen.get() != Screen::Title;
    if by_the_browser || actions.just_pressed(&Action::Back) {
        match () {
            () if *panel != Panel::None => *panel = Panel::None,
            () if *tool != Tool::Hand => *tool = default(),
            () if has_card => selection.0 = None,
            () if by_the_browser => lens.is_open = false,
            () if is_in_play => *panel = Panel::Menu,
            () => {}
        }
    } else if is_in_play && actions.just_pressed(&Action::Menu) {
        toggle(&mut panel, Panel::Menu);
    }
    #[cfg(target_arch = "wasm32")]
    crate::host::hold_back(*panel != Panel::None || *tool != Tool::Hand || has_card || lens.is_open);
}

fn toggle(panel: &mut Panel, chosen: Panel) {
    *panel = if *panel == chosen { Panel::None } else { chosen };
}

fn use_common_keys(
    (actions, pointer): (Actions, Res<Pointer>),
    (mut pace, mut lens): (ResMut<Pace>, ResMut<Lens>),
    (mut settings, mut viewport): (ResMut<Settings>, ResMut<Viewport>),
) {
    let steered_to =
        pointer.on_screen.filter(|_| pointer.device.is_steered() && pointer.over_field.is_some());
    let middle = steered_to.unwrap_or(viewport.stage().center());
    for action in actions.get_just_pressed() {
        match action {
            Action::Lens => lens.is_open = !lens.is_open,
            Action::Pause => pace.paused = !pace.paused,
            Action::NextTransition if lens.is_open => pace.run_to_the_next_transition(),
            Action::Tick => pace.step = pace.paused,
            Action::Mute => settings.muted = !settings.muted,
            Action::ZoomIn => viewport.zoom_by(1.5, middle),
            Action::ZoomOut => viewport.zoom_by(1.0 / 1.5, middle),
            _ => {}
        }
    }
}

fn use_meadow_keys(actions: Actions, mut brush: ResMut<Brush>) {
    for action in actions.get_just_pressed() {
        match action {
            Action::Slot1 => *brush = Brush::Carrots,
            Action::Slot2 => *brush = Brush::Rabbits,
            _ => {}
        }
    }
}

fn use_farm_keys(
    (actions, farm, pointer): (Actions, Res<Farm>, Res<Pointer>),
    (mut tool, mut seed, mut panel): (ResMut<Tool>, ResMut<Seed>, ResMut<Panel>),
    (mut refusals, mut requests): (MessageWriter<Refusal>, MessageWriter<FarmCommand>),
) {
    for action in actions.get_just_pressed() {
        match (action, action.slot()) {
            (Action::Shop, _) => toggle(&mut panel, Panel::Shop),
            (Action::Orders, _) => toggle(&mut panel, Panel::Orders),
            (Action::Barn, _) => toggle(&mut panel, Panel::Store(Store::Barn)),
            (Action::Standings, _) => toggle(&mut panel, Panel::Standings),
            (Action::Yard, _) => toggle(&mut panel, Panel::Yard),
            (Action::Almanac, _) => toggle(&mut panel, Panel::Almanac),
            (Action::Calendar, _) => toggle(&mut panel, Panel::Calendar),
            (Action::Arrange, _) => *tool = Tool::Arrange,
            (Action::Fertiliser, _) => {
                _ = refusals.write_batch(tool.take_up(Tool::Fertiliser, &farm).err());
            }
            (_, Some(slot)) if farm.is_being_raided() => {
                let carried = farm.raid_state().tools.carried(farm.estate());
                let asked = carried.get(slot).zip(pointer.last_on_field);
                requests.write_batch(asked.map(|(&tool, at)| FarmCommand::Use { tool, at }));
            }
            (_, slot) => {
                if let Some(chosen) = slot.and_then(|slot| farm.estate().seeds().nth(slot)) {
                    (*tool, *seed) = (Tool::Hand, Seed(chosen));
                }
            }
        }
    }
}

fn use_gallery_keys(actions: Actions, mut requests: MessageWriter<GalleryRequest>) {
    requests.write_batch(actions.just_released(&Action::NextEdge).then_some(GalleryRequest::Next));
    requests.write_batch(actions.just_pressed(&Action::Again).then_some(GalleryRequest::Reset));
}

fn use_trial_keys(actions: Actions, pointer: Res<Pointer>, mut requests: MessageWriter<TrialRequest>) {
    requests.write_batch(actions.get_just_pressed().into_iter().filter_map(|action| match action {
        Action::Again => Some(TrialRequest::Restart),
        _ => Some(TrialRequest::Use(action.slot()?, pointer.over_field?)),
    }));
}
