//! Rabbits that wander, seek, eat and flee, in an ordinary Bevy app: `cargo run --release --example rabbits`.
//!
//! Move the mouse to scare them, and click to drop a carrot. Of the game, it uses only `fsm`.

use bevy::{
    asset::RenderAssetUsages,
    prelude::*,
    render::render_resource::{Extent3d, TextureDimension, TextureFormat},
};
use burrowfield::{
    fsm::{Body, MachinePlugin, MachineState, Phase, Senses},
    machine,
};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus as Dice};

const FIELD: Vec2 = Vec2::new(1280.0, 720.0);
const SIGHT: f32 = 150.0;
const REACH: f32 = 18.0;
const DOOM_RADIUS: f32 = 70.0;
const SAFE_DISTANCE: f32 = 200.0;
const BITES: u32 = 120;

fn main() {
    App::new()
        .add_plugins((DefaultPlugins, MachinePlugin::<RabbitState, Meadow>::new(FixedUpdate)))
        .insert_resource(ClearColor(Color::srgb_u8(140, 203, 82)))
        .insert_resource(Meadow { tick: 0, circle: None, carrots: Vec::new(), dice: Dice::seed_from_u64(7) })
        .init_resource::<Disc>()
        .add_systems(Startup, set_up)
        .add_systems(FixedUpdate, look_around.in_set(Phase::Sense))
        .add_systems(FixedUpdate, (wander, seek, eat, flee).in_set(Phase::Act))
        .add_systems(FixedUpdate, regrow.in_set(Phase::Settle))
        .add_systems(Update, (follow_mouse, show_rabbits, show_carrots))
        .run();
}

// The whole machine. A state's edges are tried from the top, and the first that holds is taken.
machine! {
    enum RabbitState as "rabbit";
    body: Rabbit, marked: Rabbit, senses: Meadow;

    Wander {
        => Flee if is_threatened, "the circle touched it";
        => Seek if sees_carrot, "saw a carrot";
    }
    Seek {
        => Flee if is_threatened, "the circle touched it";
        => Wander if lost_carrot, "the carrot is gone";
        => Eat if reached_carrot, "reached the carrot";
    }
    Eat {
        => Flee if is_threatened, "the circle touched it";
        => Wander if finished_carrot, "the carrot is finished";
    }
    Flee {
        => Wander if is_safe, "got far enough away";
    }
}

// Each state is a component, and holds what only that state needs. A rabbit has exactly one of them.
#[derive(Component, Clone, Copy, Default)]
struct Wander {
    turn_in: u32,
}

#[derive(Component, Clone, Copy, Default)]
struct Seek(Option<Entity>);

#[derive(Component, Clone, Copy, Default)]
struct Eat(Option<Entity>);

#[derive(Component, Clone, Copy, Default)]
struct Flee;

impl MachineState for Wander {}
impl MachineState for Seek {}
impl MachineState for Eat {}
impl MachineState for Flee {}

/// What a condition knows about the rabbit itself.
#[derive(Component)]
struct Rabbit {
    id: u32,
    at: Vec2,
    heading: Vec2,
}

impl Body for Rabbit {
    fn id(&self) -> u32 {
        self.id
    }
}

/// What a condition knows about everything else.
#[derive(Resource)]
struct Meadow {
    tick: u64,
    circle: Option<Vec2>,
    carrots: Vec<(Entity, Vec2)>,
    dice: Dice,
}

impl Senses for Meadow {
    fn now(&self) -> u64 {
        self.tick
    }
}

impl Meadow {
    fn way_to(&self, carrot: Option<Entity>, rabbit: &Rabbit) -> Option<Vec2> {
        self.carrots.iter().find(|&&(entity, _)| Some(entity) == carrot).map(|&(_, at)| wrap(at - rabbit.at))
    }

    fn anywhere(&mut self) -> Vec2 {
        (Vec2::new(self.dice.random(), self.dice.random()) - 0.5) * FIELD
    }
}

#[derive(Component)]
struct Carrot {
    bites_left: u32,
}

#[derive(Component)]
struct Doom;

/// The field wraps. This brings a place back inside it, and turns a difference into the shortest way round.
fn wrap(at: Vec2) -> Vec2 {
    (at + FIELD / 2.0).rem_euclid(FIELD) - FIELD / 2.0
}

