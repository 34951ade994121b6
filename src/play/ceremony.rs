//! The ending, act by act. The verdict is the farm's; this is only how far the player has got in seeing it.

use bevy::prelude::*;

use super::{Absence, Attention, Cue, News, Panel, Selection, Settings, Tool, Viewport, for_each_screen};
use crate::sim::{farm::Farm, units::roles::Farmhouse};

/// The fairground lies this deep beyond the field's bottom edge.
pub const FAIRGROUND_DEPTH: f32 = 390.0;
/// The judges read out one line of the points in this long.
const LINE_SECONDS: f32 = 2.2;
const LEAST_SECONDS: f32 = 0.8;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(for_each_screen::<Ceremony>);
}

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Act {
    Arrival,
    Judging,
    Result,
    Parade,
    Rosette,
    Credits,
}

impl Act {
    /// How long it lasts if it is left alone, and what follows.
    fn course(self) -> Option<(f32, Self)> {
        match self {
            Self::Arrival => Some((4.0, Self::Judging)),
            Self::Judging => Some((LINE_SECONDS * 5.0 + 0.5, Self::Result)),
            Self::Result => Some((12.0, Self::Parade)),
            Self::Parade => Some((16.0, Self::Rosette)),
            Self::Rosette => Some((8.0, Self::Credits)),
            Self::Credits => None,
        }
    }
}

#[derive(Resource, Default)]
pub struct Ceremony {
    /// There is none outside the ending.
    pub act: Option<Act>,
    /// Since the act began.
    pub seconds: f32,
}

impl Ceremony {
    pub fn is_on(ceremony: Res<Self>) -> bool {
        ceremony.act.is_some()
    }

    fn go_on(&mut self) {
        if let Some((_, next)) = self.act.and_then(Act::course) {
            *self = Self { act: Some(next), seconds: 0.0 };
        }
    }

    /// Goes on, unless the act is so new that the press was meant for the one before.
    pub fn skip(&mut self) {
        if self.seconds > LEAST_SECONDS {
            self.go_on();
        }
    }

    /// From 0 to 1 through the act.
    pub fn progress(&self) -> f32 {
        self.act.and_then(Act::course).map_or(1.0, |(lasts, _)| (self.seconds / lasts).min(1.0))
    }

    /// How much of this line of the points has been counted, from 0 to 1.
    pub fn counted(&self, line: usize) -> f32 {
        match self.act {
            Some(Act::Judging) => ((self.seconds / LINE_SECONDS - line as f32) * 1.4).clamp(0.0, 1.0),
            act => f32::from(act > Some(Act::Judging)),
        }
    }

    /// Where each of so many rabbits is along the road, from 0 at the field's left edge to 1 at its right.
    pub fn parade(&self, rabbits: usize) -> impl Iterator<Item = f32> + use<> {
        const GAP: f32 = 0.065;
        let head = self.progress() * (1.15 + GAP * rabbits as f32) - 0.03;
        (0..if self.act == Some(Act::Parade) { rabbits } else { 0 })
            .map(move |place| head - GAP * place as f32)
    }
}

pub(super) fn conduct(
    (farm, absence, time): (Res<Farm>, Res<Absence>, Res<Time<Real>>),
    (panel, attention): (Res<Panel>, Res<Attention>),
    (mut ceremony, mut tool, mut selection): (ResMut<Ceremony>, ResMut<Tool>, ResMut<Selection>),
    mut cues: MessageWriter<Cue>,
    mut heard: Local<Option<Act>>,
) {
    let Some(News::Fair(verdict)) = News::next(&farm, &absence) else {
        *ceremony = default();
        return;
    };
    (*tool, selection.0) = default();
    let counted =
        |ceremony: &Ceremony| ((0..5).map(|line| ceremony.counted(line)).sum::<f32>() * 12.0) as u32;
    let before = counted(&ceremony);
    ceremony.act.get_or_insert(Act::Arrival);
    if *panel == Panel::None && *attention == Attention::Here {
        // It is the player's time, whatever the pace. One slow frame must not skip an act.
        ceremony.seconds += time.delta_secs().min(0.25);
    }
    // The result is shown only once, so it waits to be dismissed.
    if ceremony.progress() >= 1.0 && ceremony.act != Some(Act::Result) {
        ceremony.go_on();
    }
    let cue = match ceremony.act.filter(|&act| heard.replace(act) != Some(act)) {
        Some(Act::Arrival) => Some("fair_opens"),
        Some(Act::Judging) => Some("drumroll"),
        Some(Act::Result) => Some(if verdict.standings.place() == 1 { "cheer" } else { "thanks" }),
        Some(Act::Rosette) => Some("firework"),
        _ => (counted(&ceremony) != before).then_some("tally"),
    };
    cues.write_batch(cue.map(Cue));
}

/// The camera goes down to the fairground, home to the farmhouse, and back to the whole farm.
pub(super) fn point_the_camera(
    (ceremony, farm, settings, time): (Res<Ceremony>, Res<Farm>, Res<Settings>, Res<Time<Real>>),
    mut viewport: ResMut<Viewport>,
    mut was_on: Local<bool>,
) {
    let size = viewport.field.size();
    let share = if settings.reduced_motion { 1.0 } else { 1.0 - (-2.0 * time.delta_secs()).exp() };
    match (ceremony.act, std::mem::replace(&mut *was_on, ceremony.act.is_some())) {
        (Some(Act::Rosette | Act::Credits), _) => {
            let home = farm.with::<Farmhouse>().next().map_or(size / 2.0, |house| house.unit.area().center());
            viewport.glide_to(home.clamp(size * 0.3, size * 0.7), size.y * 0.6, share);
        }
        (Some(_), _) => viewport.glide_to(size / 2.0 + Vec2::Y * FAIRGROUND_DEPTH, size.y, share),
        (None, true) => *viewport = Viewport::whole(viewport.field, viewport.window),
        (None, false) => {}
    }
}
