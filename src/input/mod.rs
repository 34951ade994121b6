//! Turning the pointer, the keys and a gamepad into commands.

mod bindings;
mod camera;
mod farm;
mod focus;
mod guard;
mod keyboard;
mod meadow;
mod placing;
mod pointer;
mod select;
mod shortcuts;
mod steering;
mod swipe;
mod trial;

use bevy::prelude::*;
use bevy_egui::EguiPreUpdateSet;
use leafwing_input_manager::plugin::InputManagerSystem;
use pointer::Stroke;

use crate::{
    play::{Ceremony, Frame, Screen, Settings, Tour},
    sim::meadow::Meadow,
};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((pointer::plugin, bindings::plugin));
    app.init_resource::<keyboard::Keyboard>().init_resource::<steering::Steering>();
    app.add_systems(
        PreUpdate,
        (
            (
                bindings::follow_settings.run_if(resource_changed::<Settings>),
                bindings::notice_gamepads,
                keyboard::feed,
            )
                .chain()
                .after(InputManagerSystem::Tick)
                .after(EguiPreUpdateSet::InitContexts)
                .in_set(InputManagerSystem::Unify),
            (bindings::rebind, steering::notice_device, steering::steer)
                .chain()
                .after(InputManagerSystem::Update)
                .before(EguiPreUpdateSet::ProcessInput),
            steering::pass_on_to_panels
                .after(EguiPreUpdateSet::ProcessInput)
                .before(EguiPreUpdateSet::BeginPass),
        ),
    );
    app.add_systems(
        Update,
        (
            shortcuts::systems(),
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
