//! The prize pumpkin: it grows by day and with care, and shrinks by the bite.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::RaidState;
use crate::sim::{
    base::{
        Clock, Earned, Estate, Refusal, Report, Reports,
        map::{footprint, tiles_in},
    },
    content::{Deed, Design, Good, Goods, Perk, Role, raids},
    units::{Land, Site, Unit, build, roles::Prize},
};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Pumpkin {
    pub grams: u32,
    /// Since the last raid was called. The marks show until the next.
    pub bites: u32,
    /// Ticks of work towards the next bite.
    pub gnawed: u32,
    /// The last day on which it had each kind of [`Care`].
    pub cared_on: [u32; 2],
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Care {
    Water,
    Fertiliser,
}

impl Care {
    pub fn cost(self) -> Goods {
        if self == Self::Fertiliser { Goods::of(Good::fertiliser(), 1) } else { Goods::default() }
    }

    pub fn grams(self, estate: &Estate) -> u32 {
        let tuning = &raids().pumpkin;
        growth(if self == Self::Water { tuning.water_grams } else { tuning.fertiliser_grams }, estate)
    }
}

impl Pumpkin {
    pub fn wants(&self, care: Care, day: u32) -> bool {
        self.cared_on[care as usize] != day
    }

    pub fn is_edible(&self) -> bool {
        self.bites < raids().pumpkin.most_bites
    }

    fn grow(&mut self, grams: u32, at: Vec2) -> Report {
        self.grams = self.grams.saturating_add(grams);
        Report::PumpkinGrew { at, grams }
    }
}

impl RaidState {
    /// Multiplies the time that a bite of the pumpkin takes, whoever's it is.
    pub(in crate::sim) fn toughness(&self, estate: &Estate) -> f32 {
        (1.0 + estate.perk(Perk::BitterRind)) * self.difficulty.hardness().bites
    }

    pub(in crate::sim) fn bite_pumpkin(&mut self, at: Vec2, estate: &Estate) -> Option<Report> {
        let share = raids().pumpkin.bite_share / (1.0 + estate.perk(Perk::Willow));
        self.pumpkin.is_edible().then(|| {
            self.pumpkin.bites += 1;
            self.pumpkin.grams -= (f64::from(self.pumpkin.grams) * f64::from(share)) as u32;
            self.tally().into_iter().for_each(|tally| tally.bites += 1);
            Report::PumpkinBitten { at }
        })
    }
}

fn growth(grams: u32, estate: &Estate) -> u32 {
    let faster = estate.perk(Perk::RichCompost) + estate.perk(Perk::PumpkinGrowth);
    (grams as f32 * (1.0 + faster - estate.perk_cost(Perk::BitterRind))).round() as u32
}

pub(super) fn is_missing(beds: Query<(), With<Prize>>, clock: Res<Clock>, state: Res<RaidState>) -> bool {
    beds.is_empty() && clock.day() > 1 && state.raid.is_none() && !state.dawn_is_due
}

pub(super) fn plant(
    land: Res<Land>,
    (mut state, mut reports): (ResMut<RaidState>, ResMut<Reports>),
    mut commands: Commands,
) {
    let (tuning, design) = (&raids().pumpkin, Design::with_role(Role::Prize));
    let free = tiles_in(land.map().farmland).filter(|&tile| land.check_site(&design, tile, None).is_ok());
    let tile = free.min_by_key(|tile| tile.distance_squared(tuning.site)).unwrap_or(land.map().spare_bed());
    commands.queue(build(design, Site::Tile(tile)));
    reports.push(state.pumpkin.grow(tuning.first_grams, footprint(tile, design.size).center()));
}

pub(super) fn grow_overnight(
    bed: Single<&Unit, With<Prize>>,
    (clock, estate): (Res<Clock>, Res<Estate>),
    (mut state, mut reports): (ResMut<RaidState>, ResMut<Reports>),
    mut commands: Commands,
) {
    let (at, mut grams) = (bed.area().center(), growth(raids().pumpkin.dawn_grams, &estate));
    if estate.perk(Perk::Watering) > 0.0 && state.pumpkin.wants(Care::Water, clock.day()) {
        state.pumpkin.cared_on[Care::Water as usize] = clock.day();
        grams += Care::Water.grams(&estate);
    }
    reports.push(state.pumpkin.grow(grams, at));
    let compost = Goods::of(Good::fertiliser(), estate.perk(Perk::Compost) as u32);
    if !compost.is_empty() {
        commands.trigger(Earned { at, goods: compost, xp: 0 });
    }
}

pub fn care_for(
    In(care): In<Care>,
    beds: Query<&Unit, With<Prize>>,
    clock: Res<Clock>,
    (mut state, mut estate, mut reports): (ResMut<RaidState>, ResMut<Estate>, ResMut<Reports>),
) -> Result<(), Refusal> {
    let bed = beds.single().map_err(|_| Refusal::Gone)?;
    if !state.pumpkin.wants(care, clock.day()) {
        return Err(Refusal::CaredFor);
    }
    estate.pay(&care.cost())?;
    if care == Care::Water {
        estate.records.note(Deed::Water);
    }
    state.pumpkin.cared_on[care as usize] = clock.day();
    reports.push(state.pumpkin.grow(care.grams(&estate), bed.area().center()));
    Ok(())
}
