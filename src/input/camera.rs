//! Zoom and pan: by wheel, right or middle drag, arrow keys, a pinch, or one finger at the screen's edge.

use bevy::{
    ecs::{schedule::ScheduleConfigs, system::ScheduleSystem},
    input::{
        gestures::PinchGesture,
        mouse::{AccumulatedMouseScroll, MouseScrollUnit},
    },
    prelude::*,
};

use super::{bindings::Actions, steering::held_way};
use crate::play::{Lens, Pace, Pointer, Selection, Viewport, Watched};

/// In points a second.
const PAN_SPEED: f32 = 700.0;
/// A drag this near the screen's edge, in points, pans.
const EDGE: f32 = 70.0;
/// A wheel that reports distance goes about this many points for each notch.
const NOTCH: f32 = 110.0;

pub(super) fn systems() -> ScheduleConfigs<ScheduleSystem> {
    (use_mouse, use_arrows, use_fingers, follow_selection).chain()
}

fn use_mouse(
    (scroll, buttons, pointer): (Res<AccumulatedMouseScroll>, Res<ButtonInput<MouseButton>>, Res<Pointer>),
    (mut pinches, window): (MessageReader<PinchGesture>, Single<&Window>),
    mut viewport: ResMut<Viewport>,
    mut before: Local<Option<Vec2>>,
) {
    let notch = if scroll.unit == MouseScrollUnit::Line { 1.0 } else { NOTCH * window.scale_factor() };
    let pinched: f32 = pinches.read().map(|PinchGesture(growth)| growth.exp()).product();
    #[cfg(target_arch = "wasm32")]
    let pinched = pinched * crate::host::take_pinch();
    let factor = 1.25_f32.powf(scroll.delta.y / notch) * pinched;
    if let Some(point) = pointer.on_screen.filter(|_| pointer.over_field.is_some() && factor != 1.0) {
        viewport.zoom_by(factor, point);
    }
    let now = pointer.on_screen.filter(|_| buttons.any_pressed([MouseButton::Right, MouseButton::Middle]));
    if let Some((before, now)) = std::mem::replace(&mut *before, now).zip(now) {
        viewport.pan_by(before - now);
    }
}

fn use_arrows(
    (actions, pointer, time): (Actions, Res<Pointer>, Res<Time<Real>>),
    mut viewport: ResMut<Viewport>,
) {
    if !pointer.device.is_steered() && held_way(&actions) != Vec2::ZERO {
        viewport.pan_by(held_way(&actions) * PAN_SPEED * time.delta_secs().min(0.1));
    }
}

fn use_fingers(
    touches: Res<Touches>,
    (pointer, watched): (Res<Pointer>, Watched),
    time: Res<Time<Real>>,
    mut viewport: ResMut<Viewport>,
    mut before: Local<Option<(Vec2, f32)>>,
) {
    let fingers: Vec<_> = touches.iter().map(|touch| touch.position()).collect();
    let pinch = if let [first, second] = fingers[..] {
        Some((first.midpoint(second), first.distance(second).max(1.0)))
    } else {
        None
    };
    if let Some(((was_at, was_apart), (at, apart))) = std::mem::replace(&mut *before, pinch).zip(pinch) {
        viewport.pan_by(was_at - at);
        viewport.zoom_by(apart / was_apart, at);
    }
    // Upright, a herding finger is never far from an edge, and the camera frames the herd by itself.
    let holds_still = pointer.is_panning || (viewport.is_upright() && watched.is_all_herding());
    if let Some(point) =
        pointer.on_screen.filter(|_| pointer.is_finger() && pointer.is_dragging && !holds_still)
    {
        let edge = EDGE.min(viewport.window.x / 10.0);
        let past_margin =
            point - point.clamp(Vec2::splat(edge), (viewport.window - edge).max(Vec2::splat(edge)));
        viewport.pan_by(past_margin / EDGE * PAN_SPEED * time.delta_secs().min(0.1));
    }
}

/// Unless it is followed, a subject is only brought out from under the lens, and not while the player is panning.
fn follow_selection(
    (lens, selection, pace): (Res<Lens>, Res<Selection>, Res<Pace>),
    watched: Watched,
    mut viewport: ResMut<Viewport>,
    mut left_at: Local<Rect>,
) {
    if let Some(at) =
        selection.0.filter(|_| lens.is_open).and_then(|subject| watched.place_of(subject, pace.lag))
    {
        let (point, stage) = (viewport.to_screen(at), viewport.stage());
        if lens.follows {
            viewport.look_at(at);
        } else if viewport.visible().contains(viewport.orientation.show(at))
            && !stage.contains(point)
            && *left_at == viewport.visible()
        {
            viewport.pan_by(point - point.clamp(stage.min, stage.max).move_towards(stage.center(), EDGE));
        }
    }
    *left_at = viewport.visible();
}
