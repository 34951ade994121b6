//! The binary, as `docs/commands.md` describes it.

use std::{fs, process::Command};

use serde_json::{Value, json};

use crate::saves::FIXTURE;

pub struct Shell(pub tempfile::TempDir);

impl Shell {
    pub fn with(files: &[(&str, &[u8])]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        files.iter().for_each(|(name, bytes)| fs::write(folder.path().join(name), bytes).unwrap());
        Self(folder)
    }

    /// Standard output if it succeeds, and standard error if it fails. There is no display.
    pub fn run(&self, arguments: &str) -> Result<String, String> {
        let mut command = Command::new(env!("CARGO_BIN_EXE_burrowfield"));
        command
            .args(arguments.split_whitespace())
            .current_dir(&self.0)
            .env_clear()
            .env("HOME", self.0.path());
        let output = command.output().unwrap();
        let [out, error] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert!(!error.contains("panicked"), "{error}");
        if output.status.success() { Ok(out) } else { Err(error) }
    }

    pub fn lines(&self, arguments: &str) -> Vec<Value> {
        self.run(arguments).unwrap().lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    fn hash(&self, arguments: &str) -> Value {
        self.lines(arguments).pop().unwrap()["hash"].take()
    }
}

#[test]
fn run_prints_each_transition_and_then_a_summary() {
    let shell = Shell::with(&[(
        "one.toml",
        b"[[rabbit]]\nat = [100, 100]\nheading = 0\n[[carrot]]\nat = [200, 100]",
    )]);
    let lines = shell.lines("run one.toml --trace --positions --ticks 100");
    assert_eq!(
        lines[0],
        json!({"tick": 8, "rabbit": 0, "from": "Wander", "to": "Seek", "reason": "saw a carrot", "at": [107.0, 100.0]})
    );
    let summary = &lines[2];
    assert_eq!(summary["states"], json!({"Wander": 0, "Seek": 0, "Eat": 1, "Flee": 0}));
    assert_eq!(
        [&summary["tick"], &summary["carrots"], &summary["carrots_eaten"], &summary["rabbits"][0]["state"]],
        [&json!(100), &json!(1), &json!(0), &json!("Eat")]
    );
}

#[test]
fn the_same_seed_gives_the_same_hash_on_any_number_of_threads_watched_or_not() {
    let toml = |seed| {
        format!(
            "seed = {seed}\nticks = 150\n[field]\nwidth = 2e4\nheight = 2e4\n[scatter]\nrabbits = 60000\ncarrots = 6000\nregrow = true\n[[circle]]\nat = [9, 9]"
        )
    };
    let shell = Shell::with(&[("a.toml", toml(1).as_bytes()), ("b.toml", toml(2).as_bytes())]);
    let alone = shell.hash("run a.toml --threads 1");
    assert_eq!(
        ["--threads 2", "--threads 5"].map(|flags| shell.hash(&format!("run a.toml {flags}"))),
        [alone.clone(), alone.clone()]
    );
    assert_eq!(shell.hash("run a.toml --ticks 9 --trace"), shell.hash("run a.toml --ticks 9"));
    assert_ne!(shell.hash("run b.toml"), alone);
}

#[test]
fn bad_input_fails_with_the_file_and_the_cause() {
    let shell = Shell::with(&[("typo.toml", b"\nsed = 1"), ("cut.json", &FIXTURE[..500])]);
    for (arguments, said) in [
        ("run typo.toml", "typo.toml: line 2: unknown key `sed`"),
        ("--meadow --scenario typo.toml", "typo.toml: line 2"),
        ("run absent.toml", "absent.toml: No such file"),
        ("bench --rabbits 2000001 --ticks 1", "2,000,000"),
        ("--meadow --rabbits 2000001", "2,000,000"),
        ("diagram rabit", "rabit"),
        ("inspect cut.json", "cut.json: it is empty or cut off"),
        ("autoplay --style farmer --minutes 1 --save cut.json", "cut.json: it is empty or cut off"),
        ("--farm --seed 5", "cannot be used with"),
        ("--farm --rabbits 5", "cannot be used with"),
        ("--farm --scenario typo.toml", "cannot be used with"),
        ("--meadow --save cut.json", "cannot be used with"),
        ("--seed 5", "--meadow"),
        ("--meadow", "there is no display"),
    ] {
        let error = shell.run(arguments).unwrap_err();
        assert!(error.contains(said), "{arguments}: {error}");
    }
    assert_eq!(fs::read(shell.0.path().join("cut.json")).unwrap(), FIXTURE[..500]);
}

#[test]
fn a_split_autoplay_ends_on_the_unbroken_hash_which_inspect_reads_back() {
    for style in ["farmer", "herder", "chaos"] {
        let (shell, autoplay) = (Shell::with(&[]), format!("autoplay --style {style} --seed 4 --minutes"));
        let split =
            ["2.5", "1", "2.5"].map(|minutes| shell.hash(&format!("{autoplay} {minutes} --save farm.json")));
        assert_eq!(
            [shell.hash(&format!("{autoplay} 6")), shell.hash("inspect farm.json")],
            [split[2].clone(), split[2].clone()]
        );
    }
}

#[test]
fn a_released_save_has_the_same_hash_once_it_is_written_in_todays_format() {
    let shell = Shell::with(&[("farm.json", FIXTURE)]);
    let before = shell.hash("inspect farm.json");
    shell.run("autoplay --style farmer --minutes 0 --save farm.json").unwrap();
    assert_eq!(shell.hash("inspect farm.json"), before);
}

#[test]
fn the_diagrams_in_the_docs_are_the_ones_that_the_game_runs() {
    let (shell, page) = (Shell::with(&[]), include_str!("../../docs/machines.md"));
    let names = shell.run("diagram").unwrap();
    assert_eq!(names.lines().count(), page.matches("```mermaid").count());
    for name in names.lines() {
        let diagram = shell.run(&format!("diagram {name}")).unwrap();
        assert!(
            page.contains(&format!("```mermaid\n{diagram}```")),
            "update docs/machines.md from `burrowfield diagram {name}`"
        );
    }
}
