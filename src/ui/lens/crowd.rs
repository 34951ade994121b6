//! The crowd over time: a chart of the rabbits in each state, and the same figures as CSV.

use bevy_egui::egui::{Color32, Shape, Stroke};
use egui_plot::{AxisHints, Line, LineStyle, Plot, PlotPoints};

use super::{Record, record::SAMPLE_TICKS};
use crate::{
    art,
    fsm::StateEnum,
    play::Files,
    sim::{TICKS_PER_SECOND, rabbit::RabbitState},
    ui::widgets::*,
};

/// Each state's colour and length of dash, so that colour is not needed to tell them apart.
const LOOKS: [(Color32, Option<f32>); 4] =
    [(LEAF, None), (CARROT, Some(9.0)), (INK, Some(2.5)), (BARN, Some(5.0))];

fn seconds(tick: u64) -> f64 {
    tick as f64 / f64::from(TICKS_PER_SECOND)
}

pub fn to_csv(record: &Record) -> String {
    let header = format!("seconds,{}\r\n", RabbitState::DIAGRAM.states.join(","));
    let line = |(tick, counts): &(u64, [usize; 4])| {
        format!("{},{}\r\n", seconds(*tick), counts.map(|count| count.to_string()).join(","))
    };
    [header].into_iter().chain(record.census.iter().map(line)).collect()
}

pub(super) fn show(ui: &mut Ui, record: &Record, files: &mut Files) {
    let states = RabbitState::DIAGRAM.states;
    let axis = |hints: AxisHints<'static>, spacing: f32| {
        let whole = |value: f64| {
            if value >= 0.0 && value.fract() == 0.0 { grouped(value as u64) } else { String::new() }
        };
        vec![hints.formatter(move |mark, _| whole(mark.value)).label_spacing(spacing..=spacing + 1.0)]
    };
    let (from, most) = (
        record.census.front().map_or(0.0, |&(tick, _)| seconds(tick)),
        record.census.iter().flat_map(|(_, counts)| counts).max(),
    );
    ui.label(RichText::new("Rabbits in each state").size(13.0));
    let plot = Plot::new("census")
        .height(if is_small(ui.ctx()) { 150.0 } else { 240.0 })
        .include_x(from + 5.0)
        .include_y(0.0)
        .include_y(1.0)
        .custom_x_axes(axis(AxisHints::new_x().label("seconds"), 34.0))
        .custom_y_axes(axis(
            AxisHints::new_y()
                .min_thickness(8.0 + 8.0 * grouped(most.map_or(0, |&most| most as u64)).len() as f32),
            18.0,
        ))
        .x_grid_spacer(|input| round_marks(input.bounds))
        .y_grid_spacer(|input| round_marks(input.bounds))
        .show_x(false)
        .show_y(false)
        .allow_drag(false)
        .allow_axis_zoom_drag(false)
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false);
    plot.show(ui, |plot| {
        let stride = record.census.len() as u64 / 300 + 1;
        for (index, (&state, (colour, dash))) in states.iter().zip(LOOKS).enumerate() {
            let samples =
                record.census.iter().filter(|(tick, _)| (tick / SAMPLE_TICKS).is_multiple_of(stride));
            let points: PlotPoints =
                samples.map(|(tick, counts)| [seconds(*tick), counts[index] as f64]).collect();
            plot.line(
                Line::new(state, points)
                    .color(colour)
                    .style(dash.map_or(LineStyle::Solid, |length| LineStyle::Dashed { length }))
                    .width(2.0),
            );
        }
    });
    // The key is under the chart, where no name can cover another or a line.
    let latest = record.census.back().map_or([0; 4], |&(_, counts)| counts);
    ui.columns(states.len(), |columns| {
        for (((ui, state), (colour, dash)), count) in columns.iter_mut().zip(states).zip(LOOKS).zip(latest) {
            ui.spacing_mut().item_spacing.y = 0.0;
            let sample = ui.allocate_space(points(48.0, 8.0)).1;
            let ends = [sample.left_center(), sample.right_center()];
            ui.painter().extend(Shape::dashed_line(
                &ends,
                Stroke::new(2.5, colour),
                dash.unwrap_or(48.0),
                dash.unwrap_or(1.0) * 0.6,
            ));
            ui.label(RichText::new(*state).size(13.0));
            ui.add(egui::Label::new(RichText::new(grouped(count as u64)).size(13.0).weak()).extend());
        }
    });
    if ui.add(Button::new(art::ICON_SAVE, "Save as CSV").filling(ui)).clicked() {
        files.export_census(to_csv(record));
    }
}

/// Up to six marks, at 1, 2 or 5 times a power of ten. The plot's own are ten times apart, which may be none.
fn round_marks((from, to): (f64, f64)) -> Vec<egui_plot::GridMark> {
    let steps = (0..12).flat_map(|power| [1.0, 2.0, 5.0].map(|digit| digit * 10_f64.powi(power)));
    let step_size = steps.into_iter().find(|step| (to - from) / step <= 6.0).unwrap_or(f64::MAX);
    let marks = (from / step_size).ceil() as i64..=(to / step_size).floor() as i64;
    marks.map(|mark| egui_plot::GridMark { value: mark as f64 * step_size, step_size }).collect()
}
