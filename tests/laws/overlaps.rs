//! At every size of window, every panel is in view and in reach, and none is on another.

use std::collections::BTreeSet;

use bevy::prelude::*;
use burrowfield::{
    play::{
        Absence, Ceremony, Launch, Leave, Notice, OpenFarm, Pace, Panel, SavedFarms, Selection, Settings,
        Tool, TourRequest, Trouble,
    },
    sim::{
        base::{Refusal, Summary, map::tiles_in},
        content::{Coat, Design, Difficulty, Goal, Good, Id, Kind, Neighbour, Stage, Store, Upgrade},
        fair::Verdict,
        farm::{Farm, FarmCommand, Snapshot},
        helper::Chore,
        raid::{Played, Raid, Wave},
        traffic::{Vehicle, VehicleState},
        units::{Site, roles::Fence},
    },
    storage::{save::Save, wall_clock},
};

use crate::{
    faults::faults_throughout,
    game::{Game, Shown},
    workbench::*,
};

/// One of everything, with figures longer than two hours of play give, in the last raid.
pub fn late_farm() -> Snapshot {
    let mut farm = rich_farm();
    set_time(&mut farm, 30, 100.0);
    farm.estate.stock = Id::<Good>::all()
        .map(|good| (good, if good.index() % 3 == 1 { 0 } else { 188 }))
        .chain([(id("coins"), 888_000), (id("fluff"), 8000), (id("friend"), 700)])
        .collect();
    (farm.estate.xp, farm.estate.records.coins_earned) = (88_888, 888_888);
    farm.estate.records.made = Id::all().map(|good| (good, 8888)).collect();
    farm.estate.records.breeds_met = Id::all().collect();
    farm.estate.records.goals_passed = id::<Goal>("fair").index() as u32;
    farm.estate.upgrades = Id::<Upgrade>::all().map(|upgrade| (upgrade, upgrade.most)).collect();
    farm.estate.expansions = [(Store::Silo, 88), (Store::Barn, 288)].into();
    for order in &mut farm.board.orders {
        (order.wants, order.coins, order.xp) = (
            Id::all()
                .filter(|good: &Id<Good>| good.index() % 3 == 1)
                .skip(3)
                .take(3)
                .map(|good| (good, 8))
                .collect(),
            8888,
            888,
        );
    }
    farm.raid_state.played = (1..30).map(|day| Played::on(Difficulty::Wild, day, day % 4)).collect();
    (farm.raid_state.pumpkin.grams, farm.raid_state.tools.owned) = (188_800, Id::all().collect());
    farm.raid_state.tools.chosen = vec![id("gate"), id("whistle")];
    farm.board.orders[3].opens_at = farm.clock.now + 100_000;
    for design in Id::<Design>::all().filter(|&design| design.shop.is_some() || design == id("prize")) {
        let taken = Farm::restore(farm.clone());
        let tile = tiles_in(farm.map.farmland)
            .find(|&tile| taken.land().check_site(&design, tile, None).is_ok())
            .unwrap();
        farm.place(design, Site::Tile(tile));
        let (unit, status) = farm.units.last_mut().unwrap();
        if design.kind == Kind::Fruit {
            (unit.harvests, status.stage) = (3, Stage::Hungry);
        }
        unit.slots = if design.kind == Kind::Machine { 5 } else { 1 };
    }
    farm.place(id("bunny"), Site::Seat(0));
    farm.estate.projects = [(id("wide_door"), 2), (id("wind_pump"), 3), (id("compost_works"), 2)].into();
    farm.estate.requests = Id::<Neighbour>::all()
        .map(|neighbour| (neighbour.requests().next().unwrap(), neighbour.index() == 1))
        .collect();
    farm.estate.records.coats_penned = Id::<Coat>::all().step_by(2).collect();
    farm.fair.exhibits = vec![id("spice_bun"), id("silk_bow")];
    add_helper(&mut farm, None).chore = Some(Chore::Garden);
    add_helper(&mut farm, Some("harlequin")).is_favourite = true;
    farm
}

