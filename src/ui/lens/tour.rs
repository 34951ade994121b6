//! The tour's card: a few words, a thing to do, and the way on.

use bevy::prelude::*;

use super::Covered;
use crate::{
    art,
    play::{Lens, Pace, Progress, STEPS, Tour, TourRequest},
    ui::widgets::*,
};

pub(in crate::ui) fn show(
    mut contexts: EguiContexts,
    (tour, lens, pace): (Res<Tour>, Res<Lens>, Res<Pace>),
    mut covered: ResMut<Covered>,
    mut requests: MessageWriter<TourRequest>,
) -> Result {
    let context = contexts.ctx_mut()?;
    let Some((index, step)) = tour.index.zip(tour.step()) else {
        if !(lens.is_open && is_small(context)) {
            let button =
                if is_cramped(context) { Button::icon } else { Button::new }(art::ICON_LENS, "Take the tour");
            let is_asked = anchored(context, "invitation", Align2::CENTER_TOP, egui::Vec2::ZERO, |ui| {
                ui.add(button).clicked()
            });
            requests.write_batch(is_asked.then_some(TourRequest::GoTo(0)));
        }
        return Ok(());
    };
    let (is_small, is_done) = (is_small(context), tour.progress == Progress::Done);
    let beside_the_lens = if is_upright(context) { 0.0 } else { super::WIDTH + 32.0 };
    let width = (room::window(context).width() - beside_the_lens - card().total_margin().sum().x).min(900.0);
    let text = match tour.progress {
        Progress::Asked if !lens.is_open => "Open the lens again: it is the magnifier at the bottom left.",
        Progress::Asked | Progress::Trying(_) if pace.paused => {
            "Paused. Press the lens's first button to go on."
        }
        Progress::Asked | Progress::Trying(_) => step.ask,
        Progress::Failed => "Not that one. Cut another, and it starts again.",
        Progress::Done => step.moral,
    };
    let shown = anchored(context, "tour", Align2::LEFT_TOP, egui::Vec2::ZERO, |ui| {
        card().fill(if is_done { GOLD.lerp_to_gamma(CREAM, 0.6) } else { CREAM }).show(ui, |ui| {
            // Its size holds from step to step, so that the field does not jump.
            ui.set_width(width);
            ui.set_min_height(if is_small { 88.0 } else { 80.0 });
            ui.spacing_mut().item_spacing.y = 2.0;
            let title = RichText::new(format!("{}/{} {}", index + 1, STEPS.len(), step.title))
                .size(if is_small { 15.0 } else { 22.0 });
            both_ends(
                ui,
                0.0,
                |ui| drop(ui.label(title)),
                |ui| {
                    let on = match (is_done, index + 1 == STEPS.len()) {
                        (false, _) => "Skip",
                        (true, false) => "Next",
                        (true, true) => "Finish",
                    };
                    for (button, to) in [
                        (Button::icon(art::ICON_CLOSE, "Leave the tour"), STEPS.len()),
                        (Button::text(on).inviting(is_done).at_least(66.0, TARGET), index + 1),
                        (Button::icon(art::ICON_BACK, "Back"), index.saturating_sub(1)),
                    ] {
                        requests
                            .write_batch(is_first_click(&ui.add(button)).then_some(TourRequest::GoTo(to)));
                    }
                },
            );
            ui.label(RichText::new(for_device(context, text)).size(if is_small { 14.0 } else { 19.0 }));
            if let Progress::Trying(share) = tour.progress {
                let line = ui.min_rect();
                ui.painter().hline(
                    line.left()..=line.left() + width * share,
                    line.bottom() + 1.0,
                    (5.0, LEAF),
                );
            }
        })
    });
    covered.tour = Some(shown.response.rect);
    Ok(())
}
