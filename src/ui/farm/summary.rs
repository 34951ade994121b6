//! A night's summary: its stars, what cost them, and what would have earned the next.

use super::news::line;
use crate::{
    art,
    sim::{
        base::{Harm, Summary},
        content::Good,
        farm::Farm,
    },
    ui::widgets::*,
};

pub(super) fn title(summary: &Summary) -> String {
    let verdict = ["A feast for the rabbits", "A rough night", "A good night", "A fine night!"];
    let is_perfect = summary.penned >= summary.rabbits && summary.damage() == 0.0;
    if is_perfect { "A perfect night!" } else { verdict[summary.stars as usize] }.into()
}

pub(super) fn show(ui: &mut Ui, farm: &Farm, summary: &Summary) {
    let area = ui.allocate_space(points(ui.available_width(), 56.0)).1;
    paint_stars(
        ui.painter(),
        egui::Rect::from_center_size(area.center(), points(area.width().min(186.0), 56.0)),
        summary.stars,
    );
    let short: Vec<_> =
        summary.short_of_next_star().into_iter().map(|(harm, count)| remedy(harm, count)).collect();
    if !short.is_empty() {
        ui.label(format!("For another star: {}.", short.join(" and ")));
    }
    for &tool in &summary.tools_earned {
        well().fill(GOLD).show(ui, |ui| {
            ui.set_width(ui.available_width());
            row(ui, 44.0, |ui| {
                picture(ui, tool.picture(), 44.0);
                words(ui, format!("New tool: {}. {}", tool.label.to_lowercase(), tool.about), 0.0);
            });
        });
    }
    line(ui, art::RABBIT_COMMON_EAT, "Crops eaten", format!("{} of {}", summary.eaten, summary.crops));
    let grams = farm.pumpkin_grams();
    if grams > 0 {
        line(
            ui,
            art::ICON_PRIZE,
            &format!("Bites of the pumpkin ({})", kilos(grams)),
            summary.bites.to_string(),
        );
    }
    line(
        ui,
        art::ICON_HUTCH,
        "Rabbits penned",
        format!("{} of {}", grouped(summary.penned), grouped(summary.rabbits)),
    );
    line(ui, Good::coins().picture(), "Bounties", grouped(summary.coins));
}

fn remedy(harm: Harm, count: u32) -> String {
    let (verb, thing) = match harm {
        Harm::BarePlots => ("sow", "plot"),
        Harm::CropsEaten => ("save", "crop"),
        Harm::PumpkinBites => ("stop", "bite"),
        Harm::Escapes => ("pen", "rabbit"),
    };
    format!("{verb} {} more {thing}{}", grouped(count), if count == 1 { "" } else { "s" })
}
