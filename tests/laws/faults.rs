//! Looking over the screen for panels that are out of view, out of reach, hard to read or on top of each other.

use std::collections::{BTreeSet, HashSet};

use bevy::prelude::*;
use bevy_egui::egui;
use burrowfield::ui::theme::INK;

use crate::game::{Game, Shown};

/// A text's size and contrast. Give it a layer's shapes in order: it notes in `behind` what each one covers.
pub fn legibility_of(
    (shape, clip): (&egui::Shape, egui::Rect),
    behind: &mut Vec<(egui::Rect, egui::Color32)>,
) -> Option<(f32, f32)> {
    let luminance =
        |colour: egui::Color32| Srgba::rgb_u8(colour.r(), colour.g(), colour.b()).luminance() + 0.05;
    match shape {
        egui::Shape::Vec(shapes) => shapes.iter().for_each(|shape| _ = legibility_of((shape, clip), behind)),
        egui::Shape::Rect(rect) if rect.fill.is_opaque() => behind.push((rect.rect, rect.fill)),
        egui::Shape::Text(text) => {
            let (format, area) =
                (&text.galley.job.sections.first()?.format, text.visual_bounding_rect().intersect(clip));
            let own = Some(format.color).filter(|&colour| colour != egui::Color32::PLACEHOLDER);
            let colour = text.override_text_color.or(own).unwrap_or(text.fallback_color);
            // An outline is the same words, painted first.
            let is_outline = own.is_none() && colour == INK;
            let ground =
                behind.iter().rfind(|(shape, _)| shape.contains(area.center())).map(|&(_, fill)| fill);
            behind.extend(is_outline.then_some((area, INK)));
            let ratio = luminance(ground.filter(|_| !is_outline)?) / luminance(colour);
            return Some((format.font_id.size, ratio.max(1.0 / ratio)));
        }
        _ => {}
    }
    None
}

/// What is wrong with the screen as it is now.
pub fn faults(game: &mut Game) -> Vec<String> {
    let panels = game.panels();
    let (window, modal) = (panels.content_rect(), panels.memory(egui::Memory::top_modal_layer));
    // Behind a dialog all is dimmed. On the field, words are painted many times over to outline them.
    // With no room to spare, a notice lies over things for its few seconds.
    let counts = |layer: egui::LayerId| {
        layer.order != egui::Order::Background
            && (layer.order != egui::Order::Tooltip || window.size().min_elem() >= 300.0)
            && modal.is_none_or(|modal| layer == modal || layer.order == egui::Order::Tooltip)
    };
    let cards = panels.memory(|memory| {
        let layers = memory.areas().visible_layer_ids().into_iter().filter(|&layer| counts(layer));
        layers.filter_map(|layer| Some((layer, memory.area_rect(layer.id)?))).collect::<Vec<_>>()
    });
    let shown: Vec<_> = game.shown().iter().filter(|shown| counts(shown.layer)).collect();
    let in_view = |shown: &Shown| shown.area.intersect(shown.clip).shrink(0.5);
    let overlap = |a: egui::Rect, b: egui::Rect| a.intersect(b).is_positive();
    let mut faults = Vec::new();
    for (index, &(layer, card)) in cards.iter().enumerate() {
        let name = shown.iter().find(|shown| shown.layer == layer).map(|shown| &shown.text);
        faults.extend(
            (!window.expand(0.5).contains_rect(card))
                .then(|| format!("the card of {name:?} leaves the window: {card}")),
        );
        faults.extend(
            cards[..index]
                .iter()
                .filter(|(_, other)| overlap(card, *other))
                .map(|(_, other)| format!("the card of {name:?} at {card} is on {other}")),
        );
    }
    for (index, a) in shown.iter().enumerate().filter(|(_, a)| in_view(a).is_positive()) {
        let is_hard_to_read = |&(size, contrast): &(f32, f32)| size < 12.0 || contrast < 4.5;
        faults.extend(
            a.legibility
                .filter(is_hard_to_read)
                .map(|found| format!("{:?} has a size and contrast of {found:?}", a.text)),
        );
        let card = cards
            .iter()
            .find(|(layer, _)| *layer == a.layer)
            .map_or(window, |&(_, card)| card.intersect(a.clip));
        faults.extend(
            (a.area.left() < card.left() - 1.0 || a.area.right() > card.right() + 1.0)
                .then(|| format!("{:?} sticks out at the side", a.text)),
        );
        for b in shown[..index].iter().filter(|b| overlap(in_view(a), in_view(b))) {
            let is_its_own = |button: &Shown, text: &Shown| {
                button.is_button && !text.is_button && button.area.expand(2.0).contains_rect(text.area)
            };
            let is_outline = a.text == b.text && a.area.min.distance(b.area.min) < 6.0;
            faults.extend(
                (!is_its_own(a, b) && !is_its_own(b, a) && !is_outline)
                    .then(|| format!("{:?} is on {:?}", a.text, b.text)),
            );
        }
    }
    faults
}

