//! Feedback that flies, floats and fades: the view's answer to the farm's reports.

use bevy::prelude::*;

use super::{
    Canvas, Layer, Picture, Stamp,
    canvas::noise,
    palette::{BARN, CARROT, GOLD, LEAF, Rgba, WATER},
};
use crate::{
    game::{Frame, Screen, Settings},
    sim::{
        content::{Good, Id, Kind, Role, Store},
        farm::{FIELD, Farm, Report},
    },
};

/// Past this many, a crowd's effects add nothing but work.
const MOST_PARTICLES: usize = 160;
const MOST_FLOATERS: usize = 14;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Particles>().init_resource::<Floaters>();
    app.add_systems(
        Update,
        (start_effects.run_if(resource_exists::<Farm>), age_effects).chain().in_set(Frame::React),
    );
    app.add_systems(Update, paint_particles.in_set(Layer::Top));
}

#[derive(Resource, Default)]
struct Particles {
    all: Vec<Particle>,
    started: u32,
}

/// A picture thrown from one point to another.
struct Particle {
    stamp: Stamp,
    to: Vec2,
    arc: f32,
    spin: f32,
    /// Below zero, it has not left yet.
    age: f32,
    seconds: f32,
}

/// Words that rise from the field. The panels draw them, because they have the typeface.
#[derive(Resource, Default)]
pub struct Floaters(pub Vec<Floater>);

pub struct Floater {
    pub at: Vec2,
    pub picture: Picture,
    pub count: u32,
    /// Its place in a stack, from the bottom.
    pub line: usize,
    /// From 0 to 1.
    pub age: f32,
}

impl Particles {
    fn random(&mut self) -> f32 {
        self.started = self.started.wrapping_add(1);
        noise(self.started)
    }

    fn throw(&mut self, stamp: Stamp, to: Vec2, delay: f32) {
        let seconds = 0.35 + stamp.at.distance(to) / 1800.0;
        let arc = 40.0 + self.random() * 60.0;
        self.all.push(Particle { stamp, to, arc, spin: 0.0, age: -delay, seconds });
    }

    fn burst(&mut self, stamp: Stamp, count: u32, radius: f32) {
        for _ in 0..count {
            let way = Vec2::from_angle(self.random() * std::f32::consts::TAU) * Vec2::new(1.0, 0.6);
            let (to, spin) =
                (stamp.at + way * radius * (0.5 + self.random() / 2.0), self.random() * 8.0 - 4.0);
            self.all.push(Particle {
                stamp,
                to,
                arc: radius * 0.5,
                spin,
                age: 0.0,
                seconds: 0.45 + radius / 400.0,
            });
        }
    }

    fn confetti(&mut self, at: Vec2) {
        const COLOURS: [Rgba; 5] = [BARN, CARROT, GOLD, LEAF, WATER];
        COLOURS.into_iter().for_each(|tint| {
            self.burst(Stamp::of("confetti", at).scaled(1.8).tinted(tint).unlit(), 16, 520.0)
        });
    }
}

impl Floaters {
    /// Gains that come together are added up, and different ones stack.
    fn add(&mut self, at: Vec2, picture: Picture, count: u32) {
        let is_near = |floater: &Floater| floater.age < 0.8 && floater.at.distance(at) < 150.0;
        if let Some(same) = self.0.iter_mut().find(|floater| is_near(floater) && floater.picture == picture) {
            (same.count, same.age) = (same.count + count, same.age.min(0.15));
        } else if self.0.len() < MOST_FLOATERS {
            let stack: Vec<_> = self.0.iter().filter(|floater| is_near(floater)).collect();
            let (at, line) = (stack.first().map_or(at, |below| below.at), stack.len());
            self.0.push(Floater { at, picture, count, line, age: 0.0 });
        }
    }
}

