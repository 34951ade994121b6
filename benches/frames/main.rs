//! The real game in a real window, one tick a frame: `cargo bench --bench frames [-- SCENE [drawn]]`.
//!
//! Everything is prepared and uploaded, but nothing is rasterised, so the figures mean the same with and
//! without a GPU. Only the launches draw, and a scene that is `drawn`, which also gives its frame rate.

mod plain_bevy;
mod stopwatch;

use std::{path::Path, process::Command, time::Instant};

use bevy::{diagnostic::FrameCount, prelude::*, time::TimeUpdateStrategy};
use burrowfield::{
    app,
    bots::{Bot, Session, Style},
    play::{Autosave, GameTick, Launch, Lens, MeadowSetup, Panel, SaveSlots, Viewport},
    sim::farm::Farm,
    storage::{SaveSlot, save::Save, wall_clock},
};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const SCENES: [&str; 12] = [
    "launch-empty",
    "launch-title",
    "launch-farm",
    "still-sprites",
    "still",
    "still-zoomed",
    "still-few",
    "crowd",
    "crowd-lens",
    "million",
    "fair",
    "two-hours",
];

fn main() {
    let started = Instant::now();
    let Some(scene) = SCENES.into_iter().find(|scene| std::env::args().any(|argument| argument == *scene))
    else {
        // A process can open only one event loop.
        return SCENES.iter().for_each(|scene| {
            assert!(Command::new(std::env::current_exe().unwrap()).arg(scene).status().unwrap().success())
        });
    };
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("frames");
    std::fs::remove_dir_all(&folder).unwrap_or_default();
    std::fs::create_dir_all(&folder).unwrap();
    let mut app = set_up(scene, &folder.join("farm.json"));
    app.insert_resource(TimeUpdateStrategy::FixedTimesteps(u32::from(!scene.starts_with("still"))));
    match scene {
        _ if scene.starts_with("launch") => stopwatch::time_launch(&mut app, scene, started),
        // The median is for the time when all three waves are out.
        "fair" => stopwatch::time_frames(&mut app, scene, 30..2700, 2360),
        "two-hours" => stopwatch::time_frames(&mut app, scene, 30..1801, 30),
        _ => stopwatch::time_frames(&mut app, scene, 300..500, 300),
    }
    app.add_systems(Update, act_out(scene)).run();
}

fn set_up(scene: &str, save: &Path) -> App {
    let meadow = |rabbits| Launch::Meadow(Box::new(MeadowSetup::new(None, Some(rabbits), None).unwrap()));
    let launch = match scene {
        "launch-empty" => return plain_bevy::empty_window(),
        "still-sprites" => return plain_bevy::sprites(100_000),
        "launch-title" => Launch::Title,
        "launch-farm" | "two-hours" => Launch::Farm,
        "fair" => {
            SaveSlot::at(save.into()).write("", &eve_of_the_fair().encode()).unwrap();
            Launch::Farm
        }
        "still-few" => meadow(100),
        "million" => meadow(1_000_000),
        _ => meadow(100_000),
    };
    let slots = SaveSlots {
        farm: SaveSlot::at(save.into()),
        settings: SaveSlot::at(save.with_file_name("settings.json")),
        medals: SaveSlot::at(save.with_file_name("medals.json")),
    };
    app::build(launch, slots, Autosave::default())
}

/// A herder's farm, five seconds before the warning of the last raid.
fn eve_of_the_fair() -> Save {
    let mut session = Session::new(Farm::new(1), Style::Herder);
    session.play(29 * 240 + 125);
    Save { saved_at: wall_clock() + 60_000, farm: session.farm.snapshot() }
}

fn act_out(scene: &'static str) -> impl FnMut(&mut World) {
    move |world| match (scene, world.resource::<FrameCount>().0) {
        ("crowd-lens", 5) => world.resource_mut::<Lens>().is_open = true,
        // A crowd opens zoomed in.
        (_, 4) if world.contains_resource::<Viewport>() => {
            world.resource_mut::<Viewport>().zoom_by(0.0, Vec2::ZERO)
        }
        ("still-zoomed", 5) => world.resource_mut::<Viewport>().zoom_by(30.0, Vec2::new(640.0, 360.0)),
        ("fair", frame @ 2000..2200) if frame % 40 == 0 => {
            let panels = [Panel::Shop, Panel::Orders, Panel::Almanac, Panel::Standings, Panel::None];
            *world.resource_mut::<Panel>() = panels[(frame as usize - 2000) / 40];
        }
        ("two-hours", frame @ 5..) => {
            (0..240).for_each(|_| play_a_tick(world));
            if frame % 225 == 0 {
                let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
                let resident = status.lines().find(|line| line.starts_with("VmRSS")).unwrap_or("?");
                println!("minute {}: {resident}", frame / 15);
            }
        }
        _ => {}
    }
}

fn play_a_tick(world: &mut World) {
    let mut farm = world.resource_mut::<Farm>();
    for command in Bot::from(Style::Herder).play(&farm) {
        farm.command(command).unwrap_or_default();
    }
    world.run_schedule(GameTick);
}
