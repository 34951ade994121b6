//! What a player can do to a meadow.

use bevy::prelude::*;

use super::{Ecology, MOST_THINGS, Meadow, scenario::CircleCue};
use crate::sim::rabbit::Cuts;
use crate::sim::{
    field::Field,
    rabbit::{Rabbit, Seek},
    rules::Rules,
};

#[derive(Clone, Copy, Debug)]
pub enum MeadowCommand {
    Circle(Option<Vec2>),
    DropCarrot(Vec2),
    DropRabbit(Vec2),
    /// Scatters more, or removes the youngest rabbits and scattered carrots.
    Crowd {
        rabbits: u32,
        carrots: u32,
    },
    /// Stretches the field, with everything on it.
    Resize(Field),
    /// Rules that would leave no safe distance are adjusted until they do.
    Tune(Rules, Ecology),
    /// Cuts these edges, and restores the rest.
    Cut(Cuts),
}

impl Meadow {
    pub fn command(&mut self, command: MeadowCommand) {
        let field = self.pasture.field;
        match command {
            MeadowCommand::Circle(at) => {
                self.change_pasture(|pasture| pasture.circle = at.map(|at| field.wrap(at)))
            }
            MeadowCommand::DropCarrot(at) if self.pasture.carrots.count() < MOST_THINGS as usize => {
                self.change_pasture(|pasture| pasture.carrots.place(field.wrap(at)));
            }
            MeadowCommand::DropCarrot(_) => {}
            MeadowCommand::DropRabbit(at) => self.spawn_rabbits([(Some(field.wrap(at)), None)].into_iter()),
            MeadowCommand::Crowd { rabbits, carrots } => {
                self.change_pasture(|pasture| {
                    pasture.set_carrots(
                        (carrots as usize + pasture.carrots.count_placed()).min(MOST_THINGS as usize),
                    )
                });
                self.set_rabbits(rabbits as usize);
            }
            MeadowCommand::Cut(cut) => self.change_pasture(|pasture| pasture.cut = cut),
            MeadowCommand::Resize(field) => self.resize(field),
            MeadowCommand::Tune(rules, ecology) => {
                self.change_pasture(|pasture| {
                    (pasture.rules, pasture.ecology) = (rules.fitted(field), ecology)
                });
            }
        }
    }

    fn resize(&mut self, field: Field) {
        let stretch = field.size() / self.pasture.field.size();
        let new_place = |at: Vec2| field.wrap(at * stretch);
        let relocate_cues = |cues: &mut [CircleCue]| {
            cues.iter_mut()
                .filter_map(|cue| cue.at.as_mut())
                .for_each(|at| at.0 = new_place(at.0.into()).into());
        };
        self.change_pasture(|pasture| {
            pasture.field = field;
            pasture.rules = pasture.rules.fitted(field);
            pasture.circle = pasture.circle.map(new_place);
            pasture.carrots.relocate(field, pasture.rules.sight, new_place);
            relocate_cues(&mut pasture.cues);
        });
        relocate_cues(&mut self.script);
        for world in self.warrens.iter_mut().map(|warren| &mut warren.world) {
            for (mut rabbit, seek) in world.query::<(&mut Rabbit, Option<&mut Seek>)>().iter_mut(world) {
                rabbit.at = new_place(rabbit.at);
                if let Some(mut seek) = seek {
                    seek.at = new_place(seek.at);
                }
            }
        }
    }
}
