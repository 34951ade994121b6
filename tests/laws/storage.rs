//! Never lose a farm: storage that misbehaves, and files that are not ours.

use std::{fs, path::Path};

use crate::saves::mid_game;
use burrowfield::{
    play::Settings,
    sim::farm::Farm,
    storage::{Found, SaveSlot, Vault, VaultError, save::Save},
};

fn vault_at(path: &Path) -> Vault {
    Vault::open(SaveSlot::at(path.into())).unwrap()
}

#[test]
fn a_damaged_save_is_never_lost_and_the_last_good_one_is_offered() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("farm.json");
    let mut vault = vault_at(&path);
    // The wall clock runs backwards, which must not matter.
    (0..30).rev().for_each(|saved_at| vault.write(&Save { saved_at, ..mid_game() }).unwrap());
    drop(vault);
    fs::write(&path, "{\"format\":1,").unwrap();

    let mut vault = vault_at(&path);
    let Found::Refused { last_good: Some(last_good), .. } = vault.load().unwrap() else {
        panic!("nothing was offered")
    };
    assert_eq!((last_good.saved_at, fs::read_to_string(&path).unwrap().as_str()), (5, "{\"format\":1,"));
    vault.write(&last_good).unwrap();
    assert_eq!(fs::read_to_string(folder.path().join("farm.json.kept-1")).unwrap(), "{\"format\":1,");
}

#[test]
fn a_replaced_farm_is_kept() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("farm.json");
    vault_at(&path).write(&mid_game()).unwrap();
    let mut vault = vault_at(&path);
    (0..40).for_each(|saved_at| vault.write(&Save { saved_at, farm: Farm::new(1).snapshot() }).unwrap());
    assert_eq!(
        Vault::kept(&SaveSlot::at(path))[0].save.as_ref().unwrap().farm.hash(),
        mid_game().farm.hash()
    );
}

#[test]
fn a_farm_whose_save_is_damaged_or_missing_outlives_a_new_farm() {
    for spoil in [|path: &Path| fs::write(path, "?"), |path: &Path| fs::remove_file(path)] {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("farm.json");
        vault_at(&path).write(&mid_game()).unwrap();
        spoil(&path).unwrap();
        let mut vault = vault_at(&path);
        assert!(matches!(
            vault.load(),
            Ok(Found::Nothing { last_good: Some(_) } | Found::Refused { last_good: Some(_), .. })
        ));
        (0..40).for_each(|saved_at| vault.write(&Save { saved_at, farm: Farm::new(1).snapshot() }).unwrap());
        assert_eq!(
            Vault::kept(&SaveSlot::at(path)).into_iter().find_map(|kept| kept.save.ok()).unwrap().farm.hash(),
            mid_game().farm.hash()
        );
    }
}

#[test]
fn a_second_window_cannot_have_the_farm_until_the_first_lets_go() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("farm.json");
    let first = vault_at(&path);
    assert!(matches!(Vault::open(SaveSlot::at(path.clone())), Err(VaultError::InUse)));
    drop(first);
    assert!(matches!(vault_at(&path).load(), Ok(Found::Nothing { last_good: None })));
}

#[test]
fn a_write_that_fails_says_so() {
    let folder = tempfile::tempdir().unwrap();
    let mut vault = vault_at(&folder.path().join("gone/farm.json"));
    fs::remove_dir_all(folder.path().join("gone")).unwrap();
    fs::write(folder.path().join("gone"), "a file where the folder was").unwrap();
    assert!(matches!(vault.write(&mid_game()), Err(VaultError::Storage(_))));
}

fn files_in(folder: &Path) -> Vec<String> {
    let mut names: Vec<_> =
        fs::read_dir(folder).unwrap().map(|file| file.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[cfg(unix)]
#[test]
fn a_save_through_a_link_goes_to_its_target_which_it_locks() {
    let folder = tempfile::tempdir().unwrap();
    let [link, target] = ["link.json", "real/farm.json"].map(|name| folder.path().join(name));
    std::os::unix::fs::symlink("real/farm.json", &link).unwrap();
    for saved_at in [1, 2] {
        let mut vault = vault_at(&link);
        vault.write(&Save { saved_at, ..mid_game() }).unwrap();
        assert_eq!(Save::decode(&fs::read(&target).unwrap()).unwrap().saved_at, saved_at);
        assert!(
            link.is_symlink() && matches!(Vault::open(SaveSlot::at(target.clone())), Err(VaultError::InUse))
        );
    }
}

#[test]
fn a_lock_leaves_nothing_behind_and_spares_a_file_that_has_its_name() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("Cargo.lock"), "precious").unwrap();
    for name in ["Cargo", "farm.json"] {
        vault_at(&folder.path().join(name)).load().map(drop).unwrap();
    }
    assert_eq!(files_in(folder.path()), ["Cargo.lock"]);
    assert_eq!(fs::read_to_string(folder.path().join("Cargo.lock")).unwrap(), "precious");
}

#[test]
fn deleting_one_kept_farm_hides_no_other() {
    let folder = tempfile::tempdir().unwrap();
    let slot = SaveSlot::at(folder.path().join("farm.json"));
    let replace =
        |saved_at| Vault::open(slot.clone()).unwrap().replace(&Save { saved_at, ..mid_game() }).unwrap();
    (1..=4).for_each(replace);
    fs::remove_file(folder.path().join("farm.json.kept-1")).unwrap();
    replace(5);
    assert_eq!(
        Vault::kept(&slot).into_iter().map(|kept| kept.save.unwrap().saved_at).collect::<Vec<_>>(),
        [4, 3, 2]
    );
}

#[test]
fn a_farm_that_cannot_be_written_still_opens_and_the_failure_names_its_path() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("farm.json");
    fs::write(&path, mid_game().encode()).unwrap();
    // A read-only folder does not stop root, but this does, at the same step.
    fs::create_dir(folder.path().join("farm.json.lock")).unwrap();
    let mut vault = vault_at(&path);
    assert!(matches!(vault.load(), Ok(Found::Farm(_))));
    assert!(vault.write(&mid_game()).unwrap_err().to_string().contains(path.to_str().unwrap()));
}

#[test]
fn one_bad_setting_costs_only_itself_and_is_named() {
    let (settings, complaint) = Settings::parse(
        "\u{feff}{\"sound\":0.1,\"ui_scale\":\"1.5\",\"calm\":true,\"music\":7}\r\n".as_bytes(),
    );
    assert_eq!(
        settings,
        Settings {
            sound: 0.1,
            difficulty: burrowfield::sim::content::Difficulty::Calm,
            music: 1.0,
            ..Settings::default()
        }
    );
    assert!(complaint.unwrap().starts_with("ui_scale cannot be"));
    assert!(Settings::parse(b"{\"calm\":true,}").1.unwrap().contains("line 1"));
}
