//! A fruit tree or bush: three harvests, a withering, and one more if a friend revives it.

use super::prelude::*;
use crate::sim::{
    content::{Goods, economy},
    units::{Job, Tended},
};

#[derive(Component)]
pub struct Fruit {
    pub revived: bool,
}

machine! {
    pub enum FruitState as "fruit";
    body: Unit, marked: Fruit, senses: Clock;

    Disable {
        enter: wait;
        => Free if is_unpacked, "planted";
    }
    Free {
        enter: wait;
        => Mature if has_waited, "took root";
    }
    Mature {
        enter: blossom;
        => Gain if is_finished, "ripened";
    }
    Gain {
        => Disable if is_spent, "last harvest";
        => Hungry if has_withered, "withered";
        => Mature if is_empty, "picked";
    }
    Hungry {
        => Mature if is_revived, "a friend revived it";
    }
}

fn blossom(_: &mut Mature, unit: &mut Unit, _: &mut Clock) {
    let count = economy().crops.fruit.get(unit.harvests as usize).copied().unwrap_or(1);
    if let (Some(fruit), None) = (unit.design.products().next(), unit.job()) {
        unit.queue.push(Job { gives: Goods::of(fruit, count), ..Job::making(fruit) });
    }
}

fn has_withered(state: &Gain, unit: &Unit, clock: &Clock) -> impl Check {
    let (harvests, withers_at) = (unit.harvests as usize, economy().crops.fruit.len() - 1);
    is_empty(state, unit, clock)
        .and(because!(harvests == withers_at, "harvests {harvests}, withers at {withers_at}"))
}

fn is_revived(_: &Hungry, _: &Unit, fruit: &Fruit, _: &Clock) -> impl Check {
    because!(fruit.revived, "friends spent on it {}", u8::from(fruit.revived))
}

pub(super) fn revive(tended: On<Tended>, mut withered: Query<&mut Fruit>) {
    if let Ok(mut fruit) = withered.get_mut(tended.0) {
        fruit.revived = true;
    }
}
