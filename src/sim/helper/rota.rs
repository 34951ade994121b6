//! What each helper should do next, and doing it with the player's own commands.

use bevy::prelude::*;

use super::{Helper, Work, chore::Action};
use crate::{
    fsm::Senses,
    sim::{
        base::{Clock, Estate, Refusal},
        content::Store,
        raid::RaidState,
        units::{AnyState, Status, Unit, produce, roles::Storehouse},
    },
};

/// Drawn up afresh at the start of every tick, so none of it is saved.
#[derive(Resource, Default)]
pub struct Rota {
    pub(super) now: u64,
    pub(super) barn: Vec2,
    tasks: Vec<Task>,
}

#[derive(Clone, Copy)]
pub(super) struct Task {
    helper: u32,
    pub at: Vec2,
    unit: Entity,
    action: Action,
}

impl Senses for Rota {
    fn now(&self) -> u64 {
        self.now
    }
}

impl Rota {
    pub(super) fn task_of(&self, helper: &Helper) -> Option<&Task> {
        self.tasks.iter().find(|task| task.helper == helper.id)
    }
}

/// Where a helper stands to work at a unit.
fn doorstep(unit: &Unit) -> Vec2 {
    Vec2::new(unit.area().center().x, unit.area().max.y - 8.0)
}

pub(super) fn draw_up(
    mut rota: ResMut<Rota>,
    helpers: Query<&Helper>,
    (units, storehouses): (Query<(Entity, &Unit, AnyState)>, Query<(&Unit, &Storehouse)>),
    (clock, estate, raids): (Res<Clock>, Res<Estate>, Res<RaidState>),
) {
    let barn = storehouses.iter().find(|(_, storehouse)| storehouse.0 == Store::Barn);
    (rota.now, rota.barn) = (clock.tick, barn.map_or(Vec2::ZERO, |(barn, _)| doorstep(barn)));
    rota.tasks.clear();
    // They keep out of a raid.
    if raids.is_under_way(&clock) {
        return;
    }
    rota.tasks.extend(helpers.iter().filter_map(|helper| {
        let chore = helper.chore?;
        let tasks =
            units.iter().filter(|(_, unit, _)| chore.covers(unit)).filter_map(|(entity, unit, state)| {
                let action = chore.action_at(unit, Status::from(state).stage, &estate)?;
                Some((unit.id, Task { helper: helper.id, at: doorstep(unit), unit: entity, action }))
            });
        tasks.min_by_key(|(id, task)| (task.at.distance_squared(helper.at) as u32, *id)).map(|(_, task)| task)
    }));
}

pub(super) fn finish_tasks(working: Query<(&Helper, &Work)>, rota: Res<Rota>, mut commands: Commands) {
    for (helper, work) in working.iter().sort_by_key::<&Helper, _>(|helper| helper.id) {
        let Some(&task) =
            rota.task_of(helper).filter(|task| task.at == helper.at && work.0.left(rota.now) == 1)
        else {
            continue;
        };
        commands.queue(move |world: &mut World| {
            // Another helper may have had the last of the stock in this tick. It then finds something else.
            let _: Result<Result<(), Refusal>, _> = match task.action {
                Action::Collect => world.run_system_cached_with(produce::collect, task.unit).map_err(drop),
                Action::Start(good) => {
                    world.run_system_cached_with(produce::start, (task.unit, good)).map_err(drop)
                }
            };
        });
    }
}
