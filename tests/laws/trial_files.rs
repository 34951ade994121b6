//! Trial files, links and recorded runs, which come from strangers.

use std::{fs, sync::Arc};

use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use bevy::prelude::*;
use burrowfield::{
    bots::{Hand, Triallist},
    play::Launch,
    sim::{
        Simulation,
        chance::{Purpose, any_heading, dice},
        rabbit::RabbitState,
        raid::{Herding, Raider},
        trial::{Claim, Course, Input, Link, Mirror, Replay, Run, Trial, campaign},
    },
};
use miniz_oxide::{deflate::compress_to_vec_zlib, inflate::decompress_to_vec_zlib};
use rand::RngExt;

use crate::{
    command_line::Shell,
    saves::{fuzz, mutate_bytes},
    trials::{GRASS, LONE, text},
};

fn parse(text: &str) -> Course {
    let mut course = Course::parse(text.as_bytes()).unwrap();
    course.text = Default::default();
    course
}

fn challenge(course: Arc<Course>) -> Link {
    let claim = Triallist::new(course.clone(), Hand::Clumsy, 1).play().claim();
    Link { course, mirror: Mirror::Down, claim: Some(claim) }
}

pub fn first_challenge() -> Link {
    challenge(campaign::all().next().unwrap().course())
}

fn holds(link: &Link) -> bool {
    Replay::of(link.claim.as_ref().unwrap(), link.course.clone()).is_some_and(|mut replay| replay.finish())
}

#[test]
fn the_manuals_trial_opens_and_can_be_won() {
    let manual = fs::read_to_string("docs/trials.md").unwrap();
    let example = manual.split("```toml").nth(1).unwrap().split("```").next().unwrap();
    assert!(Triallist::new(Arc::new(parse(example)), Hand::Sharp, 0).play().outcome().won);
}

#[test]
fn a_trial_reads_the_same_however_it_was_typed_or_saved() {
    let clean = text("[herd.a]\ncount = 3", LONE);
    let spaced = clean.replace('.', ". ").replace("herd. a", "herd.a").replace("\n#", "\n\t#\u{a0}");
    let loose = clean.replace("#\n", "#  \n\n").replace("\"\"\"", "'''").replace("= 3", "= 3.0");
    for variant in [spaced, loose, clean.replace('\n', "\r\n"), format!("\u{feff}{clean}")] {
        assert_eq!(parse(&variant), parse(&clean), "{variant}");
    }
}

#[test]
fn a_mistake_is_refused_with_its_place_and_its_cause() {
    let with_row = |row| text("", [GRASS, "#...a..........#", row]);
    for (file, words) in [
        (with_row("#....x.........#"), "row 6, column 6: `x` is not a sign"),
        (with_row("#...   ........#"), "row 6, column 14: this row has 13 tiles"),
        (with_row("#..P...........#"), "row 6, column 4: a pen is a square"),
        (with_row("#--------------#"), "row 6, column 1: the road is two whole rows"),
        (with_row("#..K..K........#"), "row 6, column 7: a map has a limit of 1 `K`"),
        (with_row("#..K...........#"), "needs a pumpkin"),
        (text("", LONE).replace("PP", ".."), "row 5, column 5: these rabbits have no pen"),
        (text("", [GRASS; 3]), "no rabbit to pen"),
        (text("[herd.b]\ncount = 2", LONE), "line 13: the map has no rabbits `b`"),
        (text("[herd.a]\ncount = 3001", LONE), "line 14: herd.a.count is 3001"),
        (
            text("[herd.a]\ncount = 1600", [GRASS, "#...aa.........#", GRASS]),
            "3,200 rabbits are over the limit of 3,000",
        ),
        (text("[herd.a]\nbreed = \"fox\"", LONE), "no breed called `fox`"),
        (text("medals = { gold = 9, silver = 5, bronze = 60 }", LONE), "medals.silver is 5"),
        (text("medals = { gold = 9, silver = 10, bronze = 301 }", LONE), "to 300"),
        (text("tools = [\"whistle\"]", LONE), "needs a kennel"),
        (text("plan = [{ at = [17, 2] }]", LONE), "column 17, row 2 is not on the map"),
        (text("colour = 3", LONE), "line 13: unknown key `colour`"),
        (text("", LONE).replace("Test", "Two\\nlines"), "one line"),
        (text("", LONE).replace("#\n", &format!("{}\n", "#".repeat(34))), "limit of 48 by 32"),
        (text(&"#".repeat(64_000), LONE), "limit of 64 KB"),
    ] {
        let refusal = Course::parse(file.as_bytes()).unwrap_err().to_string();
        assert!(refusal.contains(words), "{refusal}");
    }
}

