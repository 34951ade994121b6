//! What has the player's attention. While that is not the field, the rabbits and the day wait.

use bevy::{input::touch::TouchPhase, prelude::*, window::WindowEvent};

use super::{Absence, for_each_screen};
use crate::fsm::Edge;
use crate::sim::{
    base::Summary,
    content::{Goods, Id, Store, Upgrade},
    fair::Verdict,
    farm::{Farm, FarmCommand},
};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((for_each_screen::<Panel>, for_each_screen::<Lens>));
    app.init_resource::<Attention>().add_systems(PreUpdate, follow_focus);
}

/// The panel that covers the field. There is one at most, and Esc closes it.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq)]
pub enum Panel {
    #[default]
    None,
    Menu,
    Settings,
    Controls,
    Notices,
    /// The farm's buttons, where the screen has no room for them.
    Tray,
    PreviousFarms,
    /// Asks before deleting the previous farm of this number.
    DeleteFarm(u64),
    /// Asks before another farm takes this one's place.
    ReplaceFarm,
    Trouble,
    Trials,
    Shop,
    Projects,
    Orders,
    Neighbours,
    Standings,
    Exhibits,
    Yard,
    Store(Store),
    Almanac,
    Calendar,
}

#[derive(Resource, Default)]
pub struct Lens {
    pub is_open: bool,
    /// The camera follows what is selected.
    pub follows: bool,
    /// Every rabbit wears a shape for its state.
    pub markers: bool,
    pub tab: LensTab,
    /// The arrow that was last tapped.
    pub picked: Option<&'static Edge>,
}

/// Outside the Meadow there is only the first.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum LensTab {
    #[default]
    Machine,
    Edges,
    Crowd,
    Rules,
    Setup,
}

/// A card that has to be answered.
pub enum News<'a> {
    Away(u64, &'a Goods),
    Raid(&'a Summary),
    Fair(&'a Verdict),
    Dawn(&'a [Id<Upgrade>]),
}

impl<'a> News<'a> {
    pub fn next(farm: &'a Farm, absence: &'a Absence) -> Option<Self> {
        let nights = farm.raid_state();
        (absence.unread.as_ref().map(|(ticks, waiting)| Self::Away(*ticks, waiting)))
            .or(nights.summary.as_ref().map(Self::Raid))
            .or(farm.fair().verdict.as_ref().map(Self::Fair))
            .or((!nights.offer.is_empty()).then_some(Self::Dawn(&nights.offer)))
    }
}

#[derive(Resource, Clone, Copy, Debug, Default, PartialEq)]
pub enum Attention {
    #[default]
    Here,
    /// Another window has the focus. Some desktops give no other sign that the game is minimised.
    Elsewhere,
}

fn follow_focus(mut events: MessageReader<WindowEvent>, mut attention: ResMut<Attention>) {
    for event in events.read() {
        match event {
            WindowEvent::WindowFocused(change) if !change.focused => *attention = Attention::Elsewhere,
            WindowEvent::WindowFocused(_) => *attention = Attention::Here,
            // Not every desktop or page gives the focus back for a press.
            WindowEvent::MouseButtonInput(click) if click.state.is_pressed() => *attention = Attention::Here,
            WindowEvent::TouchInput(touch) if touch.phase == TouchPhase::Started => {
                *attention = Attention::Here
            }
            _ => {}
        }
    }
}

pub(super) fn hold_while_away_from_the_field(
    (farm, absence): (Res<Farm>, Res<Absence>),
    (panel, attention): (Res<Panel>, Res<Attention>),
    mut requests: MessageWriter<FarmCommand>,
) {
    let cannot_herd =
        *panel != Panel::None || *attention == Attention::Elsewhere || News::next(&farm, &absence).is_some();
    if cannot_herd != farm.clock().held {
        requests.write(FarmCommand::Hold(cannot_herd));
    }
}
