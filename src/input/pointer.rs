//! One pointer, whether it is a mouse or a finger.
//!
//! It reads the window's events in order. Polling would miss a quick click, and the corners of a fast swipe.

use bevy::{
    input::{ButtonState, touch::TouchPhase},
    prelude::*,
    window::WindowEvent,
};
use bevy_egui::{EguiContexts, egui};

use crate::{game::Frame, view::Viewport};

/// A press that strays less than this many points is a tap.
const TAP_SLOP: f32 = 10.0;
/// The circle stays this long where a finger left it.
const LINGER_SECONDS: f32 = 1.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Pointer>().add_message::<Stroke>();
    app.add_systems(Update, follow_pointer.in_set(Frame::Point));
}

#[derive(Resource, Default)]
pub struct Pointer {
    /// In field units. `None` over a panel, or outside the field.
    pub over_field: Option<Vec2>,
    /// In points.
    pub on_screen: Option<Vec2>,
    pub is_finger: bool,
    press: Option<Press>,
    lifted_for: Option<f32>,
}

#[derive(Clone, Copy)]
struct Press {
    start: Vec2,
    begun: bool,
    strayed: bool,
}

/// A press that began on the field. Places are in field units.
#[derive(Message, Clone, Copy, Debug)]
pub enum Stroke {
    Begin(Vec2),
    Drag { from: Vec2, to: Vec2 },
    End { at: Vec2, was_tap: bool },
}

impl Pointer {
    pub fn is_dragging(&self) -> bool {
        self.press.is_some_and(|press| press.strayed)
    }

    fn begin(&mut self, can_press: impl Fn(Vec2) -> bool) {
        self.press = self.on_screen.filter(|&point| can_press(point)).map(|start| Press {
            start,
            begun: false,
            strayed: false,
        });
    }

    /// Reports the press, once. A finger's waits until it moves or lifts, as it may be half of a pinch.
    fn commit(&mut self, viewport: &Viewport) -> Option<Stroke> {
        let press = self.press.as_mut().filter(|press| !press.begun)?;
        press.begun = true;
        Some(Stroke::Begin(viewport.to_field(press.start)))
    }

    fn move_to(&mut self, point: Vec2, viewport: &Viewport) -> Vec<Stroke> {
        self.lifted_for = None;
        let Some((before, press)) = self.on_screen.replace(point).zip(self.press.as_mut()) else {
            return Vec::new();
        };
        let from = if press.strayed { before } else { press.start };
        press.strayed |= press.start.distance(point) > TAP_SLOP;
        if !press.strayed {
            return Vec::new();
        }
        let drag = Stroke::Drag { from: viewport.to_field(from), to: viewport.to_field(point) };
        self.commit(viewport).into_iter().chain([drag]).collect()
    }

    fn end(&mut self, viewport: &Viewport) -> Vec<Stroke> {
        let begin = self.commit(viewport);
        let ended = self.press.take().zip(self.on_screen);
        begin
            .into_iter()
            .chain(
                ended.map(|(press, point)| Stroke::End {
                    at: viewport.to_field(point),
                    was_tap: !press.strayed,
                }),
            )
            .collect()
    }
}

fn follow_pointer(
    mut events: MessageReader<WindowEvent>,
    mut pointer: ResMut<Pointer>,
    mut strokes: MessageWriter<Stroke>,
    (viewport, touches, time): (Res<Viewport>, Res<Touches>, Res<Time<Real>>),
    mut contexts: EguiContexts,
) -> Result {
    let panels = contexts.ctx_mut()?;
    // Asked by place, because egui knows nothing of a finger until a frame after it lands.
    let is_on_field = |point: Vec2, see_through: &[egui::Order]| {
        let layer = panels.layer_id_at(egui::pos2(point.x, point.y) / panels.zoom_factor());
        layer.is_none_or(|layer| see_through.contains(&layer.order))
            && viewport.field.contains(viewport.to_field(point))
    };
    // The circle passes under a toast, but a press does not.
    let can_press = |point| is_on_field(point, &[egui::Order::Background]);
    let can_hover = |point| is_on_field(point, &[egui::Order::Background, egui::Order::Tooltip]);
    for event in events.read() {
        match event {
            WindowEvent::CursorMoved(moved) => {
                pointer.is_finger = false;
                strokes.write_batch(pointer.move_to(moved.position, &viewport));
            }
            WindowEvent::MouseButtonInput(click) if click.button == MouseButton::Left => {
                if click.state == ButtonState::Pressed {
                    pointer.begin(can_press);
                    strokes.write_batch(pointer.commit(&viewport));
                } else {
                    strokes.write_batch(pointer.end(&viewport));
                }
            }
            WindowEvent::CursorLeft(_) if !pointer.is_finger => {
                (pointer.on_screen, pointer.press) = (None, None)
            }
            // A second finger makes it a pinch.
            WindowEvent::TouchInput(_) if touches.iter().count() > 1 => pointer.press = None,
            WindowEvent::TouchInput(touch) => match touch.phase {
                TouchPhase::Started => {
                    (pointer.on_screen, pointer.is_finger, pointer.lifted_for) =
                        (Some(touch.position), true, None);
                    pointer.begin(can_press);
                }
                TouchPhase::Moved => {
                    strokes.write_batch(pointer.move_to(touch.position, &viewport));
                }
                TouchPhase::Ended | TouchPhase::Canceled => {
                    pointer.lifted_for = Some(0.0);
                    strokes.write_batch(pointer.end(&viewport));
                }
            },
            _ => {}
        }
    }
    pointer.lifted_for = pointer.lifted_for.map(|seconds| seconds + time.delta_secs());
    let is_present = pointer.lifted_for.is_none_or(|seconds| seconds < LINGER_SECONDS);
    pointer.over_field = pointer
        .on_screen
        .filter(|&point| is_present && can_hover(point))
        .map(|point| viewport.to_field(point));
    Ok(())
}
