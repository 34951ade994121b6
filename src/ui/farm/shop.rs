//! The shop: what can be built, what it costs, and what is still to come.

use super::{PanelActions, goal, projects};
use crate::{
    art::{self, Picture},
    play::{Panel, Tool},
    sim::{
        base::Refusal,
        content::{Design, Id, Milestone, Role},
        farm::Farm,
        units::price_of,
    },
    ui::widgets::*,
};

const TILE: egui::Vec2 = points(112.0, 126.0);
/// How many levels, or days, ahead the shop shows.
const PREVIEW: u32 = 2;

/// Whether the farm can afford something that it has none of.
pub(super) fn has_news(farm: &Farm) -> bool {
    let owned: Vec<_> = farm.units().map(|seen| seen.unit.design).collect();
    let mut new = Id::<Design>::all().filter(|design| {
        !owned.contains(design) && design.project.is_none() && design.role != Some(Role::Trimming)
    });
    projects::can_go_on(farm)
        || new.any(|design| {
            price_of(&design, 0, farm.estate()).is_ok_and(|price| farm.estate().can_afford(&price))
        })
}

pub(super) fn show(context: &egui::Context, farm: &Farm, actions: &mut PanelActions) -> bool {
    let level = farm.estate().level;
    let is_near = |day: u32| day <= farm.clock().day() + PREVIEW;
    let in_view = Id::<Design>::all().filter(|design| design.project.is_none()).filter(|design| {
        design
            .shop
            .as_ref()
            .is_some_and(|offer| design.level() <= level + PREVIEW && offer.day.is_none_or(is_near))
    });
    let mut goods: Vec<_> = in_view.map(|design| (design, farm.owned(design))).collect();
    // What is new comes first, and what cannot be had comes last.
    goods.sort_by_key(|&(design, owned)| {
        (price_of(&design, owned, farm.estate()).is_err(), owned > 0, design.level())
    });
    Dialog::new(art::ICON_SHOP, "Shop", 6.0 * (TILE.x + 6.0) + 12.0).show(context, |ui| {
        if projects::have_come(farm) {
            let to_build = Button::new(art::ICON_PROJECTS, "Projects").inviting(projects::can_go_on(farm));
            actions.tabs(
                ui,
                [(Panel::Shop, Button::new(art::ICON_SHOP, "For sale")), (Panel::Projects, to_build)],
            );
        }
        if *actions.panel == Panel::Projects {
            return projects::show(ui, farm, actions);
        }
        // Tiles widen to fill their lines.
        let line = ui.available_width() + ui.spacing().item_spacing.x - 1.0;
        let size =
            points(line / (line / (TILE.x + 6.0)).floor().max(1.0) - ui.spacing().item_spacing.x, TILE.y);
        ui.horizontal_wrapped(|ui| {
            goods.into_iter().for_each(|(design, _)| show_offer(ui, size, farm, design, actions))
        });
    })
}

fn show_offer(ui: &mut Ui, size: egui::Vec2, farm: &Farm, design: Id<Design>, actions: &mut PanelActions) {
    let owned = farm.owned(design);
    let (estate, price) = (farm.estate(), price_of(&design, owned, farm.estate()));
    let can_buy = price.as_ref().is_ok_and(|price| estate.can_afford(price));
    let (area, response) = ui.allocate_exact_size(size, egui::Sense::click());
    response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Button, true, &design.label));
    let is_the_goal = || {
        goal::within_reach(farm)
            .is_some_and(|goal| matches!(goal.until, Milestone::Owns(wanted, _) if wanted == design))
    };
    if can_buy && is_the_goal() {
        prompts::invite(ui.ctx(), response.id);
    }
    let fill = match can_buy {
        true if response.hovered() => GOLD,
        true if is_the_goal() => GRASS,
        _ => SAND,
    };
    ui.painter().rect(
        area,
        12,
        fill,
        if can_buy { (2.0, INK) } else { (1.0, TAN) },
        egui::StrokeKind::Inside,
    );
    let tint = fading(if price.is_ok() { 1.0 } else { 0.35 });
    paint_picture(
        ui.painter(),
        design.portrait().into(),
        area.with_max_y(area.min.y + 78.0).shrink(7.0),
        tint,
    );
    ui.painter().text(
        area.center_top() + points(0.0, 75.0),
        Align2::CENTER_TOP,
        &design.label,
        egui::FontId::proportional(13.0),
        INK,
    );
    if let Some(offer) = design.shop.as_ref().filter(|_| owned > 0) {
        let has_no_limit = design.role == Some(Role::Trimming);
        let count = if has_no_limit {
            owned.to_string()
        } else {
            format!("{owned}/{}", offer.allowed_at(estate.level))
        };
        paint_badge(ui.painter(), area.right_top() + points(-4.0, 21.0), &count);
    }
    let words = match &price {
        Ok(price) => price
            .iter()
            .map(|(good, count)| (good.picture().into(), grouped(count), estate.stock.count(good) < count))
            .collect(),
        Err(Refusal::Locked(level)) => vec![(art::ICON_LOCK, format!("Level {level}"), false)],
        Err(Refusal::NotUntil(day)) => vec![(art::ICON_CLOCK, format!("Day {day}"), false)],
        Err(_) => vec![(art::ICON_CHECK, "All built".into(), false)],
    };
    paint_price(ui.painter(), area.center_bottom() - points(0.0, 18.0), words);

    if response.on_hover_text(&design.about).clicked() {
        actions.pick_up(Tool::Place(design), farm);
    }
}

/// Pictures and words in one centred line. Each is red if the player is short of it.
fn paint_price(painter: &egui::Painter, middle: egui::Pos2, parts: Vec<(Picture, String, bool)>) {
    const PICTURE: f32 = 21.0;
    let lay_out = |(name, text, is_short)| {
        (
            name,
            painter.layout_no_wrap(
                text,
                egui::FontId::proportional(14.0),
                if is_short { ALARM } else { INK },
            ),
        )
    };
    let parts: Vec<(Picture, _)> = parts.into_iter().map(lay_out).collect();
    let mut at = middle
        - points(parts.iter().map(|(_, words)| PICTURE + words.size().x + 4.0).sum::<f32>() / 2.0, 0.0);
    for (name, words) in parts {
        paint_picture(
            painter,
            name,
            Align2::LEFT_CENTER.anchor_size(at, egui::Vec2::splat(PICTURE)),
            egui::Color32::WHITE,
        );
        let size = words.size();
        painter.galley(at + points(PICTURE + 2.0, -size.y / 2.0), words, INK);
        at.x += PICTURE + size.x + 4.0;
    }
}
