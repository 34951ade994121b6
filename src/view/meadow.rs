//! Painting the Meadow, from one rabbit to millions.

use bevy::prelude::*;

use super::{
    Canvas, Layer, Picture, Stamp,
    rabbits::{self, Pose, REACH},
};
use crate::{
    game::Pace,
    sim::{
        meadow::{Meadow, Pasture},
        rabbit::{Eat, Flee, Rabbit, Seek, Wander},
        tick::SECONDS_PER_TICK,
    },
    ui::Lens,
};

const COATS: [&str; 3] = ["white", "common", "grey"];
const RABBIT_SIZE: f32 = 0.85;
/// Below this many points a unit, a rabbit is a speck: no hop, shadow, sorting or twin across the wrap.
const FAR: f32 = 0.2;
/// A rabbit is about this many units wide, and however far away it is drawn up to this many points wide.
const WIDTH: f32 = 44.0;
const SPECK: f32 = 5.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, paint.in_set(Layer::Standing));
}

fn paint(meadow: If<Res<Meadow>>, pace: Res<Pace>, lens: Res<Lens>, mut canvas: ResMut<Canvas>) {
    // Specks grow until they show, but not until they hide each other.
    let elbow_room = (canvas.field.size().element_product() / meadow.population() as f32).sqrt();
    let enlarged = ((SPECK / canvas.scale).min(elbow_room * 1.4) / WIDTH).max(1.0);
    let rules = meadow.pasture().rules;
    let style = Style {
        size: enlarged * RABBIT_SIZE * (rules.rabbit_radius / 12.0).clamp(0.4, 5.0),
        lag: pace.lag,
        longest_step: rules.wander_speed.max(rules.seek_speed).max(rules.flee_speed) * SECONDS_PER_TICK,
        with_markers: lens.is_open && lens.markers,
    };
    paint_carrots(&mut canvas, meadow.pasture(), enlarged);
    paint_rabbits(&mut canvas, meadow.rabbits_in::<Eat>(), Pose::Eat, style);
    paint_rabbits(&mut canvas, meadow.rabbits_in::<Wander>(), Pose::Wander, style);
    paint_rabbits(&mut canvas, meadow.rabbits_in::<Seek>(), Pose::Seek, style);
    paint_rabbits(&mut canvas, meadow.rabbits_in::<Flee>(), Pose::Flee, style);
}

#[derive(Clone, Copy)]
struct Style {
    size: f32,
    lag: f32,
    longest_step: f32,
    with_markers: bool,
}

fn paint_carrots(canvas: &mut Canvas, pasture: &Pasture, enlarged: f32) {
    let (carrot, shadow) = (Picture::named("meadow_carrot"), Picture::named("shadow"));
    let might_show = canvas.might_show(25.0 * enlarged);
    for (at, bites) in pasture.carrots.iter().filter(|&(at, _)| might_show(at)) {
        let size = enlarged * (1.0 - 0.75 * (bites as f32 / pasture.rules.bites as f32).min(1.0));
        canvas.wrapped(at, 25.0 * enlarged, |canvas, at| {
            if canvas.scale >= FAR {
                canvas.lay(rabbits::shadow(shadow, at, size * 0.8));
            }
            canvas.lay(Stamp::new(carrot, at).scaled(size));
        });
    }
}

fn paint_rabbits<'a>(
    canvas: &mut Canvas,
    tables: impl Iterator<Item = &'a [Rabbit]>,
    pose: Pose,
    style: Style,
) {
    let Style { size, lag, longest_step, with_markers } = style;
    let (shadow, marker) = (Picture::named("shadow"), pose.marker());
    let coats = COATS.map(|coat| Pose::pictures(coat)[pose as usize]);
    let coat_of = |rabbit: &Rabbit| coats[rabbit.id as usize % COATS.len()];
    let might_show = canvas.might_show(REACH * size + longest_step);
    for table in tables {
        let in_view = table.iter().filter(|rabbit| might_show(rabbit.at));
        if canvas.scale < FAR {
            let speck = |rabbit| Stamp::new(coat_of(rabbit), rabbit.earlier(lag)).scaled(size);
            canvas.stamps.extend(in_view.map(|rabbit| speck(rabbit).facing(rabbit.heading.x)));
            continue;
        }
        for rabbit in in_view {
            canvas.wrapped(rabbit.earlier(lag), REACH * size, |canvas, at| {
                canvas.lay(rabbits::shadow(shadow, at, size));
                canvas.stand(at.y, rabbits::hopping(canvas, rabbit, pose, coat_of(rabbit), at, size));
                if with_markers {
                    canvas.stand(f32::MAX, Stamp::new(marker, at - Vec2::Y * 58.0 * size));
                }
            });
        }
    }
}
