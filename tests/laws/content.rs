//! The data files, the pictures and the sounds hang together.

use bevy::audio::Decodable;
use burrowfield::{
    art::Picture,
    sim::{
        Simulation,
        base::Figure,
        content::{
            Breed, Coat, Design, Good, HerdingTool, Id, Kind, Neighbour, Night, Project, Rival, Role, Season,
            Stage, Store, Upgrade, Weather, economy, parse_entries, tuning,
        },
        farm::check_data,
        gallery::Gallery,
        units::{can_make, diagram_of, refund_for},
    },
};

fn goods() -> impl Iterator<Item = Id<Good>> {
    Id::all()
}

fn designs() -> impl Iterator<Item = Id<Design>> {
    Id::all()
}

#[test]
fn the_shipped_content_loads() {
    assert_eq!(check_data(), Ok(()));
    assert!(goods().count() >= 40 && Id::<Upgrade>::all().len() >= 18 && Id::<Breed>::all().len() >= 6);
}

#[test]
fn a_tuning_value_out_of_range_is_refused_with_its_line() {
    let text = include_str!("../../assets/data/raids.toml");
    for (good, bad, said) in [
        ("fair_day = 30", "fair_day = 0", "day.fair_day is 0, but must be from 2 to 10000"),
        ("scent = 0.8", "scent = nan", "senses.scent is NaN"),
        ("every = [35, 55]", "every = [55, 35]", "strays.every must list numbers from the least up"),
    ] {
        let line = 1 + text.lines().position(|line| line == good).unwrap();
        let error = tuning::RAIDS.parse(&text.replace(good, bad)).unwrap_err().to_string();
        assert!(error.starts_with(&format!("assets/data/raids.toml: line {line}: {said}")), "{error}");
    }
}

#[test]
fn a_mistake_in_the_data_names_its_entry() {
    let entry = |rest: &str| {
        format!(
            "[[good]]\nname = \"fine\"\nlabel = \"\"\nstore = \"purse\"\nsource = \"\"\n[[good]]\nname = \"leek\"\nlabel = \"\"\nstore = \"silo\"\n{rest}"
        )
    };
    for (rest, named) in [
        ("prise = 3", "prise"),
        ("price = 3\nmade = { at = \"plott\", count = 2, seconds = 9 }", "no unit called `plott`"),
        (
            "price = 3\nmade = { at = \"mill\", needs = { weet = 1 }, count = 2, seconds = 9 }",
            "no good called `weet`",
        ),
        ("price = 3\nmade = { at = \"plot\", count = 2, seconds = 9 }", "appeal"),
        ("source = \"\"", "price"),
    ] {
        let said = parse_entries::<Good>(&entry(rest)).unwrap_err().to_string();
        assert!(said.starts_with("assets/data/goods.toml: good `leek`") && said.contains(named), "{said}");
    }
}

#[test]
fn everything_can_be_made_or_bought_at_the_level_that_unlocks_it() {
    let is_available = |good: Id<Good>, level| {
        let comes_anyway = good.store == Store::Purse && good.made.is_none();
        comes_anyway || can_make(good, level, &|design| design.level() <= level)
    };
    assert_eq!(goods().filter(|&good| !is_available(good, good.level.max(1))).collect::<Vec<_>>(), []);
    for (design, offer) in designs().filter_map(|design| Some((design, design.get().shop.as_ref()?))) {
        assert!(offer.cost.iter().all(|(good, _)| is_available(good, design.level())), "{design:?}");
    }
}

#[test]
fn every_good_has_a_use() {
    let is_ingredient = |good| {
        goods().any(|other| {
            other != good && other.made.as_ref().is_some_and(|recipe| recipe.needs.count(good) > 0)
        })
    };
    let is_currency =
        |good| designs().any(|design| design.shop.as_ref().is_some_and(|offer| offer.cost.count(good) > 0));
    let is_used = |good: Id<Good>| {
        good.is_ordered()
            || is_ingredient(good)
            || is_currency(good)
            || [Good::fertiliser(), Good::friend()].contains(&good)
    };
    assert_eq!(goods().filter(|&good| !is_used(good)).collect::<Vec<_>>(), []);
}

#[test]
fn every_unit_can_be_reached_in_a_normal_game() {
    let start = &economy().start;
    let is_there = |design| {
        start.units.iter().any(|&(placed, _)| placed == design) || start.obstacles.contains_key(&design)
    };
    let is_reachable = |design: Id<Design>| {
        is_there(design)
            || design.project.is_some()
            || matches!(design.role, Some(Role::Bunny | Role::Prize))
            || (design.shop.is_some() && design.level() <= 20)
    };
    assert_eq!(designs().filter(|&design| !is_reachable(design)).collect::<Vec<_>>(), []);
}

#[test]
fn each_of_the_twenty_levels_unlocks_something() {
    assert!(economy().top_level() == 20 && economy().levels.is_sorted());
    for level in 2..=20 {
        assert!(
            goods().any(|good| good.level == level) || designs().any(|design| design.level() == level),
            "{level}"
        );
    }
}

#[test]
fn no_buying_and_selling_makes_free_coins() {
    for (design, offer) in designs().filter_map(|design| Some((design, design.get().shop.as_ref()?))) {
        let refund = refund_for(&design).unwrap();
        assert!(
            (0..100).all(|owned| offer.cost_after(owned).lacks(&refund).is_none()) && refund != offer.cost,
            "{design:?}"
        );
    }
    // Goods cannot be bought at all, except as seed that goes straight into the ground.
    assert!(economy().crops.seed_markup > 1);
    assert!(goods().filter_map(|good| good.get().made.as_ref()).all(|recipe| recipe.seconds >= 10.0));
}

