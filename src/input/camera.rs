//! Zoom and pan: by wheel, right or middle drag, arrow keys, pinch, or one finger at the screen's edge.

use bevy::{
    ecs::{schedule::ScheduleConfigs, system::ScheduleSystem},
    input::mouse::{AccumulatedMouseScroll, MouseScrollUnit},
    prelude::*,
};

use crate::play::{Lens, Pace, Pointer, Selection, Viewport, Watched};

/// In points a second.
const PAN_SPEED: f32 = 700.0;
/// A drag this near the screen's edge, in points, pans.
const EDGE: f32 = 70.0;

pub(super) fn systems() -> ScheduleConfigs<ScheduleSystem> {
    (use_mouse, use_arrows, use_fingers, follow_selection).chain()
}

fn use_mouse(
    (scroll, buttons, pointer): (Res<AccumulatedMouseScroll>, Res<ButtonInput<MouseButton>>, Res<Pointer>),
    mut viewport: ResMut<Viewport>,
    mut before: Local<Option<Vec2>>,
) {
    let notches = if scroll.unit == MouseScrollUnit::Line { scroll.delta.y } else { scroll.delta.y / 100.0 };
    if let Some(point) = pointer.on_screen.filter(|_| pointer.over_field.is_some() && notches != 0.0) {
        viewport.zoom_by(1.25_f32.powf(notches), point);
    }
    let now = pointer.on_screen.filter(|_| buttons.any_pressed([MouseButton::Right, MouseButton::Middle]));
    if let Some((before, now)) = std::mem::replace(&mut *before, now).zip(now) {
        viewport.pan_by(before - now);
    }
}

fn use_arrows(keys: Res<ButtonInput<KeyCode>>, time: Res<Time<Real>>, mut viewport: ResMut<Viewport>) {
    let axis = |less, more| f32::from(keys.pressed(more)) - f32::from(keys.pressed(less));
    let way =
        Vec2::new(axis(KeyCode::ArrowLeft, KeyCode::ArrowRight), axis(KeyCode::ArrowUp, KeyCode::ArrowDown));
    viewport.pan_by(way * PAN_SPEED * time.delta_secs().min(0.1));
}

fn use_fingers(
    touches: Res<Touches>,
    pointer: Res<Pointer>,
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
    if let Some(point) = pointer.on_screen.filter(|_| pointer.is_finger && pointer.is_dragging) {
        let past_margin =
            point - point.clamp(Vec2::splat(EDGE), (viewport.window - EDGE).max(Vec2::splat(EDGE)));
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
