//! The real game in a real window, one tick a frame: `cargo bench --bench frames [-- SCENE]`.
//!
//! It reports the main thread's CPU time, which is simulation, view and panels, and leaves out the
//! renderer's. That way the figures mean the same with and without a GPU.

use std::{process::Command, time::Duration};

use bevy::{diagnostic::FrameCount, prelude::*, time::TimeUpdateStrategy};
use burrowfield::{
    bots::{Session, Style},
    game::{self, GameTick, Keeper, Launch, MeadowSetup},
    sim::farm::{self, Farm},
    storage::{Shelf, save::Save, wall_clock},
    ui::{Lens, Panel},
    view::{Canvas, Viewport},
};
use cpu_time::ThreadTime;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const SCENES: [&str; 6] = ["crowd", "crowd-lens", "crowd-zoomed", "million", "fair", "two-hours"];
const WARM_UP_FRAMES: u32 = 30;

#[derive(Resource, Default)]
struct Stopwatch {
    started: Duration,
    ticking: Duration,
    /// Each frame's number, its whole time and the simulation's share, in milliseconds.
    frames: Vec<(u32, f32, f32)>,
}

fn cpu() -> Duration {
    ThreadTime::now().as_duration()
}

fn main() {
    let Some(scene) = std::env::args().find(|argument| SCENES.contains(&argument.as_str())) else {
        // A process can open only one event loop.
        return SCENES.iter().for_each(|scene| {
            assert!(Command::new(std::env::current_exe().unwrap()).arg(scene).status().unwrap().success())
        });
    };
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("farm.json");
    let meadow = |rabbits| Launch::Meadow(Box::new(MeadowSetup::new(None, Some(rabbits), None).unwrap()));
    let (launch, frames) = match scene.as_str() {
        "million" => (meadow(1_000_000), 60),
        "fair" => {
            Shelf::at(path.clone()).write("", &eve_of_the_fair().encode()).unwrap();
            (Launch::Farm, 2400)
        }
        "two-hours" => (Launch::Farm, 1800),
        _ => (meadow(100_000), 200),
    };

    let mut app = game::build(launch, move || Shelf::at(path.clone()), Keeper::default());
    app.insert_resource(TimeUpdateStrategy::FixedTimesteps(1)).init_resource::<Stopwatch>();
    app.add_systems(First, |mut watch: ResMut<Stopwatch>| watch.started = cpu());
    let note_ticking = |mut watch: ResMut<Stopwatch>| watch.ticking = cpu() - watch.started;
    app.add_systems(RunFixedMainLoop, note_ticking.in_set(RunFixedMainLoopSystems::AfterFixedMainLoop));
    app.add_systems(Last, (act_out(scene.clone()), stop_after(scene, frames)).chain());
    // Without a GPU, rasterising would take a hundred times longer than what is measured.
    app.add_systems(Last, |mut canvas: ResMut<Canvas>| canvas.stamps.truncate(1));
    app.run();
}

/// A herder's farm, five seconds before the warning of the last raid.
fn eve_of_the_fair() -> Save {
    let mut session = Session::new(Farm::new(1), Style::Herder);
    session.play(29 * 240 + 125);
    Save { saved_at: wall_clock() + 60_000, farm: session.farm.snapshot() }
}

fn act_out(scene: String) -> impl FnMut(&mut World) {
    move |world| match (scene.as_str(), world.resource::<FrameCount>().0) {
        ("crowd-lens", 5) => world.resource_mut::<Lens>().is_open = true,
        ("crowd-zoomed", 5) => world.resource_mut::<Viewport>().zoom_by(30.0, Vec2::new(640.0, 360.0)),
        ("fair", frame @ 2000..2200) if frame % 40 == 0 => {
            let panels = [Panel::Shop, Panel::Orders, Panel::Almanac, Panel::Menu, Panel::None];
            *world.resource_mut::<Panel>() = panels[(frame as usize - 2000) / 40];
        }
        ("two-hours", frame @ 5..) => {
            (0..240).for_each(|_| play_a_tick(world));
            if frame % 225 == 0 {
                let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
                println!(
                    "minute {}: {}",
                    frame / 15,
                    status.lines().find(|line| line.starts_with("VmRSS")).unwrap_or("?")
                );
            }
        }
        _ => {}
    }
}

fn play_a_tick(world: &mut World) {
    let mut farm = world.resource_mut::<Farm>();
    let commands: Vec<farm::Command> = Style::Herder.play(&farm);
    commands.into_iter().for_each(|command| farm.command(command).unwrap_or_default());
    world.run_schedule(GameTick);
}

fn stop_after(
    scene: String,
    frames: u32,
) -> impl FnMut(Res<FrameCount>, ResMut<Stopwatch>, MessageWriter<AppExit>) {
    move |frame, mut watch, mut exit| {
        let [whole, ticking] = [cpu() - watch.started, watch.ticking].map(|time| time.as_secs_f32() * 1000.0);
        if frame.0 > WARM_UP_FRAMES {
            watch.frames.push((frame.0, whole, ticking));
        }
        if frame.0 != WARM_UP_FRAMES + frames {
            return;
        }
        // The fair's figures are for the time when all three waves are out.
        let median = |from: u32, of: fn(&(u32, f32, f32)) -> f32| {
            let mut times: Vec<_> = watch.frames.iter().filter(|frame| frame.0 >= from).map(of).collect();
            times.sort_by(f32::total_cmp);
            times[times.len() / 2]
        };
        let from = if scene == "fair" { frames - 90 } else { 0 };
        let (whole, rest) = (median(from, |frame| frame.1), median(from, |frame| frame.1 - frame.2));
        watch.frames.sort_by(|a, b| b.1.total_cmp(&a.1));
        let slowest: Vec<_> =
            watch.frames[..6].iter().map(|(frame, whole, _)| format!("{whole:.1} (frame {frame})")).collect();
        println!("{scene}: median {whole:.2} ms, {rest:.2} without the tick; slowest {}", slowest.join(", "));
        exit.write(AppExit::Success);
    }
}
