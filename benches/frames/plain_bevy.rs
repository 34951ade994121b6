//! What the game is measured against: Bevy as it comes.

use bevy::{
    app::PluginGroupBuilder, log::LogPlugin, prelude::*, sprite::SpritePlugin,
    sprite_render::SpriteRenderPlugin,
};
use burrowfield::sim::{
    meadow::{Meadow, Workload},
    rabbit::Wander,
};

pub fn empty_window() -> App {
    let without_sprites = DefaultPlugins.build().disable::<SpritePlugin>().disable::<SpriteRenderPlugin>();
    window_with(without_sprites)
}

fn window_with(plugins: PluginGroupBuilder) -> App {
    let mut app = App::new();
    app.add_plugins(plugins.disable::<LogPlugin>()).insert_resource(bevy::winit::WinitSettings::continuous());
    app.world_mut().spawn((Camera2d, Msaa::Off));
    app
}

/// A crowd that is drawn with one `Sprite` entity for each rabbit, all in view.
pub fn sprites(count: u32) -> App {
    let mut app = window_with(DefaultPlugins.build());
    app.insert_resource(Meadow::new(&Workload::scenario(count)));
    app.world_mut().spawn_batch((0..count).map(|_| Sprite::from_color(Color::WHITE, Vec2::splat(2.0))));
    app.add_systems(Update, follow_rabbits);
    app
}

fn follow_rabbits(meadow: Res<Meadow>, mut sprites: Query<&mut Transform, With<Sprite>>) {
    let size = meadow.pasture().field.size();
    for (rabbit, mut sprite) in meadow.rabbits_in::<Wander>().flatten().zip(&mut sprites) {
        sprite.translation = ((rabbit.at / size - 0.5) * 700.0).extend(0.0);
    }
}
