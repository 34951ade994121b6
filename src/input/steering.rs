//! A stick or the keys move a pointer of the game's own, and press it.
//!
//! It sends the events that a mouse would, so whatever a mouse can do needs no second way.

use bevy::{
    ecs::message::MessageCursor,
    input::{ButtonState, mouse::MouseButtonInput},
    prelude::*,
    window::{CursorOptions, RequestRedraw, WindowEvent},
};
use bevy_egui::{EguiContexts, EguiInput, egui};
use leafwing_input_manager::prelude::ActionState;

use super::{
    bindings::Actions,
    focus::{Buttons, is_slider},
    keyboard::Keyboard,
};
use crate::{
    play::{Action, Device, Pointer, Screen, Settings, Viewport},
    sim::base::TILE,
};

/// In tiles a second: flat out, and with Press held, which is about as fast as a rabbit flees.
const FASTEST: f32 = 14.0;
const DROVERS_PACE: f32 = 3.6;
/// A key takes this long to get from the one to the other.
const GATHERING_SECONDS: f32 = 0.9;
/// In points a second.
const SCROLL_SPEED: f32 = 700.0;
/// The view moves before the pointer comes this near to the edge of the stage, in points.
const MARGIN: f32 = 90.0;
/// A way that is held goes on to the next button after this long, and then this often.
const REPEAT_SECONDS: (f32, f32) = (0.4, 0.12);

const WAYS: [(Action, Vec2); 4] = [
    (Action::Up, Vec2::NEG_Y),
    (Action::Down, Vec2::Y),
    (Action::Left, Vec2::NEG_X),
    (Action::Right, Vec2::X),
];

#[derive(Resource, Default)]
pub(super) struct Steering {
    /// In points. There is none while a mouse or a finger is in use.
    at: Option<Vec2>,
    is_down: bool,
    /// The press that took over from the mouse only shows where the pointer is.
    is_waking: bool,
    /// It has left the buttons, and is not to be put back on one.
    is_roaming: bool,
    /// A button of this menu has had the focus.
    has_chosen: bool,
    /// The dialog in front, and where the pointer was before the first of them.
    dialog: Option<egui::LayerId>,
    before_dialogs: Option<Vec2>,
    held_seconds: f32,
    for_panels: Vec<egui::Event>,
    real_events: MessageCursor<WindowEvent>,
}

pub(super) fn held_way(actions: &ActionState<Action>) -> Vec2 {
    WAYS.into_iter().filter(|(action, _)| actions.pressed(action)).map(|(_, way)| way).sum()
}

pub(super) fn notice_device(
    (events, keyboard, actions): (Res<Messages<WindowEvent>>, Res<Keyboard>, Actions),
    viewport: Res<Viewport>,
    mut contexts: EguiContexts,
    (mut steering, mut pointer): (ResMut<Steering>, ResMut<Pointer>),
    mut cursor: Single<&mut CursorOptions>,
) -> Result {
    for event in steering.real_events.read(&events) {
        match event {
            // Some desktops report a move when the cursor is only hidden.
            WindowEvent::CursorMoved(moved) if moved.delta != Some(Vec2::ZERO) => {
                pointer.device = Device::Mouse
            }
            WindowEvent::TouchInput(_) => pointer.device = Device::Finger,
            _ => {}
        }
    }
    let panels = contexts.ctx_mut()?;
    // Beside a mouse, the arrows pan wherever there is somewhere to pan to.
    let pans = viewport.is_zoomed() && panels.memory(egui::Memory::top_modal_layer).is_none();
    let steers = [Action::Press, Action::NextButton].iter().any(|action| actions.just_pressed(action))
        || (!pans && held_way(&actions) != Vec2::ZERO);
    if keyboard.just_pressed.is_some() && (steers || pointer.device == Device::Gamepad) {
        pointer.device = Device::Keyboard;
    }
    if cursor.visible == pointer.device.is_steered() {
        cursor.visible = !cursor.visible;
        panels.memory_mut(egui::Memory::stop_text_input);
    }
    Ok(())
}

