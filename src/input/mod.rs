//! Turning the pointer and the keys into commands.

mod camera;
mod farm;
mod guard;
mod keys;
mod meadow;
mod placing;
mod pointer;
mod select;
mod swipe;
mod trial;

use bevy::prelude::*;
use pointer::Stroke;

use crate::{
    play::{Ceremony, Frame, Screen, Tour},
    sim::meadow::Meadow,
};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(pointer::plugin).init_resource::<keys::Typed>();
    app.add_systems(
        Update,
        (
            keys::systems(),
            (camera::systems().run_if(not(in_state(Screen::Title))), select::select_by_tap)
                .chain()
                .run_if(not(Ceremony::is_on)),
            (
                meadow::carry_circle.run_if(|tour: Res<Tour>| tour.has_circle()),
                meadow::drop_things.run_if(|tour: Res<Tour>| tour.has_brush()),
            )
                .chain()
                .run_if(resource_exists::<Meadow>),
            (farm::carry_circle, farm::work_the_farm).chain().run_if(in_state(Screen::Farm)),
            trial::herd.run_if(in_state(Screen::Trial)),
        )
            .chain()
            .in_set(Frame::Control),
    );
}
