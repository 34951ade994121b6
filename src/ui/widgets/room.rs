//! Sharing the window out, so that nothing covers anything else.
//!
//! In each pass the strips and buttons take their places first, then the notices, and then the cards, which
//! scroll inside what is left. They must be areas and not egui's panels, because the pointer asks by layer
//! whether a press is on the field.

use bevy_egui::egui::{self, Align2, Context, Id, Order, Pos2, Rangef, Rect, Ui, Vec2, pos2};

use super::{MARGIN, is_cramped};

const GAP: f32 = 5.0;
/// A card would rather move sideways than be lower than this.
const USEFUL_HEIGHT: f32 = 230.0;

#[derive(Clone, Default)]
struct Room {
    taken: Vec<Rect>,
    notices: Vec<Rect>,
    cards: Vec<Rect>,
    dialog: Option<Rect>,
    /// Notices are placed before the cards, so they go by where those were.
    cards_before: Vec<Rect>,
    dialog_before: Option<Rect>,
    /// How much the card that is being shown has scrolled out of view.
    hidden_height: f32,
}

fn room<R>(context: &Context, change: impl FnOnce(&mut Room) -> R) -> R {
    context.data_mut(|data| change(data.get_temp_mut_or_default(Id::NULL)))
}

pub fn begin_pass(context: &Context) {
    room(context, |room| {
        *room = Room {
            cards_before: std::mem::take(&mut room.cards),
            dialog_before: room.dialog,
            ..Room::default()
        }
    });
}

pub fn window(context: &Context) -> Rect {
    context.content_rect().shrink(MARGIN)
}

pub fn has_card(context: &Context) -> bool {
    room(context, |room| !room.cards_before.is_empty())
}

pub fn has_dialog(context: &Context) -> bool {
    room(context, |room| room.dialog_before.is_some())
}

fn size_of(context: &Context, id: Id) -> Vec2 {
    context.memory(|memory| memory.area_rect(id)).map_or(Vec2::ZERO, |area| area.size())
}

/// The nearest place to `wanted` that is inside `window` and touches nothing.
fn nearest_free(wanted: Rect, window: Rect, obstacles: &[Rect]) -> Option<Rect> {
    let size = wanted.size();
    let starts = |axis: usize| {
        let beside = obstacles
            .iter()
            .flat_map(move |other| [other.max[axis] + GAP, other.min[axis] - GAP - size[axis]]);
        beside
            .chain([wanted.min[axis]])
            .map(move |start| start.min(window.max[axis] - size[axis]).max(window.min[axis]))
    };
    let places = starts(0).flat_map(|x| starts(1).map(move |y| Rect::from_min_size(pos2(x, y), size)));
    let free =
        places.filter(|place| obstacles.iter().all(|other| !other.expand(GAP - 1.0).intersects(*place)));
    free.min_by_key(|place| place.min.distance(wanted.min) as u32)
}

/// Holds `contents` against a corner or a side of the window, or as near to it as is free.
pub fn anchored<R>(
    context: &Context,
    name: &str,
    corner: Align2,
    inset: Vec2,
    contents: impl FnOnce(&mut Ui) -> R,
) -> R {
    take_place(context, egui::Area::new(Id::new(name)), corner, inset, &[], contents)
}

/// As [`anchored`], but the pointer goes through it to the field.
pub fn sign<R>(
    context: &Context,
    name: &str,
    corner: Align2,
    inset: Vec2,
    contents: impl FnOnce(&mut Ui) -> R,
) -> R {
    take_place(context, egui::Area::new(Id::new(name)).interactable(false), corner, inset, &[], contents)
}

/// A [`sign`] at the top, which keeps off its `subjects` if there is room to.
pub fn caption(context: &Context, name: &str, subjects: &[Rect], contents: impl FnOnce(&mut Ui)) {
    let area = egui::Area::new(Id::new(name)).interactable(false);
    take_place(context, area, Align2::CENTER_TOP, Vec2::ZERO, subjects, contents);
}