fn start_effects(
    mut reports: MessageReader<Report>,
    (farm, settings): (Res<Farm>, Res<Settings>),
    (mut particles, mut floaters): (ResMut<Particles>, ResMut<Floaters>),
) {
    let place_of = |role| farm.with_role(role).next().map_or(Vec2::ZERO, |seen| seen.unit.area().center());
    let home_of = |good: Id<Good>| match good.store {
        Store::Silo => place_of(Role::Silo),
        Store::Barn => place_of(Role::Barn),
        Store::Purse => Vec2::new(FIELD.width - 150.0, 50.0),
    };
    for report in reports.read() {
        if let Report::Gained { at, goods, xp } = report {
            let gains =
                goods.iter().map(|(good, count)| (good.picture(), count)).chain([("icon_star".into(), *xp)]);
            gains
                .filter(|&(_, count)| count > 0)
                .for_each(|(picture, count)| floaters.add(*at, Picture::named(&picture), count));
        }
        if settings.reduced_motion || particles.all.len() > MOST_PARTICLES {
            continue;
        }
        match *report {
            Report::Gained { at, ref goods, .. } => {
                for (good, piece) in
                    goods.iter().flat_map(|(good, count)| (0..count.min(3)).map(move |piece| (good, piece)))
                {
                    particles.throw(
                        Stamp::of(&good.picture(), at).scaled(0.8).unlit(),
                        home_of(good),
                        piece as f32 * 0.08,
                    );
                }
            }
            Report::Started { at, design, good } => {
                let (picture, count) = match design.kind {
                    Kind::Plant => ("leaf", 4),
                    Kind::Animal | Kind::Fruit | Kind::Consumer => ("heart", 3),
                    Kind::Fish => ("drop", 8),
                    _ => ("puff", 5),
                };
                particles.burst(Stamp::of(picture, at), count, 50.0);
                let needs =
                    good.and_then(|good| good.get().made.as_ref()).filter(|_| design.kind != Kind::Plant);
                for (need, _) in needs.iter().flat_map(|recipe| recipe.needs.iter()) {
                    particles.throw(Stamp::of(&need.picture(), home_of(need)).scaled(0.7).unlit(), at, 0.0);
                }
            }
            Report::Fertilised { at } => particles.burst(Stamp::of("sparkle", at).unlit(), 6, 50.0),
            Report::Placed { at } | Report::Removed { at } | Report::WentHome { at } => {
                particles.burst(Stamp::of("puff", at), 7, 65.0)
            }
            Report::Wave { at } => {
                particles.burst(Stamp::of("puff", at).scaled(1.4).tinted([200, 160, 110, 255]), 16, 120.0)
            }
            Report::CropEaten { at } => particles.burst(Stamp::of("crumb", at).scaled(1.4), 10, 55.0),
            Report::Penned { at, breed, combo } => {
                let door = place_of(Role::Hutch) + Vec2::Y * 45.0;
                particles.throw(
                    Stamp::of(&format!("rabbit_{}_flee", breed.name), at).facing(door.x - at.x),
                    door,
                    0.0,
                );
                particles.burst(
                    Stamp::of("sparkle", door).unlit(),
                    3 + combo * 2,
                    80.0 + 14.0 * combo as f32,
                );
            }
            Report::Upgraded(upgrade) => {
                let badge = Stamp::of(&upgrade.picture(), FIELD.size() / 2.0).unlit();
                particles.burst(Stamp::of("sparkle", badge.at).unlit(), 14, 260.0);
                for (turn, seen) in farm.units().filter(|seen| upgrade.improves(seen.unit.design)).enumerate()
                {
                    let at = farm.spot(seen.unit, 0.0);
                    particles.throw(badge.scaled(1.3), at, turn as f32 * 0.05);
                    particles.burst(Stamp::of("sparkle", at).unlit(), 3, 60.0);
                }
            }
            Report::LevelUp(_) | Report::Fair => particles.confetti(FIELD.size() * Vec2::new(0.5, 0.3)),
            _ => {}
        }
    }
}

fn age_effects(
    mut particles: ResMut<Particles>,
    mut floaters: ResMut<Floaters>,
    time: Res<Time>,
    screen: Res<State<Screen>>,
) {
    let passed = if screen.is_changed() { f32::MAX } else { time.delta_secs() };
    particles.all.iter_mut().for_each(|particle| particle.age += passed);
    particles.all.retain(|particle| particle.age < particle.seconds);
    floaters.0.iter_mut().for_each(|floater| floater.age += passed / 1.4);
    floaters.0.retain(|floater| floater.age < 1.0);
}

fn paint_particles(particles: Res<Particles>, mut canvas: ResMut<Canvas>) {
    for &Particle { stamp, to, arc, spin, age, seconds } in
        particles.all.iter().filter(|particle| particle.age >= 0.0)
    {
        let way = age / seconds;
        let offset = (to - stamp.at) * way - Vec2::Y * arc * 4.0 * way * (1.0 - way);
        canvas.lay(stamp.moved(offset).turned(spin * age).scaled(((1.0 - way) * 5.0).min(1.0)));
    }
}