// Conditions are plain functions. One that returns a state hands it its data.
fn is_threatened<S>(_: &S, rabbit: &Rabbit, meadow: &Meadow) -> bool {
    meadow.circle.is_some_and(|circle| wrap(rabbit.at - circle).length() < DOOM_RADIUS)
}

fn is_safe(_: &Flee, rabbit: &Rabbit, meadow: &Meadow) -> bool {
    meadow.circle.is_none_or(|circle| wrap(rabbit.at - circle).length() >= SAFE_DISTANCE)
}

fn sees_carrot(_: &Wander, rabbit: &Rabbit, meadow: &Meadow) -> Option<Seek> {
    let distances = meadow.carrots.iter().map(|&(carrot, at)| (carrot, wrap(at - rabbit.at).length()));
    distances
        .filter(|&(_, distance)| distance <= SIGHT)
        .min_by(|a, b| a.1.total_cmp(&b.1))
        .map(|(carrot, _)| Seek(Some(carrot)))
}

fn lost_carrot(seek: &Seek, rabbit: &Rabbit, meadow: &Meadow) -> bool {
    meadow.way_to(seek.0, rabbit).is_none()
}

fn reached_carrot(seek: &Seek, rabbit: &Rabbit, meadow: &Meadow) -> Option<Eat> {
    (meadow.way_to(seek.0, rabbit)?.length() <= REACH).then_some(Eat(seek.0))
}

fn finished_carrot(eat: &Eat, rabbit: &Rabbit, meadow: &Meadow) -> bool {
    meadow.way_to(eat.0, rabbit).is_none()
}

fn look_around(mut meadow: ResMut<Meadow>, carrots: Query<(Entity, &Transform), With<Carrot>>) {
    meadow.tick += 1;
    meadow.carrots = carrots.iter().map(|(carrot, place)| (carrot, place.translation.xy())).collect();
}

// What a state does is an ordinary system, which finds its rabbits by their component.
fn wander(mut rabbits: Query<(&mut Rabbit, &mut Wander)>, mut meadow: ResMut<Meadow>, time: Res<Time>) {
    for (mut rabbit, mut wander) in &mut rabbits {
        if wander.turn_in == 0 {
            (rabbit.heading, wander.turn_in) = (meadow.anywhere(), meadow.dice.random_range(60..180));
        }
        wander.turn_in -= 1;
        let heading = rabbit.heading;
        hop(&mut rabbit, heading, 60.0 * time.delta_secs());
    }
}

fn seek(mut rabbits: Query<(&mut Rabbit, &Seek)>, meadow: Res<Meadow>, time: Res<Time>) {
    for (mut rabbit, seek) in &mut rabbits {
        let way = meadow.way_to(seek.0, &rabbit).unwrap_or_default();
        hop(&mut rabbit, way, 110.0 * time.delta_secs());
    }
}

fn eat(rabbits: Query<&Eat>, mut carrots: Query<&mut Carrot>) {
    let mut bitten = carrots.iter_many_mut(rabbits.iter().filter_map(|eat| eat.0));
    while let Some(mut carrot) = bitten.fetch_next() {
        carrot.bites_left = carrot.bites_left.saturating_sub(1);
    }
}

fn flee(mut rabbits: Query<&mut Rabbit, With<Flee>>, meadow: Res<Meadow>, time: Res<Time>) {
    for mut rabbit in &mut rabbits {
        let away = wrap(rabbit.at - meadow.circle.unwrap_or(rabbit.at));
        hop(&mut rabbit, away, 240.0 * time.delta_secs());
    }
}

fn hop(rabbit: &mut Rabbit, way: Vec2, distance: f32) {
    rabbit.heading = way.normalize_or(rabbit.heading);
    rabbit.at = wrap(rabbit.at + rabbit.heading * distance);
}

fn regrow(
    carrots: Query<(Entity, &Carrot)>,
    mut meadow: ResMut<Meadow>,
    disc: Res<Disc>,
    mut commands: Commands,
) {
    for (eaten, _) in carrots.iter().filter(|(_, carrot)| carrot.bites_left == 0) {
        commands.entity(eaten).despawn();
        commands.spawn(carrot(meadow.anywhere(), &disc));
    }
}

// The rest is showing it. Everything is made of one white disc, tinted and stretched.
#[derive(Resource)]
struct Disc(Handle<Image>);

