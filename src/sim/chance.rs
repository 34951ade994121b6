//! Randomness that is the same on every platform and in every order of asking.

use std::f32::consts::TAU;

use bevy::math::Vec2;
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};
use xxhash_rust::xxh3::xxh3_64;

pub type Dice = Xoshiro256PlusPlus;

/// What a roll is for. Each purpose has its own stream, so adding a roll moves no other.
#[derive(Clone, Copy)]
pub enum Purpose {
    Birth,
    Heading,
    Carrot,
    Order,
    Buyer,
    Harvest,
    Night,
    Wave,
    Stray,
    Upgrade,
    Dig,
    Land,
    Bot,
    Taste,
    Jostle,
    Coat,
    Fair,
}

/// The generator for one thing at one moment. It is never stored, so there is none to save or to share.
pub fn dice(seed: u64, purpose: Purpose, id: u32, tick: u64) -> Dice {
    let key = [seed, ((purpose as u64) << 32) | u64::from(id), tick].map(u64::to_le_bytes);
    Dice::seed_from_u64(xxh3_64(key.as_flattened()))
}

pub fn any_heading(dice: &mut Dice) -> Vec2 {
    Vec2::from_angle(dice.random_range(0.0..TAU))
}
