//! Short notices under the clock: why not, what is new, what is coming.

use bevy::prelude::*;

use super::{Panel, Pass, widgets::*};
use crate::{
    game::{Frame, Refused, Screen},
    sim::{
        content::{Design, Good, Id},
        farm::{Farm, Refusal, Report},
        raid::Size,
    },
};

const MOST_AT_ONCE: usize = 2;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Toast>().init_resource::<Showing>();
    app.add_systems(
        Update,
        (announce.run_if(resource_exists::<Farm>), age_toasts).chain().in_set(Frame::React),
    );
    app.add_systems(EguiPrimaryContextPass, show_toasts.after(Pass::Dialogs));
}

#[derive(Message, Clone, PartialEq)]
pub struct Toast {
    picture: String,
    text: String,
    /// More pictures, after the text.
    parade: Vec<String>,
    remedy: Option<(&'static str, Panel)>,
}

impl Toast {
    pub fn new(picture: impl Into<String>, text: impl Into<String>) -> Self {
        Self { picture: picture.into(), text: text.into(), parade: Vec::new(), remedy: None }
    }
}

/// Each with the seconds that it has left.
#[derive(Resource, Default)]
struct Showing(Vec<(Toast, f32)>);

fn announce(
    mut refusals: MessageReader<Refused>,
    mut reports: MessageReader<Report>,
    farm: Res<Farm>,
    mut toasts: MessageWriter<Toast>,
) {
    toasts.write_batch(refusals.read().map(|&Refused(why)| match why {
        Refusal::Missing(good, _) => Toast::new(good.picture(), why.to_string()),
        Refusal::Full(store) => Toast {
            remedy: Some(("Sell or upgrade", Panel::Store(store))),
            ..Toast::new("icon_warning", why.to_string())
        },
        _ => Toast::new("icon_warning", why.to_string()),
    }));
    toasts.write_batch(reports.read().filter_map(|report| match *report {
        Report::LevelUp(level) => Some(Toast {
            parade: unlocked_at(level),
            ..Toast::new("icon_star", format!("Level {level}! New:"))
        }),
        Report::NewBreed(breed) => Some(Toast::new(
            format!("rabbit_{}_wander", breed.name),
            format!("{}! {}", breed.label, breed.about),
        )),
        Report::Pedlar(design) => Some(Toast::new(
            design.portrait(),
            format!("The pedlar has called. New in the shop: {}", design.label),
        )),
        Report::Upgraded(upgrade) => Some(Toast::new(upgrade.picture(), &upgrade.about)),
        Report::RaidWarned => {
            let (weather, size) = (farm.nights().weather, Size::on(farm.clock().day()));
            let what = match size {
                Size::Usual | Size::Quiet => "Raid! Watch the burrows.",
                Size::Great => "A great raid: hundreds are coming!",
                Size::Fair => "The whole county's rabbits are coming!",
            };
            Some(Toast::new(format!("weather_{}", weather.name), format!("{what} {}", weather.about)))
        }
        _ => None,
    }));
}

fn unlocked_at(level: u32) -> Vec<String> {
    let more_allowed = |design: &Id<Design>| {
        design.shop.as_ref().is_some_and(|offer| offer.allowed_at(level) > offer.allowed_at(level - 1))
    };
    let units = Id::<Design>::all().filter(more_allowed).map(|design| design.portrait());
    units.chain(Id::<Good>::all().filter(|good| good.level == level).map(|good| good.picture())).collect()
}

fn age_toasts(
    mut toasts: MessageReader<Toast>,
    mut showing: ResMut<Showing>,
    time: Res<Time<Real>>,
    screen: Res<State<Screen>>,
) {
    showing.0.retain_mut(|(_, seconds)| {
        *seconds -= time.delta_secs();
        *seconds > 0.0 && !screen.is_changed()
    });
    for toast in toasts.read() {
        showing.0.retain(|(shown, _)| shown != toast);
        let time_to_read = 2.5 + toast.text.len() as f32 * 0.05 + toast.parade.len() as f32 * 0.6;
        showing.0.push((toast.clone(), time_to_read + if toast.remedy.is_some() { 3.0 } else { 0.0 }));
    }
    let surplus = showing.0.len().saturating_sub(MOST_AT_ONCE);
    showing.0.drain(..surplus);
}

fn show_toasts(mut contexts: EguiContexts, mut showing: ResMut<Showing>, mut panel: ResMut<Panel>) -> Result {
    let context = contexts.ctx_mut()?;
    // On a phone a panel reaches up to the clock, and matters more.
    let mut top = match (is_short(context), *panel) {
        (false, _) => 60.0,
        (true, Panel::None) => 46.0,
        (true, _) => 2.0,
    };
    for (toast, seconds) in &mut showing.0 {
        let area = egui::Area::new(toast.text.clone().into()).order(egui::Order::Tooltip);
        let shown = area
            .anchor(Align2::CENTER_TOP, [0.0, top])
            .default_width(context.content_rect().width().min(460.0))
            .show(context, |ui| {
                card().show(ui, |ui| {
                    row(ui, if toast.remedy.is_some() { TARGET } else { 36.0 }, |ui| {
                        picture(ui, &toast.picture, 32.0);
                        ui.add(egui::Label::new(&toast.text).wrap());
                        toast.parade.iter().for_each(|name| drop(picture(ui, name, 36.0)));
                        if let Some((_, to)) =
                            toast.remedy.filter(|(text, _)| ui.add(Push::text(text).inviting(true)).clicked())
                        {
                            (*panel, *seconds) = (to, 0.0);
                        }
                    });
                });
            });
        top += shown.response.rect.height() + MARGIN;
    }
    Ok(())
}
