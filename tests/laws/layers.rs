//! Arrows point one way.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::{Path, PathBuf},
};

type Arrows = BTreeMap<String, BTreeSet<String>>;

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let entries = entries.filter(|path| !path.file_name().unwrap().to_string_lossy().starts_with('.'));
    entries.flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect()
}

/// Every path in a file that starts with `crate` or `super`, from the crate's root.
fn paths_in(code: &str, module: &[String]) -> Vec<Vec<String>> {
    let code: String =
        code.lines().map(|line| line.split("//").next().unwrap()).collect::<Vec<_>>().join(" ");
    let spaced = code.replace(|sign: char| !sign.is_alphanumeric() && !"_:{},".contains(sign), " ; ");
    let spaced = spaced.replace("::", " :: ").replace('{', " { ").replace('}', " } ").replace(',', " , ");
    let words: Vec<_> = spaced.split_whitespace().collect();
    let (mut paths, mut path, mut groups) = (Vec::new(), None::<Vec<String>>, Vec::new());
    for (index, &word) in words.iter().enumerate() {
        let follows_colons = index > 0 && words[index - 1] == "::";
        match (word, &mut path) {
            ("crate", None) => path = Some(Vec::new()),
            ("super", None) => path = Some(module[..module.len().saturating_sub(1)].to_vec()),
            (_, None) | ("::", _) => {}
            (";", _) if !groups.is_empty() => {}
            ("super", Some(path)) => drop(path.pop()),
            ("{", Some(path)) if follows_colons => groups.push(path.clone()),
            ("," | "}" | ";" | "{", Some(_)) => {
                paths.extend(path.take());
                groups.truncate(groups.len().saturating_sub((word == "}").into()));
                path = groups.last().cloned();
            }
            (name, Some(path)) => path.push(name.into()),
        }
    }
    paths
}

/// Which of the modules directly inside `parent` name which others.
fn arrows_inside(parent: &[&str]) -> Arrows {
    let mut arrows = Arrows::new();
    let child_of =
        |path: &[String]| path.get(parent.len()).filter(|_| path[..parent.len()] == *parent).cloned();
    for file in files_under("src".as_ref()) {
        let parts = file
            .with_extension("")
            .iter()
            .skip(1)
            .map(|part| part.to_str().unwrap().to_owned())
            .collect::<Vec<_>>();
        let module = parts.strip_suffix(&["mod".to_owned()]).unwrap_or(&parts);
        if let Some(from) = child_of(module) {
            let named = paths_in(&fs::read_to_string(&file).unwrap(), module);
            let others: Vec<_> =
                named.iter().filter_map(|path| child_of(path)).filter(|to| *to != from).collect();
            arrows.entry(from).or_default().extend(others);
        }
    }
    arrows
}

/// What is left when modules that import nothing are taken away, again and again.
fn tangle(mut arrows: Arrows) -> Arrows {
    while let Some(leaf) = arrows
        .iter()
        .find(|(_, to)| to.iter().all(|to| !arrows.contains_key(to)))
        .map(|(from, _)| from.clone())
    {
        arrows.remove(&leaf);
    }
    arrows
}

#[test]
fn no_modules_import_each_other_round_any_circle() {
    for (parent, from, to) in [(&[][..], "ui", "play"), (&["sim"], "raid", "units")] {
        let mut arrows = arrows_inside(parent);
        assert_eq!(tangle(arrows.clone()), Arrows::new());
        arrows.get_mut(to).unwrap().insert(from.into());
        assert!(tangle(arrows).contains_key(from), "the arrow from {from} to {to} was not seen");
    }
}

#[test]
fn peers_do_not_import_each_other_and_the_core_imports_nothing() {
    for (parent, peers) in
        [(&[][..], &["audio", "input", "ui", "view"][..]), (&["sim"], &["dog", "helper", "king", "traffic"])]
    {
        let arrows = arrows_inside(parent);
        assert!(peers.iter().all(|from| peers.iter().all(|to| !arrows[*from].contains(*to))), "{arrows:#?}");
    }
    let arrows = arrows_inside(&[]);
    assert_eq!(arrows["fsm"].iter().collect::<Vec<_>>(), ["machine"], "only its own macro");
    assert_eq!(arrows["sim"].iter().collect::<Vec<_>>(), ["asset_text", "because", "fsm", "machine"]);
}

#[test]
fn only_play_changes_a_simulation_that_is_on_screen() {
    for file in
        ["audio", "input", "ui", "view"].iter().flat_map(|module| files_under(&Path::new("src").join(module)))
    {
        let code = fs::read_to_string(&file).unwrap();
        let changes =
            |name| code.contains(&format!("ResMut<{name}>")) || code.contains(&format!("ResMut<'w, {name}>"));
        assert!(!["Farm", "Meadow", "Gallery"].into_iter().any(changes), "{file:?}");
    }
}
