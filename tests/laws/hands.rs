//! A gamepad alone, and a keyboard alone, each play everything.

use std::{collections::BTreeSet, fs};

use bevy::{
    input::{
        ButtonState,
        gamepad::*,
        keyboard::{Key, KeyboardInput},
    },
    prelude::*,
};
use bevy_egui::egui;
use burrowfield::{
    play::{Action, Launch, Notice, Panel, Pointer, Screen, Settings, Viewport},
    sim::{
        content::Store,
        raid::Herding,
        trial::{Trial, campaign},
    },
};

use crate::{
    game::{DESKTOP, Game},
    overlaps::late_farm,
    workbench::*,
};

const SONY: u16 = 0x054c;

/// A game with one of the two in use.
struct Hands {
    game: Game,
    pad: Option<Entity>,
}

impl Hands {
    fn keyboard(game: Game) -> Self {
        Self { game, pad: None }
    }

    fn gamepad(mut game: Game, vendor_id: Option<u16>) -> Self {
        let pad = game.app.world_mut().spawn_empty().id();
        let plugged = GamepadConnection::Connected { name: "A pad".into(), vendor_id, product_id: None };
        game.app.world_mut().write_message(GamepadConnectionEvent::new(pad, plugged));
        game.wait(0.1);
        Self { game, pad: Some(pad) }
    }

    fn each(start: impl Fn() -> Game) -> [Self; 2] {
        [Self::keyboard(start()), Self::gamepad(start(), None)]
    }

    fn set_button(&mut self, button: GamepadButton, is_down: bool) {
        let change = RawGamepadButtonChangedEvent::new(self.pad.unwrap(), button, is_down.into());
        self.game.app.world_mut().write_message(RawGamepadEvent::Button(change));
        self.game.app.update();
    }

    fn set(&mut self, action: Action, is_down: bool) {
        let settings = self.game.resource::<Settings>();
        if self.pad.is_some() {
            return self.set_button(settings.buttons.of(action).unwrap(), is_down);
        }
        let (key_code, state) = (
            settings.keys.of(action).unwrap(),
            if is_down { ButtonState::Pressed } else { ButtonState::Released },
        );
        let window = self.game.window;
        self.game.send(KeyboardInput {
            key_code,
            logical_key: Key::Fn,
            state,
            text: None,
            repeat: false,
            window,
        });
    }

    fn tap(&mut self, action: Action) {
        self.set(action, true);
        self.set(action, false);
        self.game.wait(if matches!(action, Action::Press | Action::Back) { 0.6 } else { 0.1 });
    }

    fn lean(&mut self, way: Vec2) {
        let Some(pad) = self.pad else {
            let ways =
                [(Action::Left, -way.x), (Action::Right, way.x), (Action::Up, -way.y), (Action::Down, way.y)];
            for (action, share) in ways {
                let key = self.game.resource::<Settings>().keys.of(action).unwrap();
                if self.game.resource::<ButtonInput<KeyCode>>().pressed(key) != (share > 0.38) {
                    self.set(action, share > 0.38);
                }
            }
            return self.game.app.update();
        };
        for (axis, value) in [(GamepadAxis::LeftStickX, way.x), (GamepadAxis::LeftStickY, -way.y)] {
            self.game
                .app
                .world_mut()
                .write_message(RawGamepadEvent::Axis(RawGamepadAxisChangedEvent::new(pad, axis, value)));
        }
        self.game.app.update();
    }

    fn way_to(&self, point: Vec2) -> Vec2 {
        point - self.game.resource::<Pointer>().on_screen.unwrap_or(DESKTOP / 2.0)
    }

    fn steer_to(&mut self, point: Vec2) {
        for _ in 0..1000 {
            if self.way_to(point).length() < 4.0 {
                return self.lean(Vec2::ZERO);
            }
            let (way, is_near) = (self.way_to(point).normalize(), self.way_to(point).length() < 20.0);
            self.lean(if is_near && self.pad.is_some() { way * 0.6 } else { way });
            if is_near {
                self.lean(Vec2::ZERO);
            }
        }
        panic!("the pointer stopped {} short", self.way_to(point));
    }

