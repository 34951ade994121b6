//! Painting the Meadow, from one rabbit to millions.

use bevy::prelude::*;

use super::{
    Canvas, Layer, Picture, Stamp,
    canvas::noise,
    rabbits::{self, Pose, REACH},
};
use crate::{
    game::Pace,
    sim::{
        meadow::Meadow,
        rabbit::{Eat, Flee, Rules, Seek, Wander},
        tick::SECONDS_PER_TICK,
    },
    ui::Lens,
};

const COATS: [&str; 3] = ["white", "common", "grey"];
const RABBIT_SIZE: f32 = 0.85;
/// Below this many points a unit, a rabbit is a speck: no hop, no shadow, and no sorting.
const FAR: f32 = 0.2;
/// A rabbit is about this many units wide, and however far away it is drawn up to this many points wide.
const WIDTH: f32 = 44.0;
const SPECK: f32 = 5.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, paint.in_set(Layer::Standing));
}

fn paint(meadow: If<Res<Meadow>>, pace: Res<Pace>, lens: Res<Lens>, mut canvas: ResMut<Canvas>) {
    canvas.paint_meadow(&meadow, pace.lag, lens.is_open && lens.markers);
}

impl Canvas {
    pub fn paint_meadow(&mut self, meadow: &Meadow, lag: f32, with_markers: bool) {
        let (pasture, is_far) = (meadow.pasture(), self.scale < FAR);
        // Specks grow until they show, but not until they hide each other.
        let elbow_room = (self.field.size().element_product() / meadow.population() as f32).sqrt();
        let enlarged = ((SPECK / self.scale).min(elbow_room * 1.4) / WIDTH).max(1.0);
        let (carrot, shadow) = (Picture::named("meadow_carrot"), Picture::named("shadow"));
        let might_show = self.might_show(25.0 * enlarged);
        for (at, bites) in pasture.carrots.iter().filter(|&(at, _)| might_show(at)) {
            let size = enlarged * (1.0 - 0.75 * (bites as f32 / pasture.rules.bites as f32).min(1.0));
            self.wrapped(at, 25.0 * enlarged, |canvas, at| {
                if !is_far {
                    canvas.lay(rabbits::shadow(shadow, at, size * 0.8));
                }
                canvas.lay(Stamp::new(carrot, at).scaled(size));
            });
        }

        let size = enlarged * RABBIT_SIZE * (pasture.rules.rabbit_radius / 12.0).clamp(0.4, 5.0);
        let crowds: [(_, Vec<_>); 4] = [
            (Pose::Eat, meadow.rabbits_in::<Eat>().collect()),
            (Pose::Wander, meadow.rabbits_in::<Wander>().collect()),
            (Pose::Seek, meadow.rabbits_in::<Seek>().collect()),
            (Pose::Flee, meadow.rabbits_in::<Flee>().collect()),
        ];
        let Rules { wander_speed, seek_speed, flee_speed, .. } = pasture.rules;
        let longest_step = wander_speed.max(seek_speed).max(flee_speed) * SECONDS_PER_TICK;
        let might_show = self.might_show(REACH * size + longest_step);
        for (pose, tables) in crowds {
            let (coats, marker) = (COATS.map(|coat| Pose::pictures(coat)[pose as usize]), pose.marker());
            for rabbit in tables.into_iter().flatten().filter(|rabbit| might_show(rabbit.at)) {
                self.wrapped(rabbit.earlier(lag), REACH * size, |canvas, at| {
                    let picture = coats[(noise(!rabbit.id) * COATS.len() as f32) as usize];
                    if is_far {
                        return canvas.lay(Stamp::new(picture, at).scaled(size).facing(rabbit.heading.x));
                    }
                    canvas.lay(rabbits::shadow(shadow, at, size));
                    canvas.stand(at.y, rabbits::hopping(canvas, rabbit, pose, picture, at, size));
                    if with_markers {
                        canvas.stand(f32::MAX, Stamp::new(marker, at - Vec2::Y * 58.0 * size));
                    }
                });
            }
        }
    }
}
