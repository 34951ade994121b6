//! Keeping the action library's map as the settings say, and giving an action a new key or button.

use bevy::{input::gamepad::GamepadEvent, prelude::*};
use leafwing_input_manager::{
    plugin::{CentralInputStorePlugin, InputManagerSystem},
    prelude::{updating::EnabledInput, *},
    systems::{clear_central_input_store, tick_action_state, update_action_state},
};

use super::keyboard::Keyboard;
use crate::play::{Action, Device, Notice, PadMake, Panel, Pointer, Rebinding, Settings};

/// A worn stick rests this far from its middle.
const DEAD_ZONE: f32 = 0.18;
/// Any button may be the one that is wanted, so a gamepad changes its mind by waiting this long.
const PATIENCE_SECONDS: f32 = 5.0;

/// The library's own plugin also registers every kind of input for reflection, which only adds to the download.
pub(super) fn plugin(app: &mut App) {
    use InputManagerSystem::{Tick, Unify, Update};
    app.add_plugins(CentralInputStorePlugin).init_resource::<ClashStrategy>();
    app.configure_sets(PreUpdate, (Tick, Unify, Update).chain());
    app.add_systems(
        PreUpdate,
        (
            (tick_action_state::<Action>, clear_central_input_store).in_set(Tick),
            update_action_state::<Action>.in_set(Update),
        ),
    );
    // `keyboard::feed` takes its place.
    app.world_mut().resource_mut::<EnabledInput<KeyCode>>().is_enabled = false;
    app.world_mut().spawn(InputMap::<Action>::default());
}

pub(super) type Actions<'w, 's> = Single<'w, 's, &'static ActionState<Action>>;

pub(super) fn follow_settings(settings: Res<Settings>, mut map: Single<&mut InputMap<Action>>) {
    let mut sticks = [GamepadStick::LEFT, GamepadStick::RIGHT];
    sticks.rotate_left(settings.swap_sticks.into());
    map.clear();
    map.insert_multiple(settings.keys.all()).insert_multiple(settings.buttons.all());
    for (action, stick) in [Action::Steer, Action::Pan].into_iter().zip(sticks) {
        map.insert_dual_axis(action, stick.with_circle_deadzone(DEAD_ZONE).inverted_y());
    }
}

/// Of several gamepads, the one that was last touched plays.
pub(super) fn notice_gamepads(
    mut events: MessageReader<GamepadEvent>,
    gamepads: Query<(&Gamepad, &Name)>,
    (mut map, mut actions): (Single<&mut InputMap<Action>>, Single<&mut ActionState<Action>>),
    (mut pointer, mut make): (ResMut<Pointer>, ResMut<PadMake>),
) {
    let touched = events.read().filter_map(|event| match event {
        GamepadEvent::Button(change) => change.state.is_pressed().then_some(change.entity),
        GamepadEvent::Axis(change) => (change.value.abs() > DEAD_ZONE * 1.5).then_some(change.entity),
        GamepadEvent::Connection(_) => None,
    });
    if let Some((entity, (gamepad, name))) =
        touched.last().and_then(|pad| Some((pad, gamepads.get(pad).ok()?)))
    {
        map.set_gamepad(entity);
        (pointer.device, *make) = (Device::Gamepad, PadMake::of(gamepad.vendor_id(), name));
    } else if gamepads.is_empty() && pointer.device == Device::Gamepad {
        // Whatever it held as it was unplugged is let go.
        actions.reset_all();
        pointer.device = Device::Keyboard;
    }
}

pub(super) fn rebind(
    (keyboard, gamepads): (Res<Keyboard>, Query<&Gamepad>),
    (panel, time): (Res<Panel>, Res<Time<Real>>),
    (mut rebinding, mut settings): (ResMut<Rebinding>, ResMut<Settings>),
    mut actions: Single<&mut ActionState<Action>>,
    mut notices: MessageWriter<Notice>,
    mut waited: Local<f32>,
) {
    let button = gamepads.iter().find_map(|gamepad| gamepad.get_just_pressed().next().copied());
    if *rebinding == Rebinding::None {
        // The press that was bound must not also act.
        let is_let_go =
            keyboard.is_idle() && gamepads.iter().all(|gamepad| gamepad.get_pressed().next().is_none());
        if is_let_go && actions.disabled() {
            actions.enable();
            actions.reset_all();
        }
        *waited = 0.0;
        return;
    }
    actions.disable();
    *waited += time.delta_secs().min(0.25);
    let outcome = match (*rebinding, keyboard.just_pressed, button) {
        _ if *panel != Panel::Controls => Ok(()),
        (Rebinding::Key(action), Some(key), _) if key != KeyCode::Escape || action == Action::Back => {
            settings.keys.bind(action, key)
        }
        (Rebinding::Button(action), _, Some(button)) => settings.buttons.bind(action, button),
        (Rebinding::Button(_), ..) if *waited > PATIENCE_SECONDS => Ok(()),
        (_, None, None) => return,
        _ => Ok(()),
    };
    notices.write_batch(outcome.err().map(Notice::warning));
    *rebinding = Rebinding::None;
}