impl FromWorld for Disc {
    fn from_world(world: &mut World) -> Self {
        let alpha = |pixel: u32| {
            ((64.0 - UVec2::new(pixel % 128, pixel / 128).as_vec2().distance(Vec2::splat(63.5))) * 128.0)
                as u8
        };
        let pixels = (0..128 * 128).flat_map(|pixel| [255, 255, 255, alpha(pixel)]).collect();
        let size = Extent3d { width: 128, height: 128, ..default() };
        Self(world.add_asset(Image::new(
            size,
            TextureDimension::D2,
            pixels,
            TextureFormat::Rgba8UnormSrgb,
            RenderAssetUsages::all(),
        )))
    }
}

impl Disc {
    fn sprite(&self, color: Color, size: [f32; 2], at: [f32; 3]) -> impl Bundle + use<> {
        (
            Sprite { image: self.0.clone(), color, custom_size: Some(size.into()), ..default() },
            Transform::from_translation(at.into()),
        )
    }
}

fn carrot(at: Vec2, disc: &Disc) -> impl Bundle + use<> {
    let leaves = disc.sprite(Color::srgb_u8(58, 125, 50), [14.0, 14.0], [0.0, 15.0, -0.1]);
    (
        Carrot { bites_left: BITES },
        disc.sprite(Color::srgb_u8(245, 138, 36), [13.0, 30.0], [at.x, at.y, 0.0]),
        children![leaves],
    )
}

fn set_up(mut meadow: ResMut<Meadow>, disc: Res<Disc>, mut commands: Commands) {
    let scaling_mode = bevy::camera::ScalingMode::AutoMin { min_width: FIELD.x, min_height: FIELD.y };
    commands.spawn((
        Camera2d,
        Projection::from(OrthographicProjection { scaling_mode, ..OrthographicProjection::default_2d() }),
    ));
    commands.spawn((Doom, disc.sprite(Color::srgba_u8(47, 116, 240, 150), [DOOM_RADIUS * 2.0; 2], [0.0; 3])));
    for id in 0..20 {
        let fur = |size, x, y| disc.sprite(Color::WHITE, size, [x, y, 1.0]);
        let eye = disc.sprite(Color::BLACK, [4.0; 2], [17.0, 9.0, 1.1]);
        let parts = children![
            fur([20.0, 18.0], 14.0, 7.0),
            fur([6.0, 22.0], 8.0, 22.0),
            fur([6.0, 22.0], 15.0, 23.0),
            fur([10.0; 2], -17.0, 2.0),
            eye
        ];
        commands.spawn((
            Rabbit { id, at: meadow.anywhere(), heading: Vec2::X },
            Wander::default(),
            fur([32.0, 24.0], 0.0, 0.0),
            parts,
        ));
    }
    for _ in 0..6 {
        commands.spawn(carrot(meadow.anywhere(), &disc));
    }
}

fn follow_mouse(
    (window, camera): (Single<&Window>, Single<(&Camera, &GlobalTransform)>),
    (buttons, disc): (Res<ButtonInput<MouseButton>>, Res<Disc>),
    mut doom: Single<&mut Transform, With<Doom>>,
    mut meadow: ResMut<Meadow>,
    mut commands: Commands,
) {
    meadow.circle =
        window.cursor_position().and_then(|point| camera.0.viewport_to_world_2d(camera.1, point).ok());
    doom.translation = meadow.circle.unwrap_or(FIELD * 9.0).extend(3.0);
    if let Some(at) = meadow.circle.filter(|_| buttons.just_pressed(MouseButton::Left)) {
        commands.spawn(carrot(wrap(at), &disc));
    }
}

fn show_rabbits(mut rabbits: Query<(&Rabbit, &mut Transform, Has<Eat>)>, time: Res<Time>) {
    for (rabbit, mut transform, is_eating) in &mut rabbits {
        let bounce =
            if is_eating { 0.0 } else { (time.elapsed_secs() * 9.0 + rabbit.id as f32).sin().abs() * 8.0 };
        transform.translation = (rabbit.at + Vec2::Y * bounce).extend(1.0);
        transform.scale.x = rabbit.heading.x.signum();
    }
}

fn show_carrots(mut carrots: Query<(&Carrot, &mut Transform)>) {
    for (carrot, mut transform) in &mut carrots {
        transform.scale = Vec3::splat(0.3 + 0.7 * carrot.bites_left as f32 / BITES as f32);
    }
}
