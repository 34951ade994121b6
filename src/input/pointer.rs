//! One pointer, whether it is a mouse or a finger.
//!
//! It reads the window's events in order. Polling would miss a quick click, and the corners of a fast swipe.

use bevy::{input::touch::TouchPhase, prelude::*, window::WindowEvent};
use bevy_egui::{EguiContexts, EguiInput, EguiPreUpdateSet, egui};

use super::guard::{Guard, Target};
use crate::play::{Absence, Act, Ceremony, Device, Lens, News, Panel, Pointer, Tool, Viewport, Watched};

/// A press that strays less than this many points is a tap.
const TAP_SLOP: f32 = 10.0;
/// A finger that rests for longer than this may only be holding the circle there.
const RESTING_SECONDS: f32 = 0.5;
/// The circle stays this long where a finger left it.
const LINGER_SECONDS: f32 = 1.0;
/// While herding, the circle rides this many points above a finger, which would otherwise hide the rabbits.
const LIFT: f32 = 84.0;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Stroke>();
    // Before the panels see a press, so that it can be kept from them too.
    app.add_systems(
        PreUpdate,
        follow_pointer.after(EguiPreUpdateSet::ProcessInput).before(EguiPreUpdateSet::BeginPass),
    );
}

/// A press that began on the field. Places are in field units.
#[derive(Message, Clone, Copy, Debug)]
pub(super) enum Stroke {
    Begin { at: Vec2, has_rested: bool },
    Drag { from: Vec2, to: Vec2 },
    End { at: Vec2, was_tap: bool },
}

/// The mouse button or the finger, while it is down on the field.
#[derive(Default)]
struct Contact {
    press: Option<Press>,
    lifted_at: Option<f32>,
    strokes: Vec<Stroke>,
}

#[derive(Clone, Copy)]
struct Press {
    start: Vec2,
    since: f32,
    begun: bool,
    strayed: bool,
}

impl Contact {
    /// Reports the press, once. A finger's waits until it moves or lifts, as it may be half of a pinch.
    fn begin(&mut self, viewport: &Viewport, now: f32) {
        if let Some(press) = self.press.as_mut().filter(|press| !press.begun) {
            press.begun = true;
            self.strokes.push(Stroke::Begin {
                at: viewport.to_field(press.start),
                has_rested: now - press.since > RESTING_SECONDS,
            });
        }
    }

    fn move_to(&mut self, point: Vec2, pointer: &mut Pointer, viewport: &Viewport, now: f32) {
        self.lifted_at = None;
        let Some((before, press)) = pointer.on_screen.replace(point).zip(self.press.as_mut()) else { return };
        let from = if press.strayed { before } else { press.start };
        press.strayed |= press.start.distance(point) > TAP_SLOP;
        if press.strayed {
            self.begin(viewport, now);
            self.strokes.push(Stroke::Drag { from: viewport.to_field(from), to: viewport.to_field(point) });
        }
    }

    fn end(&mut self, pointer: &Pointer, viewport: &Viewport, now: f32) {
        self.begin(viewport, now);
        if let Some((press, point)) = self.press.take().zip(pointer.on_screen) {
            self.strokes.push(Stroke::End { at: viewport.to_field(point), was_tap: !press.strayed });
        }
    }
}