    fn focused(&mut self) -> Option<u64> {
        self.game.panels().memory(egui::Memory::focused).map(|id| id.value())
    }

    /// Goes from button to button, by arrows alone, to the one that starts with these words.
    #[track_caller]
    fn choose(&mut self, text: &str) {
        for step in 0..60 {
            let way = self.game.find(text);
            let (way, focus) = (self.way_to(way), self.focused());
            if way.length() < 3.0 && focus.is_some() {
                return self.tap(Action::Press);
            }
            self.tap(match () {
                () if way.y.abs() > 20.0 || step == 0 => [Action::Up, Action::Down][usize::from(way.y > 0.0)],
                () => [Action::Left, Action::Right][usize::from(way.x > 0.0)],
            });
        }
        panic!("the arrows never came to {text:?}");
    }
}

#[test]
fn either_alone_starts_a_farm_harvests_sows_and_opens_the_menu() {
    for mut hands in Hands::each(|| Game::start(Launch::Title, DESKTOP, |_| {})) {
        hands.choose("New farm");
        assert_eq!(hands.game.resource::<State<Screen>>().get(), &Screen::Farm);
        assert!(hands.game.shows(if hands.pad.is_some() {
            "Hold A and move across"
        } else {
            "Hold Enter and move across"
        }));
        for (from, to, wheat) in [((11, 7), (15, 7), 15), ((12, 7), (14, 7), 12)] {
            hands.steer_to(hands.game.tile(from.0, from.1));
            hands.set(Action::Press, true);
            hands.steer_to(hands.game.tile(to.0, to.1));
            hands.set(Action::Press, false);
            hands.game.wait(0.6);
            assert_eq!(hands.game.stock("wheat"), wheat);
        }
        hands.tap(Action::Back);
        hands.choose("Title screen");
        assert_eq!(hands.game.resource::<State<Screen>>().get(), &Screen::Title);
    }
}

#[test]
fn either_alone_wins_a_trial_and_goes_on_to_the_next() {
    for mut hands in Hands::each(|| Game::start(Launch::Title, DESKTOP, |_| {})) {
        hands.choose("Trials");
        // The first opens the trial that is suggested, and the second starts its clock.
        (0..2).for_each(|_| hands.tap(Action::Press));
        while !hands.game.resource::<Trial>().is_over() {
            let trial = hands.game.resource::<Trial>();
            let pen = trial.course().chart.pens[0].area.center();
            let last =
                (trial as &dyn Herding).pests().into_iter().max_by_key(|at| at.distance(pen) as u32).unwrap();
            let way = hands
                .way_to(hands.game.resource::<Viewport>().to_screen(last + (last - pen).normalize() * 55.0));
            hands.lean(if way.length() < 8.0 { Vec2::ZERO } else { way.normalize() });
        }
        hands.lean(Vec2::ZERO);
        hands.game.wait(1.5);
        assert!(hands.game.resource::<Trial>().outcome().won);
        hands.tap(Action::Press);
        assert_eq!(
            hands.game.resource::<Trial>().course().name,
            campaign::all().nth(1).map(|entry| entry.name)
        );
    }
}

#[test]
fn the_focus_comes_to_every_button_of_every_panel_and_brings_it_into_view() {
    let mut hands = Hands::keyboard(Game::on(late_farm(), Vec2::new(640.0, 360.0)));
    let panels = [
        Panel::None,
        Panel::Menu,
        Panel::Settings,
        Panel::Shop,
        Panel::Orders,
        Panel::Yard,
        Panel::Exhibits,
        Panel::Store(Store::Barn),
    ];
    for panel in panels {
        *hands.game.resource_mut() = panel;
        hands.game.wait(0.4);
        let dialog = hands.game.panels().memory(egui::Memory::top_modal_layer);
        let buttons = hands
            .game
            .shown()
            .iter()
            .filter(|shown| shown.is_button && dialog.is_none_or(|dialog| shown.layer == dialog));
        let mut unseen: BTreeSet<_> = buttons.map(|button| button.id).collect();
        assert!(!unseen.is_empty());
        for _ in 0..unseen.len() + 10 {
            hands.tap(Action::NextButton);
            let focus = hands.focused();
            let button = hands.game.shown().iter().find(|shown| Some(shown.id) == focus);
            if let Some(button) = button.filter(|button| button.clip.expand(1.0).contains_rect(button.area)) {
                unseen.remove(&button.id);
            }
        }
        assert_eq!(unseen.len(), 0, "{panel:?}");
    }
}

