//! Telling a press that was aimed at what is under it from one that was meant for something else.

use bevy::platform::collections::HashMap;
use bevy_egui::egui::{self, LayerId, Pos2};

use crate::play::Tool;

/// Nobody answers a change on the screen sooner than this.
const REACTION_SECONDS: f32 = 0.3;
/// A press this soon after another, and this many points from it, is the rest of a double click.
const DOUBLE_SECONDS: f32 = 0.5;
const DOUBLE_POINTS: f32 = 24.0;
/// A card that came unasked takes no press until there has been a pause this long, or half that since it came.
const READING_SECONDS: f32 = 1.2;

/// What a press would land on.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Target {
    Card(LayerId),
    /// With the tool in hand, and whether the lens has moved it over.
    Field(Tool, bool),
}

#[derive(Default)]
pub(super) struct Guard {
    now: f32,
    cards: HashMap<LayerId, Card>,
    /// The latest press, and what the first of its double click landed on.
    last: Option<(f32, Pos2, Target)>,
    /// When the presses began that have come without a pause since.
    pressing_since: f32,
}

struct Card {
    area: egui::Rect,
    came_at: f32,
    seen_at: f32,
}

impl Guard {
    /// Notes which cards are up. Call it in every frame.
    pub fn look(&mut self, panels: &egui::Context, now: f32) {
        let before = std::mem::replace(&mut self.now, now);
        panels.memory(|memory| {
            for layer in memory.areas().visible_layer_ids().into_iter().filter(|layer| is_card(*layer)) {
                let Some(area) = memory.area_rect(layer.id) else { continue };
                let stayed = self.cards.get(&layer).filter(|card| card.seen_at == before);
                self.cards.insert(
                    layer,
                    Card { area, came_at: stayed.map_or(now, |card| card.came_at), seen_at: now },
                );
            }
        });
        self.cards.retain(|_, card| now - card.seen_at < REACTION_SECONDS);
    }

    /// `is_news` says that the card on top came unasked.
    pub fn allows(&mut self, at: Pos2, target: Target, is_news: bool) -> bool {
        let now = self.now;
        let since_last = self.last.map_or(f32::MAX, |(then, ..)| now - then);
        if since_last > READING_SECONDS {
            self.pressing_since = now;
        }
        let double = self
            .last
            .filter(|&(_, was_at, _)| since_last < DOUBLE_SECONDS && was_at.distance(at) < DOUBLE_POINTS);
        let aimed_at = double.map_or(target, |(.., first)| first);
        self.last = Some((now, at, aimed_at));

        let has_just_gone = self.cards.values().any(|card| card.seen_at < now && card.area.contains(at));
        let came_at = match target {
            Target::Card(layer) => self.cards.get(&layer).map(|card| card.came_at),
            Target::Field(..) => None,
        };
        let has_just_come = came_at.is_some_and(|came_at| {
            let is_unread = self.pressing_since <= came_at || now - came_at < READING_SECONDS / 2.0;
            now - came_at < REACTION_SECONDS || (is_news && is_unread)
        });
        aimed_at == target && !has_just_gone && !has_just_come
    }
}

/// Tips, and notices without a button, let presses through.
fn is_card(layer: LayerId) -> bool {
    !matches!(layer.order, egui::Order::Background | egui::Order::Tooltip)
}