pub(super) fn steer(
    (actions, modifiers, time): (Actions, Res<ButtonInput<KeyCode>>, Res<Time<Real>>),
    (pointer, settings, screen): (Res<Pointer>, Res<Settings>, Res<State<Screen>>),
    (steering, mut viewport): (ResMut<Steering>, ResMut<Viewport>),
    (mut contexts, window): (EguiContexts, Single<Entity, With<Window>>),
    (mut events, mut redraws): (ResMut<Messages<WindowEvent>>, MessageWriter<RequestRedraw>),
) -> Result {
    let (steering, panels, seconds) =
        (steering.into_inner(), &*contexts.ctx_mut()?, time.delta_secs().min(0.1));
    steering.wake(&pointer, &viewport);
    steering.is_waking &= actions.pressed(&Action::Press);
    let scrolled =
        f32::from(actions.pressed(&Action::ScrollDown)) - f32::from(actions.pressed(&Action::ScrollUp));
    let mut scroll = (actions.axis_pair(&Action::Pan) + Vec2::Y * scrolled) * SCROLL_SPEED * seconds;

    if let Some(at) = steering.at {
        let (buttons, dialog) = (Buttons::of(panels), panels.memory(egui::Memory::top_modal_layer));
        let is_a_menu = dialog.is_some() || *screen.get() == Screen::Title;
        let mut aim = Aim { at, focus: buttons.focused(panels), panels, is_a_menu };
        if dialog != steering.dialog || screen.is_changed() {
            steering.follow_dialogs(&mut aim, dialog, screen.is_changed().then(|| viewport.stage().center()));
        }
        let (way, repeats) = (held_way(&actions), steering.repeats(held_way(&actions), seconds));
        let hops = is_a_menu || (aim.is_on_a_slider() && way.y == 0.0) || pointer.device == Device::Gamepad;
        if is_a_menu && aim.focus.is_none() && !steering.is_roaming {
            // A button that has gone leaves the focus to its neighbour.
            aim.focus = if steering.has_chosen {
                buttons.nearest(aim.for_panels())
            } else {
                buttons.likeliest(panels)
            };
        } else if actions.just_pressed(&Action::NextButton) {
            aim.focus =
                buttons.next(aim.focus, modifiers.any_pressed([KeyCode::ShiftLeft, KeyCode::ShiftRight]));
        } else if repeats && hops {
            scroll.y += steering.hop(&mut aim, way, &buttons);
        }
        let keys = if hops { Vec2::ZERO } else { way.normalize_or_zero() };
        let step = steering.velocity(&actions, keys, &settings)
            * (TILE * viewport.scale()).clamp(24.0, 70.0)
            * seconds;
        if step != Vec2::ZERO {
            (aim.focus, steering.is_roaming) = (None, true);
            aim.at = roam(aim.at, step, &mut viewport, is_a_menu);
        }
        steering.scroll_or_pan(&mut aim, scroll, &mut viewport);
        steering.settle(&mut aim);
        if pointer.on_screen != Some(aim.at) {
            events.write(CursorMoved { window: *window, position: aim.at, delta: None }.into());
            redraws.write(RequestRedraw);
        }
    } else if scroll.y != 0.0 {
        steering.for_panels.push(wheel(scroll.y));
    }

    let is_down =
        steering.at.is_some() && actions.pressed(&Action::Press) && (steering.is_down || !steering.is_waking);
    if std::mem::replace(&mut steering.is_down, is_down) != is_down {
        let state = if is_down { ButtonState::Pressed } else { ButtonState::Released };
        events.write(MouseButtonInput { button: MouseButton::Left, state, window: *window }.into());
    }
    steering.real_events.clear(&events);
    Ok(())
}

/// Where the pointer is going in this frame.
struct Aim<'a> {
    at: Vec2,
    focus: Option<egui::WidgetRect>,
    panels: &'a egui::Context,
    /// There are only buttons to go to, and no field.
    is_a_menu: bool,
}

impl Aim<'_> {
    fn for_panels(&self) -> egui::Pos2 {
        egui::pos2(self.at.x, self.at.y) / self.panels.zoom_factor()
    }

    fn go_to(&mut self, place: egui::Pos2) {
        self.at = Vec2::new(place.x, place.y) * self.panels.zoom_factor();
    }

    fn is_on_a_slider(&self) -> bool {
        self.focus.is_some_and(|focus| is_slider(&focus))
    }
}

impl Steering {
    /// Takes the pointer over from the mouse, or hands it back.
    fn wake(&mut self, pointer: &Pointer, viewport: &Viewport) {
        if !pointer.device.is_steered() {
            self.at = None;
        } else if self.at.is_none() {
            self.at = Some(pointer.on_screen.unwrap_or(viewport.stage().center()));
            (self.is_waking, self.is_roaming, self.has_chosen) = (true, false, false);
            (self.dialog, self.before_dialogs) = (None, None);
        }
    }

    /// When the last dialog closes the pointer goes back to where it was, or to the middle of a new screen.
    fn follow_dialogs(&mut self, aim: &mut Aim, dialog: Option<egui::LayerId>, new_middle: Option<Vec2>) {
        (self.dialog, aim.focus) = (dialog, None);
        (self.is_waking, self.is_roaming, self.has_chosen) = (true, false, false);
        match dialog {
            Some(_) => self.before_dialogs = self.before_dialogs.or(Some(aim.at)),
            None => aim.at = new_middle.or(self.before_dialogs.take()).unwrap_or(aim.at),
        }
    }

