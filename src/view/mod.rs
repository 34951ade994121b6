//! Showing the field. Nothing here is an entity: each frame, systems stamp pictures onto the [`Canvas`].

mod atlas;
mod buildings;
mod canvas;
mod circle;
mod effects;
mod fairground;
mod ground;
mod guides;
mod heat;
mod lamps;
mod meadow;
mod night;
mod passes;
mod rabbits;
mod render;
mod scenery;
mod sky;
mod specks;
mod terrain;
mod travellers;
mod trial;
mod units;
mod yard;

pub use atlas::Filling;
use bevy::prelude::*;
pub use canvas::{Canvas, Shape, Stamp};

use crate::{
    play::{Ceremony, Frame, Screen},
    sim::{farm::Farm, trial::Trial},
};

pub(super) fn plugin(app: &mut App) {
    app.configure_sets(
        Update,
        (Layer::Ground, Layer::Flat, Layer::Standing, Layer::Air, Layer::Top).chain().in_set(Frame::Paint),
    );
    app.add_plugins((
        atlas::plugin,
        canvas::plugin,
        passes::plugin,
        render::plugin,
        effects::plugin,
        units::plugin,
    ));
    app.init_resource::<lamps::Lamps>();
    // Every painter has the canvas to itself, so within a layer this is the order of painting.
    let (on_a_farm, in_a_trial, outdoors) =
        (resource_exists::<Farm>, resource_exists::<Trial>, in_state(Screen::Farm));
    app.add_systems(
        Update,
        (
            (
                sky::light_the_day.run_if(outdoors.clone()),
                trial::light_the_day.run_if(in_a_trial),
                ground::paint_grass,
                buildings::paint_earth.run_if(on_a_farm),
                terrain::paint_ground.run_if(in_a_trial),
                ground::paint_road,
                (yard::paint_paddocks, lamps::paint_pools).chain().run_if(on_a_farm),
            )
                .chain()
                .in_set(Layer::Ground),
            (
                (guides::paint_reaches, night::paint_burrows).chain().run_if(on_a_farm),
                trial::paint_reaches.run_if(in_a_trial),
                night::paint_king_signs,
            )
                .chain()
                .in_set(Layer::Flat),
            (
                meadow::paint,
                scenery::paint_backdrop.run_if(on_a_farm.or_else(in_a_trial)),
                (
                    scenery::paint_verges,
                    units::paint_units,
                    buildings::paint_trappings,
                    night::paint_pumpkin.run_if(not(Ceremony::is_on)),
                )
                    .chain()
                    .run_if(on_a_farm),
                (terrain::paint_walls, trial::paint_stakes).chain().run_if(in_a_trial),
                night::paint_tools,
                travellers::paint_rabbits,
                travellers::paint_figures,
                travellers::paint_vehicles.run_if(not(Ceremony::is_on)),
                (yard::paint_residents, fairground::paint_fairground.run_if(outdoors.clone()))
                    .chain()
                    .run_if(on_a_farm),
            )
                .chain()
                .in_set(Layer::Standing),
            ((lamps::shine, sky::paint_weather).chain().run_if(outdoors), circle::paint_circle)
                .chain()
                .in_set(Layer::Air),
            (
                (units::paint_signs.run_if(not(Ceremony::is_on)), guides::paint_ghost)
                    .chain()
                    .run_if(on_a_farm),
                (
                    effects::paint_particles,
                    guides::paint_selection,
                    guides::paint_senses,
                    scenery::paint_forest,
                    fairground::paint_fireworks,
                )
                    .chain(),
            )
                .chain()
                .in_set(Layer::Top),
        ),
    );
}

/// From back to front.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Layer {
    Ground,
    /// Whatever lies on the grass.
    Flat,
    /// Whatever stands on it. These are sorted by depth when the layer is done.
    Standing,
    Air,
    Top,
}
