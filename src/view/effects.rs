//! Feedback that flies and fades: the view's answer to reports.

use bevy::prelude::*;

use super::{Canvas, Stamp, canvas::noise};
use crate::{
    art::{
        self,
        palette::{BARN, CARROT, GOLD, LEAF, Rgba, WATER},
    },
    play::{Frame, Settings, Viewport, Watched, for_each_screen},
    sim::{
        Simulation,
        base::{Looks, Report},
        content::{Good, Id, Kind},
        farm::Farm,
        units::roles::Storehouse,
    },
};

/// Past this many, a crowd's effects add nothing but work.
const MOST_PARTICLES: usize = 160;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(for_each_screen::<Particles>);
    app.add_systems(
        Update,
        (start_farm_effects.run_if(resource_exists::<Farm>), start_herding_effects, age_particles)
            .chain()
            .in_set(Frame::React),
    );
}

#[derive(Resource, Default)]
pub(super) struct Particles {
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

    fn confetti(&mut self, at: Vec2, of_each: u32, radius: f32) {
        const COLOURS: [Rgba; 5] = [BARN, CARROT, GOLD, LEAF, WATER];
        COLOURS.into_iter().for_each(|tint| {
            self.burst(Stamp::new(art::CONFETTI, at).scaled(1.8).tinted(tint).unlit(), of_each, radius)
        });
    }
}

fn start_farm_effects(
    mut reports: MessageReader<Report>,
    (farm, settings): (Res<Farm>, Res<Settings>),
    mut particles: ResMut<Particles>,
) {
    let size = farm.field().size();
    let home_of = |good: Id<Good>| {
        let storehouse =
            farm.units().find(|seen| seen.get().is_some_and(|&Storehouse(store)| store == good.store));
        storehouse.map_or(Vec2::new(size.x - 150.0, 50.0), |seen| seen.unit.area().center())
    };
    for report in reports.read().filter(|_| !settings.reduced_motion) {
        if particles.all.len() > MOST_PARTICLES {
            continue;
        }
        match *report {
            // A herd's bounties would fly across the field that is being herded.
            Report::Gained { at, ref goods, .. } if !farm.is_being_raided() => {
                for (good, piece) in
                    goods.iter().flat_map(|(good, count)| (0..count.min(3)).map(move |piece| (good, piece)))
                {
                    particles.throw(
                        Stamp::new(good.picture(), at).scaled(0.8).unlit(),
                        home_of(good),
                        piece as f32 * 0.08,
                    );
                }
            }
            Report::Started { at, design, good } => {
                let (picture, count) = match design.kind {
                    Kind::Plant => (art::LEAF, 4),
                    Kind::Animal | Kind::Fruit | Kind::Consumer => (art::HEART, 3),
                    Kind::Fish => (art::DROP, 8),
                    _ => (art::PUFF, 5),
                };
                particles.burst(Stamp::new(picture, at), count, 50.0);
                let needs =
                    good.and_then(|good| good.get().made.as_ref()).filter(|_| design.kind != Kind::Plant);
                for (need, _) in needs.iter().flat_map(|recipe| recipe.needs.iter()) {
                    particles.throw(Stamp::new(need.picture(), home_of(need)).scaled(0.7).unlit(), at, 0.0);
                }
            }
            Report::Fertilised { at } => particles.burst(Stamp::new(art::SPARKLE, at).unlit(), 6, 50.0),
            Report::Placed { at } | Report::Removed { at } | Report::WentHome { at } => {
                particles.burst(Stamp::new(art::PUFF, at), 7, 65.0)
            }
            Report::Wave { at } => {
                particles.burst(Stamp::new(art::PUFF, at).scaled(1.4).tinted([200, 160, 110, 255]), 16, 120.0)
            }
            Report::PumpkinGrew { at, .. } => {
                particles.burst(Stamp::new(art::DROP, at).scaled(1.3), 10, 80.0)
            }
            Report::Upgraded(upgrade) => {
                let badge = Stamp::new(upgrade.picture(), size / 2.0).unlit();
                particles.burst(Stamp::new(art::SPARKLE, badge.at).unlit(), 14, 260.0);
                for (turn, seen) in farm.units().filter(|seen| upgrade.improves(seen.unit.design)).enumerate()
                {
                    let at = farm.spot(seen.unit, 0.0);
                    particles.throw(badge.scaled(1.3), at, turn as f32 * 0.05);
                    particles.burst(Stamp::new(art::SPARKLE, at).unlit(), 3, 60.0);
                }
            }
            Report::Built { at, is_finished, .. } => {
                particles.burst(Stamp::new(art::PUFF, at).scaled(1.6), 12, 130.0);
                particles.confetti(at, if is_finished { 10 } else { 0 }, 300.0);
            }
            Report::LevelUp(_) if !farm.is_being_raided() => {
                particles.confetti(size * Vec2::new(0.5, 0.3), 16, 520.0)
            }
            _ => {}
        }
    }
}