/// Keeps the cards that follow off this part of the field.
pub fn keep_clear(context: &Context, area: Rect) {
    room(context, |room| room.taken.push(area));
}

fn take_place<R>(
    context: &Context,
    area: egui::Area,
    corner: Align2,
    inset: Vec2,
    subjects: &[Rect],
    contents: impl FnOnce(&mut Ui) -> R,
) -> R {
    let (id, window) = (area.layer().id, window(context));
    let wanted =
        corner.align_size_within_rect(size_of(context, id), window).translate(-corner.to_sign() * inset);
    let place = room(context, |room| {
        nearest_free(wanted, window, &[&room.taken, subjects].concat())
            .or_else(|| nearest_free(wanted, window, &room.taken))
            .unwrap_or(wanted)
    });
    let shown = area.pivot(corner).fixed_pos(corner.pos_in_rect(&place)).show(context, |ui| {
        ui.set_max_width(window.width());
        contents(ui)
    });
    room(context, |room| room.taken.push(shown.response.rect));
    shown.inner
}

/// A notice goes at the top or the bottom, clear of the cards. With no room for that, a card gives up its foot.
pub fn notice(context: &Context, id: Id, side: Align2, has_button: bool, contents: impl FnOnce(&mut Ui)) {
    let (size, window) = (size_of(context, id), window(context));
    let place = room(context, |room| {
        // Behind a dialog everything is dimmed, and may be covered.
        let (strips, cards) = match &room.dialog_before {
            Some(dialog) => (&[][..], std::slice::from_ref(dialog)),
            None => (&room.taken[..], &room.cards_before[..]),
        };
        let fixed = [strips, &room.notices].concat();
        let inset = if side == Align2::CENTER_TOP { 50.0 } else { 0.0 };
        let wanted = side.align_size_within_rect(size, window).translate(Vec2::Y * inset);
        let foot =
            cards.last().map_or(wanted, |card| Align2::CENTER_BOTTOM.align_size_within_rect(size, *card));
        nearest_free(wanted, window, &[&fixed[..], cards].concat())
            .or_else(|| nearest_free(foot, window, &fixed))
            .or_else(|| nearest_free(foot, window, &room.notices))
            .unwrap_or(foot)
    });
    let area = egui::Area::new(id).order(if has_button { Order::Foreground } else { Order::Tooltip });
    let shown = area.interactable(has_button).fixed_pos(place.min).show(context, contents);
    room(context, |room| room.notices.push(shown.response.rect));
}

/// The tallest stretch of a column that nothing crosses.
fn tallest_gap(column: Rangef, window: Rect, obstacles: &[Rect]) -> Rangef {
    let in_column: Vec<_> = obstacles.iter().filter(|other| other.x_range().intersects(column)).collect();
    let gap_from = |top: f32| {
        let below = in_column.iter().filter(|other| other.max.y > top).map(|other| other.min.y - GAP);
        Rangef::new(top, below.fold(window.max.y, f32::min))
    };
    let gaps = in_column.iter().map(|other| other.max.y + GAP).chain([window.min.y]).map(gap_from);
    gaps.max_by_key(|gap| gap.span() as i32).unwrap_or(window.y_range())
}

/// The most that a card has wanted since it opened. Going by that, it does not jump when it shrinks.
fn wanted_height(context: &Context, id: Id) -> f32 {
    let noted: Option<(u64, f32)> = context.data(|data| data.get_temp(id));
    noted.filter(|&(pass, _)| pass + 1 >= context.cumulative_pass_nr()).map_or(0.0, |(_, height)| height)
}