#[test]
fn every_recipe_is_worth_more_than_its_ingredients() {
    for (good, recipe) in goods()
        .filter(|good| good.store != Store::Purse)
        .filter_map(|good| Some((good, good.get().made.as_ref()?)))
    {
        assert!(good.price * recipe.count > recipe.needs.worth(), "{good:?}");
    }
}

#[test]
fn every_picture_that_the_data_names_is_drawn() {
    use Stage::*;
    let mut names: Vec<String> = goods().map(|good| good.picture()).collect();
    names.extend(
        goods()
            .filter(|good| good.is_crop())
            .flat_map(|crop| ["1", "2", "3", "ripe"].map(|stage| format!("{crop:?}_{stage}"))),
    );
    names.extend(
        Id::<Breed>::all().flat_map(|breed| {
            ["wander", "seek", "eat", "flee"].map(|pose| format!("rabbit_{breed:?}_{pose}"))
        }),
    );
    names
        .extend(Id::<Coat>::all().flat_map(|coat| {
            ["wander", "seek", "eat", "flee"].map(|pose| format!("rabbit_{coat:?}_{pose}"))
        }));
    names.extend(
        Id::<Neighbour>::all()
            .flat_map(|neighbour| [neighbour.face(), neighbour.at_the_lay_by(), neighbour.gift_picture()]),
    );
    names.extend(Id::<Rival>::all().map(|rival| rival.face()));
    names.extend((1..=Id::<Rival>::all().len() + 1).map(|place| format!("rosette_{place}")));
    for season in Id::<Season>::all() {
        names.extend(
            [season.icon(), season.bush(), season.drift()]
                .into_iter()
                .chain(season.trees())
                .chain(season.plants()),
        );
    }
    for (design, project) in Project::all() {
        names.extend(
            (1..=project.stages.len() as u32)
                .map(|stages| design.picture_at(stages))
                .chain([design.portrait()]),
        );
    }
    names.extend(Id::<Upgrade>::all().map(|upgrade| upgrade.picture()));
    names.extend(Id::<Night>::all().map(|night| night.picture()));
    names.extend(Id::<HerdingTool>::all().map(|tool| tool.picture()));
    names.extend(Id::<Weather>::all().map(|weather| format!("weather_{weather:?}")));
    for design in designs() {
        let stages = [Disable, Building, Free, Baking, Mature, Hungry, Gain].into_iter();
        let own: Vec<_> = stages
            .filter(|stage| diagram_of(design.kind).states.contains(&format!("{stage:?}").as_str()))
            .collect();
        assert!(own.iter().all(|&stage| !design.label_in(stage).is_empty()), "{design:?}");
        let pictures: Vec<_> = own.iter().map(|&stage| design.picture_in(stage)).collect();
        let are_distinct = pictures.iter().enumerate().all(|(index, name)| !pictures[..index].contains(name));
        assert!(are_distinct || matches!(design.kind, Kind::Decoration | Kind::Consumer), "{design:?}");
        names.extend(pictures.into_iter().chain(design.pen.clone()));
    }
    let gallery = Gallery::farm();
    for (subject, figure) in <dyn Simulation>::each::<Figure>(&gallery) {
        let diagram = gallery.read(subject).unwrap().diagram;
        names.extend(
            diagram
                .states
                .iter()
                .chain([&figure.pose])
                .map(|pose| format!("{}_{pose}", diagram.name).to_lowercase()),
        );
    }
    names.retain(|name| Picture::find(name).is_none());
    assert_eq!(names, [""; 0]);
}

#[test]
fn every_sound_is_audible_and_none_clips() {
    let pieces = burrowfield::audio::pieces().unwrap();
    assert!(Id::<Season>::all().all(|season| pieces[&season.name].loops));
    for (name, piece) in pieces {
        let samples: Vec<f32> = piece.decoder().take(60 * 22_050).collect();
        let peak = samples.iter().fold(0.0_f32, |peak, sample| peak.max(sample.abs()));
        assert!((0.03..0.9).contains(&peak), "{name} peaks at {peak}");
        assert_eq!(samples.len() > 5 * 22_050, piece.loops, "{name}");
    }
}

#[test]
fn through_the_mixer_a_sound_is_at_its_own_pitch_from_its_first_sample() {
    let piece = &burrowfield::audio::pieces().unwrap()["level_up"];
    let (mixer, mixed) =
        rodio::mixer::mixer(rodio::ChannelCount::MIN, rodio::SampleRate::new(48_000).unwrap());
    let player = rodio::Player::connect_new(&mixer);
    player.append(piece.decoder());
    let rises_in_20_ms = |samples: &mut dyn Iterator<Item = f32>, rate: usize| {
        let start: Vec<_> = samples.skip_while(|sample| *sample == 0.0).take(rate / 50).collect();
        start.windows(2).filter(|pair| pair[0] < 0.0 && pair[1] >= 0.0).count()
    };
    let (meant, heard) =
        (rises_in_20_ms(&mut piece.decoder(), 22_050), rises_in_20_ms(&mut { mixed }, 48_000));
    assert!(meant > 5 && meant.abs_diff(heard) <= 1, "{meant} against {heard}");
}