/// Scrolls each card in front to its end, and says what was wrong on the way and which buttons never showed.
pub fn faults_throughout(game: &mut Game) -> Vec<String> {
    // A tip under the pointer is meant to cover things.
    game.leave_window();
    let (mut found, mut unreached, mut reached) = (BTreeSet::new(), BTreeSet::new(), BTreeSet::new());
    let (zoom, modal) = (game.panels().zoom_factor(), game.panels().memory(egui::Memory::top_modal_layer));
    let in_front = |game: &Game| -> Vec<Shown> {
        let is_in_front = |layer: egui::LayerId| {
            modal.map_or(layer.order != egui::Order::Background, |modal| layer == modal)
        };
        game.shown().iter().filter(|shown| is_in_front(shown.layer)).cloned().collect()
    };
    let mut look = |game: &mut Game| {
        found.extend(faults(game));
        for button in in_front(game).into_iter().filter(|shown| shown.is_button) {
            let in_view = button.clip.intersect(button.area).size() + egui::Vec2::splat(1.0);
            let is_whole = in_view.x >= button.area.width() && in_view.y >= button.area.height().min(44.0);
            if is_whole { &mut reached } else { &mut unreached }.insert((button.id, button.text));
        }
    };
    look(game);
    let window = game.panels().content_rect();
    let body_of = |game: &Game, layer| {
        let clips = game
            .shown()
            .iter()
            .filter(|shown| shown.layer == layer && !shown.is_button)
            .map(|shown| shown.clip);
        clips.filter(|clip| clip.height() < window.height() - 20.0).max_by_key(|clip| clip.width() as u32)
    };
    let cut_off =
        in_front(game).into_iter().filter(|shown| !shown.clip.expand(1.0).contains_rect(shown.area));
    let layers: HashSet<_> = cut_off.map(|shown| shown.layer).collect();
    for (layer, direction) in layers.into_iter().flat_map(|layer| [(layer, -1.0), (layer, 1.0)]) {
        let places = |game: &Game| -> Vec<_> {
            game.shown().iter().filter(|shown| shown.layer == layer).map(|shown| shown.area.top()).collect()
        };
        for _ in 0..1000 {
            let Some(body) = body_of(game, layer) else { break };
            let left = game.panels().memory(|memory| memory.area_rect(layer.id)).unwrap().left();
            let (before, step) = (places(game), (body.height() - 70.0).max(20.0));
            game.scroll(Vec2::new(left + 16.0, body.center().y) * zoom, direction * step);
            game.leave_window();
            look(game);
            if places(game) == before {
                break;
            }
        }
    }
    let out_of_reach = unreached.difference(&reached).map(|(_, text)| format!("{text:?} is out of reach"));
    found.into_iter().chain(out_of_reach).collect()
}