    /// Moves a slider, or goes to the next button this way. Past a menu's last, it returns how far to scroll.
    fn hop(&mut self, aim: &mut Aim, way: Vec2, buttons: &Buttons) -> f32 {
        if aim.is_on_a_slider() && way.y == 0.0 {
            self.for_panels.extend(arrow_key(way));
            return 0.0;
        }
        let from = aim.focus.map_or(egui::Rect::from_pos(aim.for_panels()), |focus| focus.rect);
        let next = buttons.towards(from, egui::vec2(way.x, way.y));
        aim.focus = next.or(aim.focus);
        if next.is_none() && aim.is_a_menu { way.y * 80.0 } else { 0.0 }
    }

    fn scroll_or_pan(&mut self, aim: &mut Aim, by: Vec2, viewport: &mut Viewport) {
        let under = || {
            aim.panels.layer_id_at(aim.for_panels()).filter(|layer| layer.order == egui::Order::Foreground)
        };
        match self
            .dialog
            .or_else(under)
            .and_then(|card| aim.panels.memory(|memory| memory.area_rect(card.id)))
        {
            // The wheel works on what is under the pointer, so that goes to the card's body.
            Some(card) if by.y != 0.0 => {
                (aim.focus, self.is_roaming) = (None, true);
                aim.go_to(egui::pos2(card.left() + 16.0, card.center().y));
                self.for_panels.push(wheel(by.y));
            }
            Some(_) => {}
            None if by != Vec2::ZERO => viewport.pan_by(by),
            None => {}
        }
    }

    /// Gives egui the focus, and puts the pointer on it.
    fn settle(&mut self, aim: &mut Aim) {
        aim.panels.memory_mut(|memory| match aim.focus {
            Some(focus) if memory.has_focus(focus.id) => {}
            Some(focus) => memory.request_focus(focus.id),
            None => memory.stop_text_input(),
        });
        if let Some(focus) = aim.focus {
            (self.is_roaming, self.has_chosen) = (false, true);
            aim.go_to(
                if focus.interact_rect.is_positive() { focus.interact_rect } else { focus.rect }.center(),
            );
        }
        // On a slider, a press would throw it to its middle.
        self.is_waking |= aim.is_on_a_slider();
        self.at = Some(aim.at);
    }

    /// Whether a way has just been pressed, or has been held for another while.
    fn repeats(&mut self, way: Vec2, seconds: f32) -> bool {
        let (before, (delay, every)) = (self.held_seconds, REPEAT_SECONDS);
        self.held_seconds = if way == Vec2::ZERO { 0.0 } else { before + seconds.max(f32::EPSILON) };
        let count = |held: f32| if held == 0.0 { -2.0 } else { ((held - delay) / every).floor().max(-1.0) };
        count(self.held_seconds) > count(before)
    }

    /// In tiles a second.
    fn velocity(&self, actions: &ActionState<Action>, keys: Vec2, settings: &Settings) -> Vec2 {
        let (stick, walk) =
            (actions.axis_pair(&Action::Steer).clamp_length_max(1.0), DROVERS_PACE * settings.game_speed);
        if self.is_down {
            return (stick + keys).clamp_length_max(1.0) * walk;
        }
        let gathered = (self.held_seconds / GATHERING_SECONDS).min(1.0);
        // Squared, so that half of a stick's way is for herding.
        (stick * stick.length() * FASTEST + keys * walk.lerp(FASTEST, gathered)) * settings.stick_speed
    }
}

/// Near the stage's edge the view takes as much of the step as it can.
fn roam(at: Vec2, step: Vec2, viewport: &mut Viewport, is_a_menu: bool) -> Vec2 {
    let (inner, under) = (viewport.stage().inflate(-MARGIN), viewport.to_field(at));
    if !is_a_menu {
        viewport.pan_by(at + step - (at + step).clamp(inner.min.min(at), inner.max.max(at)));
    }
    (viewport.to_screen(under) + step).clamp(Vec2::ONE, (viewport.window - 1.0).max(Vec2::ONE))
}

fn arrow_key(way: Vec2) -> [egui::Event; 2] {
    let key = if way.x < 0.0 { egui::Key::ArrowLeft } else { egui::Key::ArrowRight };
    [true, false].map(|pressed| egui::Event::Key {
        key,
        physical_key: None,
        pressed,
        repeat: false,
        modifiers: default(),
    })
}

fn wheel(points: f32) -> egui::Event {
    let (unit, phase) = (egui::MouseWheelUnit::Point, egui::TouchPhase::Move);
    egui::Event::MouseWheel { unit, delta: egui::vec2(0.0, -points), phase, modifiers: default() }
}

/// Keys reach a panel only while it has the caret. Otherwise egui would move and press the focus a second time.
pub(super) fn pass_on_to_panels(
    mut contexts: EguiContexts,
    mut input: Single<&mut EguiInput>,
    mut steering: ResMut<Steering>,
) -> Result {
    if !contexts.ctx_mut()?.text_edit_focused() {
        input.events.retain(|event| !matches!(event, egui::Event::Key { pressed: true, .. }));
    }
    input.events.append(&mut steering.for_panels);
    Ok(())
}
