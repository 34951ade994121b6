//! Timing launches by the wall clock, and frames by CPU time.

use std::{
    ops::Range,
    time::{Duration, Instant},
};

use bevy::{
    diagnostic::FrameCount,
    ecs::system::NonSendMarker,
    prelude::*,
    render::{
        Render, RenderApp, RenderSystems,
        render_resource::PipelineCache,
        renderer::{RenderGraph, RenderGraphSystems},
    },
};
use cpu_time::{ProcessTime, ThreadTime};

/// Until the first frame for which every shader has been compiled.
pub fn time_launch(app: &mut App, scene: &'static str, started: Instant) {
    let report = move |pipelines: Res<PipelineCache>, mut frames: Local<u32>| {
        *frames += 1;
        if *frames > 2 && pipelines.waiting_pipelines().count() == 0 {
            println!("{scene}: {} ms", started.elapsed().as_millis());
            std::process::exit(0);
        }
    };
    app.sub_app_mut(RenderApp).add_systems(Render, report.in_set(RenderSystems::Cleanup));
}

#[derive(Resource, Default)]
struct Stopwatch {
    frame_began: Duration,
    /// Each frame's number, and the main thread's time in milliseconds: simulation, view and panels.
    frames: Vec<(u32, f32)>,
    steady_since: Option<(ProcessTime, Instant)>,
}

/// The slowest of all `frames`, and the usual cost from frame `steady` on.
pub fn time_frames(app: &mut App, scene: &'static str, frames: Range<u32>, steady: u32) {
    let is_drawn = std::env::args().any(|argument| argument == "drawn");
    app.sub_app_mut(RenderApp)
        .configure_sets(RenderGraph, RenderGraphSystems::Render.run_if(move || is_drawn));
    let begin =
        |mut watch: ResMut<Stopwatch>, _: NonSendMarker| watch.frame_began = ThreadTime::now().as_duration();
    let end = move |frame: Res<FrameCount>, mut watch: ResMut<Stopwatch>, _: NonSendMarker| {
        let spent = ThreadTime::now().as_duration() - watch.frame_began;
        if frames.contains(&frame.0) {
            watch.frames.push((frame.0, spent.as_secs_f32() * 1000.0));
        }
        if frame.0 == steady {
            watch.steady_since = Some((ProcessTime::now(), Instant::now()));
        } else if frame.0 == frames.end {
            watch.report(scene, steady);
            if let Some((_, since)) = watch.steady_since.filter(|_| is_drawn) {
                println!(
                    "{:.0} frames a second",
                    (frames.end - steady) as f32 / since.elapsed().as_secs_f32()
                );
            }
            std::process::exit(0);
        }
    };
    app.init_resource::<Stopwatch>().add_systems(First, begin).add_systems(Last, end);
}

impl Stopwatch {
    fn report(&mut self, scene: &str, steady: u32) {
        self.frames.sort_by(|a, b| b.1.total_cmp(&a.1));
        let usual: Vec<_> = self.frames.iter().filter(|(frame, _)| *frame >= steady).collect();
        let all_threads = self.steady_since.unwrap().0.elapsed().as_secs_f32() * 1000.0 / usual.len() as f32;
        let slowest: Vec<_> =
            self.frames[..6].iter().map(|(frame, ms)| format!("{ms:.1} (frame {frame})")).collect();
        println!(
            "{scene}: all threads {all_threads:.2} ms; main thread {:.2}, slowest {}",
            usual[usual.len() / 2].1,
            slowest.join(", ")
        );
    }
}
