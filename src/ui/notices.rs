//! Showing notices, for long enough to be read and clear of the cards, and keeping them to be read again.

use std::collections::VecDeque;

use bevy::prelude::*;

use super::widgets::*;
use crate::{
    art,
    play::{Frame, Notice, Panel, Screen},
    sim::farm::Farm,
};

const MOST_AT_ONCE: usize = 2;
const MOST_KEPT: usize = 50;
const WIDTH: f32 = 430.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Showing>().init_resource::<Kept>();
    app.add_systems(Update, age_notices.in_set(Frame::React));
    for screen in Screen::ALL {
        app.add_systems(OnExit(screen), |mut showing: ResMut<Showing>| {
            showing.0.retain(|(notice, _)| notice.remedy.is_none())
        });
    }
}

/// Each with the seconds that it has left.
#[derive(Resource, Default)]
pub(super) struct Showing(Vec<(Notice, f32)>);

/// The newest first.
#[derive(Resource, Default)]
pub(super) struct Kept(VecDeque<Notice>);

pub(super) fn age_notices(
    mut notices: MessageReader<Notice>,
    (mut showing, mut kept): (ResMut<Showing>, ResMut<Kept>),
    time: Res<Time<Real>>,
) {
    showing.0.retain_mut(|(_, seconds)| {
        // A slow frame, such as the first, must not use up the time for reading.
        *seconds -= time.delta_secs().min(1.0);
        *seconds > 0.0
    });
    for notice in notices.read() {
        kept.0.retain(|earlier| earlier != notice);
        kept.0.push_front(notice.clone());
        kept.0.truncate(MOST_KEPT);
        showing.0.retain(|(shown, _)| shown != notice);
        let time_to_read = 2.5 + notice.text.len() as f32 * 0.05 + notice.parade.len() as f32 * 0.6;
        showing.0.push((notice.clone(), time_to_read + if notice.remedy.is_some() { 3.0 } else { 0.0 }));
    }
    let surplus = showing.0.len().saturating_sub(MOST_AT_ONCE);
    for _ in 0..surplus {
        // A level's card outlasts the small talk round it.
        let oldest = showing
            .0
            .iter()
            .position(|(notice, _)| notice.parade.is_empty())
            .filter(|&index| index + 1 < showing.0.len());
        showing.0.remove(oldest.unwrap_or(0));
    }
}

pub(super) fn show(
    mut contexts: EguiContexts,
    mut showing: ResMut<Showing>,
    (mut panel, farm): (ResMut<Panel>, Option<Res<Farm>>),
) -> Result {
    let context = contexts.ctx_mut()?;
    let is_crowded = is_cramped(context)
        || is_short(context)
        || (is_narrow(context) && (room::has_card(context) || room::has_dialog(context)));
    // In a raid they lie beyond the road, where they hide no burrow.
    let side = if farm.is_some_and(|farm| farm.is_being_raided()) {
        Align2::CENTER_BOTTOM
    } else {
        Align2::CENTER_TOP
    };
    // With room for one, it is a level's card, or else the newest.
    let first = showing.0.iter().position(|(notice, _)| !notice.parade.is_empty());
    let first = if is_crowded { first.unwrap_or(showing.0.len().saturating_sub(1)) } else { 0 };
    for (notice, seconds) in showing.0.iter_mut().skip(first).take(if is_crowded { 1 } else { MOST_AT_ONCE })
    {
        let remedy = notice.remedy.filter(|_| !room::has_dialog(context));
        room::notice(
            context,
            egui::Id::new((&notice.text, remedy.is_some())),
            side,
            remedy.is_some(),
            |ui| {
                ui.set_max_width(room::window(context).width().min(if is_short(context) {
                    1.3 * WIDTH
                } else {
                    WIDTH
                }));
                card().show(ui, |ui| {
                    if !notice.parade.is_empty() && !is_cramped(context) {
                        return show_parade(ui, notice);
                    }
                    row(ui, if remedy.is_some() { TARGET } else { 34.0 }, |ui| {
                        picture(ui, notice.picture, 32.0);
                        words(ui, in_words(notice), if remedy.is_some() { 115.0 } else { 0.0 });
                        if let Some((text, to)) = remedy
                            && ui.add(Button::text(text).inviting(true)).clicked()
                        {
                            (*panel, *seconds) = (to, 0.0);
                        }
                    });
                });
            },
        );
    }
    Ok(())
}

fn in_words(notice: &Notice) -> String {
    let new: Vec<_> = notice.parade.iter().map(|(_, name)| name.as_str()).collect();
    if new.is_empty() { notice.text.clone() } else { format!("{} {}.", notice.text, new.join(", ")) }
}

pub(super) fn show_kept(mut contexts: EguiContexts, kept: Res<Kept>, mut panel: ResMut<Panel>) -> Result {
    let closed = Dialog::new(art::ICON_BELL, "Notices", 520.0).show(contexts.ctx_mut()?, |ui| {
        for notice in &kept.0 {
            section(ui, SAND, |ui| {
                row(ui, 32.0, |ui| {
                    picture(ui, notice.picture, 32.0);
                    words(ui, in_words(notice), 0.0);
                });
            });
        }
        if kept.0.is_empty() {
            ui.label(RichText::new("There have been none.").weak());
        }
    });
    if closed {
        *panel = Panel::None;
    }
    Ok(())
}

fn show_parade(ui: &mut Ui, notice: &Notice) {
    const CELL: f32 = 98.0;
    let (gap, side) = (ui.spacing().item_spacing.x, if is_short(ui.ctx()) { 30.0 } else { 52.0 });
    let across = notice
        .parade
        .len()
        .min(((room::window(ui.ctx()).width() - 20.0) / (CELL + gap)) as usize)
        .clamp(2, 6);
    ui.set_width(across as f32 * (CELL + gap) - gap);
    row(ui, 34.0, |ui| {
        picture(ui, notice.picture, 34.0);
        ui.heading(&notice.text);
    });
    for line in notice.parade.chunks(across) {
        ui.columns(across, |cells| {
            for (cell, (portrait, name)) in cells.iter_mut().zip(line) {
                cell.vertical_centered(|ui| {
                    ui.spacing_mut().item_spacing.y = 0.0;
                    picture(ui, *portrait, side);
                    ui.label(RichText::new(name).size(13.0));
                });
            }
        });
    }
}