#[test]
fn a_link_brings_back_its_trial_and_its_run_however_it_was_pasted() {
    let own = Arc::new(Course::parse(text("", LONE).replace("Test", "<b>&amp;#?%20").as_bytes()).unwrap());
    for link in [first_challenge(), challenge(own)] {
        let query = link.query();
        assert!(query.chars().all(|sign| sign.is_ascii_alphanumeric() || "?#&=-_".contains(sign)), "{query}");
        let (start, rest) = query.split_at(query.len() / 2);
        for pasted in [format!("https://example.org/game/{query}."), format!("\u{feff}{start}\r\n{rest}\r\n")]
        {
            assert_eq!(Link::parse(&pasted).unwrap(), link);
            assert_eq!(Link::open(pasted.as_bytes()).unwrap(), link);
        }
        assert_eq!(Launch::from_link(&query[1..].replace('#', "&")), Ok(Launch::Trial(link.clone())));
        assert!(holds(&link));
    }
}

#[test]
fn a_claim_holds_only_for_its_own_time_and_rules() {
    let link = challenge(Arc::new(parse(&text("", LONE))));
    let claim = link.claim.clone().unwrap();
    let boast = Link { claim: Some(Claim { ticks: claim.ticks - 1, ..claim }), ..link.clone() };
    let elsewhere =
        Link { course: Arc::new(parse(&text("[herd.a]\nbreed = \"quick\"", LONE))), ..link.clone() };
    assert_eq!([&link, &boast, &elsewhere].map(holds), [true, false, false]);
}

#[test]
fn a_link_that_is_cut_off_anywhere_is_never_taken_for_a_checked_time() {
    let query = first_challenge().query();
    for length in 0..query.len() {
        let claim = Link::parse(&query[..length]).ok().filter(|link| link.claim.is_some());
        assert!(claim.is_none_or(|link| !holds(&link)), "{length}");
    }
    let refusal = Launch::from_link(&query[1..query.len() / 2].replace('#', "&")).unwrap_err();
    assert_eq!(refusal, "its run is cut off or damaged");
}

#[test]
fn a_link_that_is_too_long_or_unpacks_to_too_much_is_refused() {
    let bomb = URL_SAFE_NO_PAD.encode(compress_to_vec_zlib(&vec![0; 20_000_000], 1));
    for (link, words) in [
        (format!("?trial#file={}", &bomb), "limit"),
        (format!("?trial=first-steps#run={}&ticks=5", &bomb), "limit"),
        (format!("?trial#file={}", "A".repeat(200_000)), "limit of 200 KB"),
        ("?trial=nowhere".into(), "no trial called `nowhere`"),
    ] {
        assert!(Link::parse(&link).unwrap_err().to_string().contains(words), "{link:.40}");
    }
}

#[test]
fn half_a_minute_of_a_restless_hand_fits_two_thousand_characters() {
    let (mut dice, mut at, mut velocity) = (dice(0, Purpose::Bot, 0, 0), Vec2::new(600.0, 360.0), Vec2::ZERO);
    let wander = |_| {
        // It changes course in every sample, at about 400 units a second.
        velocity = velocity * 0.85 + any_heading(&mut dice) * dice.random_range(0.0..14.0);
        at = (at + velocity).clamp(Vec2::ZERO, Vec2::new(1200.0, 720.0));
        Input::new(Some(at), None)
    };
    let run = Run { inputs: (0..900).map(wander).collect(), hash: u64::MAX };
    assert_eq!(Run::from_code(&run.to_code()).unwrap(), run);
    assert!(run.to_code().len() < 1900, "{}", run.to_code().len());
}

fn stays_on_the_field(link: &Link) {
    let (mut trial, run) =
        (Trial::new(link.course.clone()), link.claim.as_ref().and_then(|claim| claim.run.as_ref()));
    for _ in 0..12_000 / (link.course.rabbits() + 100) {
        match run {
            Some(run) => drop(trial.follow(run)),
            None => trial.tick(),
        }
    }
    let rabbits = (&trial as &dyn Herding).all::<Raider, RabbitState>();
    assert!(rabbits.iter().all(|(_, rabbit, _)| trial.field().contains(rabbit.at)), "{}", link.query());
}

