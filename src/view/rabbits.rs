//! How a rabbit looks: a pose for each state, and a hop.

use bevy::prelude::*;

use super::{Canvas, Stamp, canvas::noise};
use crate::{
    art::{self, Picture},
    sim::rabbit::{Rabbit, RabbitState},
};

/// In the order of the rabbit's diagram.
#[derive(Clone, Copy, PartialEq)]
pub enum Pose {
    Wander,
    Seek,
    Eat,
    Flee,
}

impl From<RabbitState> for Pose {
    fn from(state: RabbitState) -> Self {
        match state {
            RabbitState::Wander(_) => Self::Wander,
            RabbitState::Seek(_) => Self::Seek,
            RabbitState::Eat(_) => Self::Eat,
            RabbitState::Flee(_) => Self::Flee,
        }
    }
}

impl Pose {
    const NAMES: [&str; 4] = ["wander", "seek", "eat", "flee"];

    /// A coat's four pictures, indexed by pose.
    pub fn pictures(coat: &str) -> [Picture; 4] {
        Self::NAMES.map(|pose| Picture::named(&format!("rabbit_{coat}_{pose}")))
    }

    /// A shape that tells the states apart without colour.
    pub fn marker(self) -> Picture {
        [art::MARKER_WANDER, art::MARKER_SEEK, art::MARKER_EAT, art::MARKER_FLEE][self as usize]
    }

    /// Hops a second, and how high they go.
    fn gait(self) -> (f32, f32) {
        match self {
            Self::Wander => (2.2, 9.0),
            Self::Seek => (3.4, 8.0),
            Self::Eat => (5.0, 0.0),
            Self::Flee => (4.6, 13.0),
        }
    }
}

/// How far from its place a rabbit's picture can reach, at full size.
pub const REACH: f32 = 70.0;
/// A rabbit's place is the middle of its body. Its feet are this much further down.
const FEET: Vec2 = Vec2::new(0.0, 14.0);

/// The rabbit in mid-hop, and its shadow. The arc is a parabola, which is cheaper than a sine.
#[inline]
pub fn hopping<N: Send + Sync>(
    canvas: &Canvas,
    rabbit: &Rabbit<N>,
    pose: Pose,
    picture: Picture,
    at: Vec2,
    size: f32,
) -> Stamp {
    hop(canvas, rabbit.id, canvas.orientation.show_way(rabbit.heading).x, pose, picture, at, size)
}

#[inline]
pub fn hop(
    canvas: &Canvas,
    id: u32,
    facing: f32,
    pose: Pose,
    picture: Picture,
    at: Vec2,
    size: f32,
) -> Stamp {
    let (hertz, height) = pose.gait();
    let phase = (canvas.time * hertz + noise(id)).fract();
    let lift = 4.0 * phase * (1.0 - phase) * canvas.motion;
    let squash = (lift - 0.5 * canvas.motion) * if pose == Pose::Eat { 0.08 } else { 0.2 };
    let tilt =
        if pose == Pose::Eat { 0.0 } else { (phase - 0.5) * 0.35 * canvas.motion * lift.min(0.5) * 2.0 };
    Stamp::new(picture, at + (FEET - Vec2::Y * lift * height) * size)
        .stretched(Vec2::new(1.0 - squash * 0.7, 1.0 + squash) * size)
        .facing(facing)
        .turned(tilt * facing.signum())
}

pub fn shadow(picture: Picture, at: Vec2, size: f32) -> Stamp {
    Stamp::new(picture, at + FEET * size).scaled(size)
}
