//! Medals are never lost.

use std::fs;

use burrowfield::{
    sim::{farm::Farm, trial::Medal},
    storage::{Best, Medals, SaveSlot, save::Save},
};

fn won(key: &str, medal: Medal, ticks: u32) -> Medals {
    Medals::of(key, Best::new(medal, ticks, None))
}

fn stored(slot: &SaveSlot) -> Medals {
    let mut medals = Medals::default();
    medals.load(slot).unwrap();
    medals
}

#[test]
fn putting_two_together_keeps_the_better_medal_and_the_better_time_in_either_order() {
    // The trial was made harder between the two.
    let (early, late) = (won("gap", Medal::Gold, 900), won("gap", Medal::Silver, 800));
    for (mut one, other) in [(early.clone(), late.clone()), (late, early)] {
        one.take_in(other);
        assert_eq!(one, won("gap", Medal::Gold, 800));
    }
}

#[test]
fn two_windows_each_keep_the_others_medals() {
    let folder = tempfile::tempdir().unwrap();
    let slot = SaveSlot::at(folder.path().join("medals.json"));
    won("gap", Medal::Gold, 900).store(&slot, 0).unwrap();
    won("from a later release", Medal::Bronze, 5).store(&slot, 0).unwrap();
    assert_eq!(stored(&slot).count(), 2);
}

#[test]
fn a_damaged_copy_loses_nothing_and_is_kept_aside() {
    let folder = tempfile::tempdir().unwrap();
    let slot = SaveSlot::at(folder.path().join("medals.json"));
    won("gap", Medal::Gold, 900).store(&slot, 0).unwrap();
    fs::write(folder.path().join("medals.json"), "{\"medals\":{\"ga").unwrap();
    won("mud", Medal::Silver, 700).store(&slot, 0).unwrap();
    assert_eq!(stored(&slot).get("gap").unwrap().medal, Medal::Gold);
    assert_eq!(fs::read_to_string(folder.path().join("medals.json.refused-1")).unwrap(), "{\"medals\":{\"ga");
}

#[test]
fn an_exported_farm_carries_the_medals_and_still_opens() {
    let (save, medals) = (Save { saved_at: 5, farm: Farm::new(1).snapshot() }, won("gap", Medal::Gold, 900));
    let exported = medals.encode(Some(&save.encode()));
    assert_eq!(Save::decode(&exported).unwrap().farm.hash(), save.farm.hash());
    assert_eq!([&exported, &save.encode()].map(|file| Medals::decode(file).unwrap()), [Some(medals), None]);
}
