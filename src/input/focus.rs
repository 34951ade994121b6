//! Which button a key or a gamepad goes to next. egui holds the focus, but its own way of moving it knows
//! neither what is scrolled out of view nor which card is in front.

use bevy_egui::egui::{Context, Pos2, Rect, Sense, Vec2, WidgetRect};

use crate::play::Invited;

pub(super) struct Buttons(Vec<WidgetRect>);

pub(super) fn is_slider(widget: &WidgetRect) -> bool {
    widget.sense == Sense::drag()
}

impl Buttons {
    /// All that could be pressed in the last pass, from the card in front to the strips behind.
    pub fn of(panels: &Context) -> Self {
        let mut all: Vec<_> = panels.viewport(|viewport| {
            let widgets = viewport.prev_pass.widgets.layers().flat_map(|(_, widgets)| widgets);
            widgets
                .filter(|widget| widget.enabled && (widget.sense == Sense::click() || is_slider(widget)))
                .copied()
                .collect()
        });
        panels.memory(|memory| {
            all.retain(|widget| memory.allows_interaction(widget.layer_id));
            all.sort_by_key(|widget| {
                let corner =
                    memory.area_rect(widget.layer_id.id).map_or(Pos2::ZERO, |card| card.left_bottom());
                (std::cmp::Reverse(widget.layer_id.order), -(corner.y / 60.0) as i32, corner.x as i32)
            });
        });
        Self(all)
    }

    pub fn focused(&self, panels: &Context) -> Option<WidgetRect> {
        let id = panels.memory(|memory| memory.focused())?;
        self.0.iter().find(|widget| widget.id == id).copied()
    }

    /// The one that the card invites, or else the first after the cross in its corner.
    pub fn likeliest(&self, panels: &Context) -> Option<WidgetRect> {
        let Invited(invited) =
            panels.data(|data| data.get_temp(bevy_egui::egui::Id::NULL)).unwrap_or_default();
        let in_view = || self.0.iter().filter(|widget| widget.interact_rect.is_positive());
        let is_invited = |widget: &&WidgetRect| invited.contains(&widget.id.value());
        let is_under_the_first = |widget: &&WidgetRect| widget.rect.top() >= self.0[0].rect.bottom();
        in_view().find(is_invited).or(in_view().find(is_under_the_first)).or(self.0.first()).copied()
    }

    pub fn nearest(&self, at: Pos2) -> Option<WidgetRect> {
        self.0.iter().min_by_key(|widget| widget.rect.distance_to_pos(at) as u32).copied()
    }

    pub fn next(&self, after: Option<WidgetRect>, is_backwards: bool) -> Option<WidgetRect> {
        let (count, place) =
            (self.0.len(), after.and_then(|after| self.0.iter().position(|widget| widget.id == after.id)));
        let next = match place {
            Some(place) => (place + if is_backwards { count - 1 } else { 1 }) % count,
            None if is_backwards => count.checked_sub(1)?,
            None => 0,
        };
        self.0.get(next).copied()
    }

    /// The nearest that lies this way, where a step to the side counts for three.
    pub fn towards(&self, from: Rect, way: Vec2) -> Option<WidgetRect> {
        let (along, across) = if way.x == 0.0 { (1, 0) } else { (0, 1) };
        let gap = |to: Rect, axis: usize| (to.min[axis] - from.max[axis]).max(from.min[axis] - to.max[axis]);
        let is_ahead = |to: Rect| (to.center() - from.center()).dot(way) > 0.0 && gap(to, along) > -4.0;
        let cost = |to: Rect| {
            gap(to, along)
                + 3.0 * gap(to, across).max(0.0)
                + 0.1 * (to.center() - from.center())[across].abs()
        };
        self.0
            .iter()
            .filter(|widget| is_ahead(widget.rect))
            .min_by_key(|widget| cost(widget.rect) as i32)
            .copied()
    }
}