/// Opens everything, with a notice up, and calls `check` with its name.
fn tour(size: Vec2, ui_scale: f32, check: &mut impl FnMut(&mut Game, &str)) {
    let start = |farm: Snapshot, launch| {
        let mut game = Game::start(launch, size, |path| {
            let save = Save { saved_at: u64::MAX, farm };
            std::fs::write(
                path.with_file_name("settings.json"),
                format!("{{\"ui_scale\":{ui_scale},\"calm\":true}}"),
            )
            .unwrap();
            std::fs::write(&path, save.encode()).unwrap();
            std::fs::write(
                path.with_extension("json.kept-1"),
                Save { saved_at: wall_clock(), ..save }.encode(),
            )
            .unwrap();
            std::fs::write(path.with_extension("json.kept-2"), "?").unwrap();
            // So that the red card is up too.
            std::fs::create_dir(path.with_extension("json.lock")).unwrap();
        });
        game.resource_mut::<Pace>().speed = 0.01;
        game
    };
    let mut show = |game: &mut Game, name: &str| {
        if size.min_element() < 340.0 * ui_scale {
            return check(game, name);
        }
        let full = Refusal::Full { store: Store::Barn, room: 10, needed: 12 };
        game.app
            .world_mut()
            .write_message(Notice { remedy: Some(("Make room", Panel::None)), ..Notice::warning(full) });
        game.app.world_mut().write_message(Notice::warning(Refusal::Missing(id("fluff"), 188)));
        check(game, name);
    };
    let mut game = start(late_farm(), Launch::Farm);
    let fence = game.farm().with::<Fence>().next().unwrap().unit.id;
    game.app.world_mut().write_message(FarmCommand::Sell(fence));
    show(&mut game, "the farm");
    for (entity, name) in game
        .farm()
        .units()
        .skip(5)
        .map(|found| (found.entity, found.unit.design.name.clone()))
        .collect::<Vec<_>>()
    {
        game.resource_mut::<Selection>().0 = Some(entity.into());
        show(&mut game, &name);
        if name == "station" {
            game.scroll_and_click("Sell");
            show(&mut game, "the sale");
            game.key("l");
            show(&mut game, "the lens");
            game.key("l");
        }
    }
    game.resource_mut::<Selection>().0 = None;
    *game.resource_mut::<Tool>() = Tool::Place(id("gnome"));
    show(&mut game, "placing");
    game.resource_mut::<SavedFarms>().unconfirmed =
        Some(OpenFarm::Adopt(Box::new(Save { saved_at: 0, farm: late_farm() }), None));
    let panels = [
        Panel::Menu,
        Panel::Settings,
        Panel::Controls,
        Panel::Notices,
        Panel::Tray,
        Panel::PreviousFarms,
        Panel::DeleteFarm(1),
        Panel::ReplaceFarm,
    ];
    for panel in panels.into_iter().chain([
        Panel::Shop,
        Panel::Projects,
        Panel::Orders,
        Panel::Neighbours,
        Panel::Standings,
        Panel::Exhibits,
        Panel::Yard,
        Panel::Store(Store::Silo),
        Panel::Store(Store::Barn),
        Panel::Calendar,
        Panel::Almanac,
    ]) {
        *game.resource_mut() = panel;
        show(&mut game, &format!("{panel:?}"));
        if panel == Panel::Yard {
            game.scroll_and_click("Fruit and gifts");
            show(&mut game, "a helper's jobs");
        }
        if panel == Panel::Controls {
            game.scroll_and_click("Keys");
            show(&mut game, "the keys");
        }
    }
    for tab in ["Rabbits", "Upgrades"] {
        game.scroll_and_click(tab);
        show(&mut game, tab);
    }
    let why = format!("{}/farm.json: Read-only file system (os error 30)", "/a/long/way/down".repeat(4));
    let last_good = Some(Box::new(Save { saved_at: 0, farm: late_farm() }));
    for trouble in [
        Trouble::InUse,
        Trouble::Storage(why.clone()),
        Trouble::NotReplaced(why.clone()),
        Trouble::Refused { why, last_good },
        Trouble::Unsaved(Some(Leave::QuitUnsaved)),
    ] {
        game.resource_mut::<SavedFarms>().trouble = Some(trouble);
        *game.resource_mut() = Panel::Trouble;
        show(&mut game, "trouble");
    }

    let mut farm = late_farm();
    let tally = Summary {
        penned: 1088,
        escaped: 1788,
        coins: 88_888,
        crops: 28,
        bare: 8,
        eaten: 28,
        bites: 25,
        stars: 0,
        tools_earned: Id::all().collect(),
        ..Summary::new(30, Difficulty::Wild, 2888)
    };
    let (starts_at, burrow) = (farm.clock.daylight, Vec2::splat(300.0));
    let waves = vec![Wave { burrow, starts_at, rabbits: 1, out: 1 }];
    farm.raid_state.raid = Some(Raid {
        starts_at,
        called_on: tally.difficulty,
        waves,
        spoiled: Vec::new(),
        tally: tally.clone(),
    });
    add_rabbit(&mut farm, "common", burrow, Vec2::X);
    farm.raid_state.summary = Some(tally);
    let standings = Farm::restore(farm.clone()).standings();
    farm.fair.verdict = Some(Verdict { year: 1, standings, pumpkin_grams: 188_800, exhibits: Vec::new() });
    farm.raid_state.offer = ["pied_piper", "bitter_rind", "scary_scarecrow", "sweet_clover"].map(id).into();
    let waiting = farm.estate.stock.clone();
    let mut game = start(farm, Launch::Farm);
    game.resource_mut::<Absence>().unread = Some((1 << 30, waiting));
    for (news, button) in [
        ("time away", "On to the fair"),
        ("the summary", "On to the fair"),
        ("the fair", "Next"),
        ("the judging", "Next"),
        ("the result", "Next"),
        ("the parade", "Next"),
        ("the rosette", "Next"),
        ("the credits", "Begin year 2"),
        ("dawn", "Choose"),
    ] {
        game.wait(0.1);
        let is_whole = |shown: &Shown| {
            shown.is_button && shown.text == button && shown.clip.expand(1.0).contains_rect(shown.area)
        };
        let has_to_scroll = news == "dawn" && size.min_element() < 340.0 * ui_scale;
        assert!(has_to_scroll || game.shown().iter().any(is_whole), "{news} has no button in view at {size}");
        let act = game.resource::<Ceremony>().act;
        show(&mut game, news);
        *game.resource_mut::<Ceremony>() = Ceremony { act, seconds: 0.0 };
        game.wait(1.7);
        game.scroll_and_click(button);
    }
    show(&mut game, "the raid");

    let mut game = start(late_farm(), Launch::Title);
    show(&mut game, "the title");
    game.scroll_and_click("Gallery");
    game.resource_mut::<Selection>().0 = Some(game.farm().all::<Vehicle, VehicleState>()[0].0.into());
    show(&mut game, "the Gallery");

    let mut game = start(late_farm(), Launch::Meadow(Box::default()));
    show(&mut game, "the Meadow");
    game.key("l");
    for tab in ["Machine", "Edges", "Crowd", "Setup", "Rules"] {
        let lens = game.find("One tick") + Vec2::new(-60.0, 60.0);
        game.scroll(lens, -5000.0);
        game.click(tab);
        show(&mut game, tab);
    }
    for step in [0, 4, 5, 8] {
        game.app.world_mut().write_message(TourRequest::GoTo(step));
        check(&mut game, "the tour");
    }
}

fn nothing_overlaps_at(width: f32, height: f32) {
    let mut all = BTreeSet::new();
    for ui_scale in [1.0, *Settings::UI_SCALES.end()] {
        tour(Vec2::new(width, height), ui_scale, &mut |game, name| {
            all.extend(
                faults_throughout(game)
                    .into_iter()
                    .map(|fault| format!("{name}, panel size {ui_scale}: {fault}")),
            );
        });
    }
    assert!(all.is_empty(), "{all:#?}");
}

#[test]
fn nothing_overlaps_or_is_out_of_reach_on_an_upright_phone() {
    nothing_overlaps_at(360.0, 640.0);
}

#[test]
fn nothing_overlaps_or_is_out_of_reach_on_a_phone_on_its_side() {
    nothing_overlaps_at(640.0, 360.0);
    nothing_overlaps_at(844.0, 390.0);
}

#[test]
fn nothing_overlaps_or_is_out_of_reach_on_a_desktop() {
    nothing_overlaps_at(1280.0, 800.0);
    nothing_overlaps_at(1920.0, 1080.0);
}