fn start_herding_effects(
    mut reports: MessageReader<Report>,
    (watched, settings, viewport): (Watched, Res<Settings>, Res<Viewport>),
    mut particles: ResMut<Particles>,
) {
    let Some(place) = watched.herding().filter(|_| !settings.reduced_motion) else { return reports.clear() };
    let (show, hutches) = (|at| viewport.orientation.show(at), &place.grounds().hutches);
    let leaping = |looks: Looks, from: Vec2, to: Vec2| {
        Stamp::new(format!("rabbit_{}_flee", looks.name()), from).facing(to.x - from.x)
    };
    for report in reports.read() {
        match *report {
            Report::HerdPenned(herd) => {
                for hutch in hutches.iter().map(|hutch| show(hutch.center())) {
                    particles.burst(Stamp::new(art::HEART, hutch).scaled(1.4).unlit(), herd.min(20), 240.0);
                    particles.confetti(hutch, herd.min(30) / 3, 330.0);
                }
            }
            _ if particles.all.len() > MOST_PARTICLES => {}
            Report::PumpkinBitten { at } => {
                particles.burst(Stamp::new(art::CRUMB, show(at)).scaled(2.0).tinted(CARROT).unlit(), 8, 90.0)
            }
            Report::ToolUsed { at, .. } => particles.burst(Stamp::new(art::PUFF, show(at)), 8, 80.0),
            Report::CropEaten { at } => {
                particles.burst(Stamp::new(art::CRUMB, show(at)).scaled(1.4), 10, 55.0)
            }
            Report::Splash { at } => particles.burst(Stamp::new(art::DROP, show(at)).scaled(1.2), 6, 55.0),
            Report::TurnedAway { at, to, looks } => {
                particles.throw(leaping(looks, show(at), show(to)), show(to), 0.0);
                particles.burst(Stamp::new(art::ICON_CLOSE, show(at)).scaled(0.7).unlit(), 4, 70.0);
            }
            Report::Penned { at, looks, combo } => {
                let hutch = hutches.iter().find(|hutch| hutch.inflate(40.0).contains(at));
                let door = hutch.map_or(show(at), |hutch| show(hutch.center()) + Vec2::Y * 45.0);
                particles.throw(leaping(looks, show(at), door), door, 0.0);
                particles.burst(
                    Stamp::new(art::SPARKLE, door).unlit(),
                    2,
                    80.0 + 10.0 * combo.min(12) as f32,
                );
            }
            _ => {}
        }
    }
}

fn age_particles(mut particles: ResMut<Particles>, time: Res<Time>) {
    particles.all.iter_mut().for_each(|particle| particle.age += time.delta_secs());
    particles.all.retain(|particle| particle.age < particle.seconds);
}

pub(super) fn paint_particles(particles: Res<Particles>, mut canvas: ResMut<Canvas>) {
    for &Particle { stamp, to, arc, spin, age, seconds } in
        particles.all.iter().filter(|particle| particle.age >= 0.0)
    {
        let way = age / seconds;
        let offset = (to - stamp.at) * way - Vec2::Y * arc * 4.0 * way * (1.0 - way);
        canvas.lay(stamp.moved(offset).turned(spin * age).scaled(((1.0 - way) * 5.0).min(1.0)));
    }
}