#[test]
fn a_pads_buttons_go_by_their_makers_names() {
    for (vendor, hint) in [(None, "Hold A and"), (Some(SONY), "Hold × and")] {
        let mut hands = Hands::gamepad(Game::start(Launch::Farm, DESKTOP, |_| {}), vendor);
        assert!(hands.game.shows("Drag across"));
        hands.tap(Action::Slot1);
        assert!(hands.game.shows(hint));
    }
}

#[test]
fn a_new_key_takes_the_old_ones_place_at_once_and_is_remembered() {
    let mut hands = Hands::keyboard(Game::on(rich_farm(), DESKTOP));
    hands.tap(Action::Back);
    ["Controls", "Keys", "Page Up"].into_iter().for_each(|text| hands.choose(text));
    hands.game.key("s");
    let (saved, complaint) =
        Settings::parse(&fs::read(hands.game.folder.path().join("settings.json")).unwrap());
    assert_eq!((hands.game.resource::<Panel>(), complaint), (&Panel::Controls, None));
    assert_eq!(
        [Action::ScrollUp, Action::Shop].map(|action| saved.keys.of(action)),
        [KeyCode::KeyS, KeyCode::PageUp].map(Some)
    );
    hands.tap(Action::Back);
    assert!(hands.game.shows("Shop (Page Up)"));
    hands.tap(Action::Shop);
    assert_eq!(hands.game.resource::<Panel>(), &Panel::Shop);
}

#[test]
fn a_pad_rebinds_itself_but_cannot_give_away_the_button_that_presses() {
    let mut hands = Hands::gamepad(Game::on(rich_farm(), DESKTOP), None);
    hands.tap(Action::Menu);
    ["Controls", "Pad"].into_iter().for_each(|text| hands.choose(text));
    for (button, expected) in
        [(GamepadButton::South, None), (GamepadButton::North, Some(GamepadButton::North))]
    {
        hands.choose("None");
        hands.set_button(button, true);
        hands.set_button(button, false);
        hands.game.wait(0.6);
        assert_eq!(hands.game.resource::<Settings>().buttons.of(Action::NextButton), expected);
    }
}

#[test]
fn settings_that_would_leave_no_way_to_press_are_refused_by_name() {
    let (settings, complaint) =
        Settings::parse(br#"{"keys": {"shop": "Enter"}, "stick_speed": 9, "game_speed": 0}"#);
    assert!(complaint.unwrap().contains("keys"));
    assert_eq!(
        (settings.keys.of(Action::Press), settings.stick_speed, settings.game_speed),
        (Some(KeyCode::Enter), 2.0, 0.5)
    );
}

#[test]
fn the_arrows_move_a_slider_and_at_half_speed_a_trials_clock_runs_half_as_fast() {
    let first = campaign::all().next().unwrap().course();
    let mut hands = Hands::gamepad(Game::start(Launch::Trial(first.into()), DESKTOP, |_| {}), None);
    hands.tap(Action::Menu);
    hands.choose("Settings");
    (0..3).for_each(|_| hands.tap(Action::Down));
    (0..12).for_each(|_| hands.tap(Action::Left));
    assert!(hands.game.shows("Game speed 50%"));
    hands.tap(Action::Back);
    hands.tap(Action::Press);
    let before = hands.game.resource::<Trial>().ticks();
    hands.game.wait(2.0);
    assert!((59..=61).contains(&(hands.game.resource::<Trial>().ticks() - before)));
}

#[test]
fn a_notice_that_has_gone_can_be_read_again() {
    let mut game = Game::on(rich_farm(), DESKTOP);
    game.app.world_mut().write_message(Notice::warning("The gate is open"));
    game.wait(8.0);
    assert!(!game.shows("The gate is open"));
    game.key("Esc");
    game.click("Notices");
    assert!(game.shows("The gate is open"));
}