fn follow_pointer(
    mut events: MessageReader<WindowEvent>,
    (mut pointer, mut strokes): (ResMut<Pointer>, MessageWriter<Stroke>),
    (viewport, touches, time): (Res<Viewport>, Res<Touches>, Res<Time<Real>>),
    (tool, lens): (Res<Tool>, Res<Lens>),
    (watched, absence, panel, ceremony): (Watched, Option<Res<Absence>>, Res<Panel>, Res<Ceremony>),
    (mut contexts, mut panel_input): (EguiContexts, Single<&mut EguiInput>),
    (mut contact, mut guard): (Local<Contact>, Local<Guard>),
) -> Result {
    let (panels, now) = (&*contexts.ctx_mut()?, time.elapsed_secs());
    guard.look(panels, now);
    let is_herding = watched.is_all_herding();
    // The ending's acts look after their own timing, up to its credits.
    let is_news = *panel == Panel::None
        && ceremony.act.is_none_or(|act| act == Act::Credits)
        && watched
            .farm
            .as_ref()
            .zip(absence)
            .is_some_and(|(farm, absence)| News::next(farm, &absence).is_some());
    let for_panels = |point: Vec2| egui::pos2(point.x, point.y) / panels.zoom_factor();
    // Asked by place, because egui knows nothing of a finger until a frame after it lands.
    let card_at =
        |point| panels.layer_id_at(for_panels(point)).filter(|layer| layer.order != egui::Order::Background);
    // A herding hand that strays into the wood leaves the circle at the edge.
    let place_of = |point| {
        let at = viewport.to_field(point);
        (is_herding || viewport.field.contains(at))
            .then(|| at.clamp(Vec2::ZERO, viewport.field.size() - 0.01))
    };
    let is_on_field = |point| card_at(point).is_none() && place_of(point).is_some();
    let mut press_at = |start: Vec2| {
        let is_meant = guard.allows(
            for_panels(start),
            card_at(start).map_or(Target::Field(*tool, lens.is_open), Target::Card),
            is_news,
        );
        if !is_meant {
            panel_input
                .events
                .retain(|event| !matches!(event, egui::Event::PointerButton { pressed: true, .. }));
        }
        (is_meant && is_on_field(start)).then_some(Press { start, since: now, begun: false, strayed: false })
    };
    let has_dialog = panels.memory(|memory| memory.top_modal_layer().is_some());
    if has_dialog {
        contact.press = None;
    }
    for event in events.read() {
        match event {
            WindowEvent::CursorMoved(moved) => {
                contact.move_to(moved.position, &mut pointer, &viewport, now);
            }
            WindowEvent::MouseButtonInput(click) if click.button == MouseButton::Left => {
                if click.state.is_pressed() {
                    contact.press = pointer.on_screen.and_then(&mut press_at);
                    contact.begin(&viewport, now);
                } else {
                    contact.end(&pointer, &viewport, now);
                }
            }
            WindowEvent::CursorLeft(_) if pointer.device == Device::Mouse => {
                (pointer.on_screen, contact.press) = (None, None)
            }
            // The release may go to another window.
            WindowEvent::WindowFocused(change) if !change.focused => contact.press = None,
            // A second finger makes it a pinch.
            WindowEvent::TouchInput(_) if touches.iter().count() > 1 => contact.press = None,
            WindowEvent::TouchInput(touch) => match touch.phase {
                TouchPhase::Started => {
                    pointer.on_screen = Some(touch.position);
                    (contact.press, contact.lifted_at) = (press_at(touch.position), None);
                }
                TouchPhase::Moved => contact.move_to(touch.position, &mut pointer, &viewport, now),
                TouchPhase::Ended => {
                    contact.end(&pointer, &viewport, now);
                    contact.lifted_at = Some(now);
                }
                TouchPhase::Canceled => (contact.press, contact.lifted_at) = (None, Some(now)),
            },
            _ => {}
        }
    }
    pointer.strokes +=
        contact.strokes.iter().filter(|stroke| matches!(stroke, Stroke::Begin { .. })).count() as u32;
    strokes.write_batch(contact.strokes.drain(..));
    pointer.is_dragging = contact.press.is_some_and(|press| press.strayed);
    let is_present = contact.lifted_at.is_none_or(|lifted_at| now - lifted_at < LINGER_SECONDS);
    // While herding, the circle passes under the buttons, but a finger that lands on one leaves it where it was.
    let passes_under = is_herding && !has_dialog && (!pointer.is_finger() || contact.press.is_some());
    let in_play = pointer.on_screen.filter(|&point| is_present && (passes_under || is_on_field(point)));
    // The lift dwindles towards the bottom of the screen, so that the circle can reach there too.
    let lift = |point: Vec2| Vec2::Y * ((viewport.window.y - point.y) / 1.5).clamp(0.0, LIFT);
    let aim =
        in_play.map(|point| if is_herding && pointer.is_finger() { point - lift(point) } else { point });
    (pointer.over_field, pointer.is_touching) = (aim.and_then(place_of), touches.iter().next().is_some());
    pointer.last_on_field = pointer.over_field.or(pointer.last_on_field);
    Ok(())
}