/// Lets a card reach down to `bottom` or to the first notice below.
fn show_card(ui: &mut Ui, id: Id, bottom: f32, contents: impl FnOnce(&mut Ui)) -> Rect {
    let (context, area) = (ui.ctx().clone(), ui.max_rect());
    // A cramped card has no foot to spare, and lies under a notice for as long as that lasts.
    let gives_way = !is_cramped(&context);
    let bottom = room(&context, |room| {
        let below = room
            .notices
            .iter()
            .filter(|_| gives_way)
            .filter(|notice| notice.x_range().intersects(area.x_range()) && notice.min.y > area.min.y);
        below.fold(bottom, |bottom, notice| bottom.min(notice.min.y - GAP))
    });
    let shown =
        ui.scope_builder(egui::UiBuilder::new().max_rect(area.with_max_y(bottom)), contents).response.rect;
    let height = shown.height() + room(&context, |room| std::mem::take(&mut room.hidden_height));
    let noted = (
        context.cumulative_pass_nr(),
        if ui.is_sizing_pass() { 0.0 } else { height.max(wanted_height(&context, id)) },
    );
    context.data_mut(|data| data.insert_temp(id, noted));
    shown
}

pub(super) fn note_hidden_height(context: &Context, height: f32) {
    room(context, |room| room.hidden_height = height);
}

/// A card claims all that it wants, or a notice that had cut it short would have no reason to move.
fn with_height(card: Rect, height: f32) -> Rect {
    card.with_max_y(card.max.y.max(card.min.y + height))
}

/// A card that is as near to `wanted` as there is room for, and no taller than that. Returns where it is.
pub fn docked(context: &Context, id: Id, wanted: Rect, contents: impl FnOnce(&mut Ui)) -> Rect {
    let window = window(context);
    let (width, height) =
        (wanted.width().min(window.width()), wanted_height(context, id).min(wanted.height()));
    let (left, gap) = room(context, |room| {
        let obstacles = [&room.taken[..], &room.cards].concat();
        let beside = obstacles.iter().flat_map(|other| [other.max.x + GAP, other.min.x - GAP - width]);
        let lefts = beside.chain([wanted.min.x]).map(|left| left.min(window.max.x - width).max(window.min.x));
        let columns =
            lefts.map(|left| (left, tallest_gap(Rangef::new(left, left + width), window, &obstacles)));
        let fault = |(left, gap): &(f32, Rangef)| {
            ((USEFUL_HEIGHT - gap.span()).max(0.0) as u32, (left - wanted.min.x).abs() as u32)
        };
        columns.min_by_key(fault).expect("there is always the wanted place")
    });
    let corner = pos2(left, wanted.min.y.min(gap.max - height).max(gap.min));
    let area = egui::Area::new(id).order(Order::Foreground).fixed_pos(corner).constrain(false);
    let shown = area.show(context, |ui| {
        ui.set_max_width(width);
        show_card(ui, id, gap.max.min(corner.y + wanted.height()), contents)
    });
    let claim = with_height(shown.inner, height.min(gap.span()));
    room(context, |room| room.cards.push(claim));
    claim
}

/// A card in the middle of the window, which dims and blocks the rest. Returns whether the rest was clicked.
pub(super) fn modal(context: &Context, id: Id, width: f32, contents: impl FnOnce(&mut Ui)) -> bool {
    let window = window(context);
    let size = Vec2::new(width, wanted_height(context, id)).min(window.size());
    let corner: Pos2 = (window.center() - size / 2.0).round();
    let area = egui::Modal::default_area(id).anchor(Align2::LEFT_TOP, corner.to_vec2()).constrain(false);
    let modal = egui::Modal::new(id).area(area).frame(egui::Frame::NONE);
    let shown = modal.backdrop_color(egui::Color32::from_black_alpha(90)).show(context, |ui| {
        ui.set_max_width(size.x);
        // Until it has been measured, it does not know where its middle is.
        if size.y == 0.0 {
            ui.set_opacity(0.0);
        }
        show_card(ui, id, if size.y == 0.0 { corner.y + window.height() } else { window.max.y }, contents)
    });
    room(context, |room| room.dialog = Some(with_height(shown.inner, size.y)));
    shown.backdrop_response.clicked()
}