fn everything() -> String {
    let keys = "tools = [\"gate\", \"whistle\"]\nhour = 20\nmedals = { gold = 2, silver = 3, bronze = 4 }\n\
        plan = [{ at = [3, 4], tool = \"gate\", seconds = 1 }, { herd = \"a\", to = [5, 4], again = true }]\n\
        [rules]\nslips = 2\nspare = 1\ndoor_rate = 9\ncar_seconds = 2\ngate_seconds = 1\ntool_seconds = 1\n\
        [herd.a]\ncount = 6\nmood = \"hungry\"\n[herd.b]\ncount = 3\nafter = 1";
    text(keys, ["#a~=,v*S&K@|/%b#", "----------------", "----------------"])
}

#[test]
fn no_mutated_trial_breaks_the_game_or_its_bots() {
    let sample = everything();
    fuzz(1500, |dice| {
        let Ok(course) = Course::parse(&mutate_bytes(sample.as_bytes(), dice)).map(Arc::new) else {
            return false;
        };
        stays_on_the_field(&course.clone().into());
        let mut bot = Triallist::new(course, Hand::Clumsy, 0);
        (0..10).for_each(|_| bot.play_a_sample(Vec2::ZERO));
        true
    });
}

#[test]
fn no_mutated_link_breaks_the_game() {
    let link = challenge(Arc::new(Course::parse(everything().as_bytes()).unwrap()));
    let (query, code) = (link.query(), link.claim.unwrap().run.unwrap().to_code());
    let run = decompress_to_vec_zlib(&URL_SAFE_NO_PAD.decode(&code).unwrap()).unwrap();
    fuzz(600, |dice| {
        // Its checksum stops most changes to the text, so half are made to the run inside.
        let mut inside = run.clone();
        (0..8).for_each(|_| inside[dice.random_range(0..run.len())] = dice.random());
        let repacked = query.replace(&code, &URL_SAFE_NO_PAD.encode(compress_to_vec_zlib(&inside, 1)));
        let bytes = if dice.random() { repacked.into_bytes() } else { mutate_bytes(query.as_bytes(), dice) };
        Link::open(&bytes).map(|link| stays_on_the_field(&link)).is_ok()
    });
}

#[test]
fn trials_lists_thirty_that_trial_plays_records_and_replays() {
    let shell = Shell::with(&[("mine.toml", text("", LONE).as_bytes())]);
    let listed = shell.lines("trials");
    let keys = ["name", "chapter", "rabbits", "gold", "silver", "bronze"];
    assert!(listed.len() == 30 && listed.iter().all(|line| keys.iter().all(|key| !line[key].is_null())));
    for name in [listed[0]["name"].as_str().unwrap(), "mine.toml"] {
        let played = shell.lines(&format!("trial {name} --hand clumsy --seed 3 --record out.run"));
        assert_eq!(played[0]["won"], true);
        assert_eq!(shell.lines(&format!("trial {name} --replay out.run")), played);
        assert_ne!(shell.lines(&format!("trial {name} --hand clumsy --seed 4")), played);
        assert_eq!(shell.lines(&format!("trial {name} --hand none"))[0]["won"], false);
    }
}

#[test]
fn replay_refuses_a_run_that_is_cut_off_or_another_trials_and_record_spares_other_files() {
    let (whole, mine) = (first_challenge().query(), text("", LONE));
    let files = [
        ("whole.run", &whole[..]),
        ("half.run", &whole[..whole.len() / 2]),
        ("short.run", &whole[..whole.len() - 1]),
        ("mine.toml", &mine),
    ];
    let shell = Shell::with(&files.map(|(name, text)| (name, text.as_bytes())));
    for (arguments, words) in [
        ("trial first-steps --replay half.run", "cut off"),
        ("trial first-steps --replay short.run", "cut off"),
        ("trial mine.toml --replay whole.run", "another trial"),
        ("trial nowhere --hand sharp", "no trial or file called `nowhere`"),
        ("trial mine.toml --hand sharp --record mine.toml", "left as it is"),
    ] {
        assert!(shell.run(arguments).unwrap_err().contains(words), "{arguments}");
    }
    assert_eq!(fs::read_to_string(shell.0.path().join("mine.toml")).unwrap(), mine);
}
