//! The real input, play and panels with no GPU: window events go in, and what is on screen comes out.

use std::{path::PathBuf, time::Duration};

use bevy::{
    camera::RenderTargetInfo,
    ecs::component::Mutable,
    input::{
        ButtonState, InputPlugin,
        keyboard::{Key, KeyboardInput},
        mouse::{MouseButtonInput, MouseScrollUnit, MouseWheel},
        touch::TouchPhase,
    },
    prelude::*,
    state::app::StatesPlugin,
    time::TimeUpdateStrategy,
    window::{WindowEvent, WindowFocused, WindowResolution},
    winit::WinitSettings,
};
use bevy_egui::{EguiContext, EguiContexts, EguiPrimaryContextPass, egui};
use burrowfield::{
    app::add_game,
    play::{Launch, SaveSlots, Viewport},
    sim::{
        base::{Tile, map::middle_of},
        farm::{Farm, Snapshot},
    },
    storage::{SaveSlot, save::Save},
};

use crate::faults::legibility_of;

pub const DESKTOP: Vec2 = Vec2::new(1280.0, 720.0);

pub struct Game {
    pub app: App,
    pub folder: tempfile::TempDir,
    pub by_finger: bool,
    pub window: Entity,
    at: Vec2,
    is_down: bool,
}

/// A piece of text or a button, in egui's points.
#[derive(Clone, Debug)]
pub struct Shown {
    pub text: String,
    pub is_button: bool,
    /// A button's id.
    pub id: u64,
    pub area: egui::Rect,
    /// The part of the window that it is allowed to show in.
    pub clip: egui::Rect,
    pub layer: egui::LayerId,
    /// A text's smallest letters, and their least contrast with what is behind them.
    pub legibility: Option<(f32, f32)>,
}

#[derive(Resource, Default)]
struct OnScreen(Vec<Shown>);

fn note_what_is_shown(mut contexts: EguiContexts, mut on_screen: ResMut<OnScreen>) -> Result {
    let context = contexts.ctx_mut()?;
    on_screen.0.clear();
    context.all_styles_mut(|style| style.animation_time = 0.0);
    let layers: Vec<_> = context.memory(|memory| memory.layer_ids().collect());
    context.graphics(|graphics| {
        for (layer, shapes) in layers.iter().filter_map(|&layer| Some((layer, graphics.get(layer)?))) {
            let mut behind = Vec::new();
            for shape in shapes.all_entries() {
                let legibility = legibility_of((&shape.shape, shape.clip_rect), &mut behind);
                if let egui::Shape::Text(text) = &shape.shape
                    && !text.galley.text().is_empty()
                {
                    let (text, area) = (text.galley.text().into(), text.visual_bounding_rect());
                    on_screen.0.push(Shown {
                        text,
                        is_button: false,
                        id: 0,
                        area,
                        clip: shape.clip_rect,
                        layer,
                        legibility,
                    });
                }
            }
        }
    });
    let buttons = context.viewport(|viewport| {
        viewport.this_pass.accesskit_state.as_ref().map(|state| {
            let buttons = state.nodes.iter().filter(|(_, node)| node.role() == egui::accesskit::Role::Button);
            let found = buttons.filter_map(|(&id, node)| {
                Some((node.label()?.to_owned(), *viewport.this_pass.widgets.get(id)?))
            });
            found.collect::<Vec<_>>()
        })
    });
    on_screen.0.extend(buttons.into_iter().flatten().map(|(text, widget)| Shown {
        text,
        is_button: true,
        id: widget.id.value(),
        area: widget.rect,
        clip: widget.interact_rect,
        layer: widget.layer_id,
        legibility: None,
    }));
    context.enable_accesskit();
    Ok(())
}

impl Game {
    /// `set_up` is given the path of the farm's save, before the game starts.
    pub fn start(launch: Launch, size: Vec2, set_up: impl FnOnce(PathBuf)) -> Self {
        let (mut app, folder) = (App::new(), tempfile::tempdir().unwrap());
        set_up(folder.path().join("farm.json"));
        let window = Window { resolution: WindowResolution::new(size.x as u32, size.y as u32), ..default() };
        let windows = WindowPlugin { primary_window: Some(window), close_when_requested: false, ..default() };
        app.add_plugins((
            TaskPoolPlugin::default(),
            bevy::time::TimePlugin,
            StatesPlugin,
            InputPlugin,
            windows,
            AssetPlugin::default(),
        ));
        app.init_asset::<Image>()
            .init_asset::<Shader>()
            .init_resource::<WinitSettings>()
            .init_resource::<OnScreen>();
        app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs(1) / 60));
        let [farm, settings, medals] =
            ["farm.json", "settings.json", "medals.json"].map(|name| SaveSlot::at(folder.path().join(name)));
        add_game(&mut app, launch, SaveSlots { farm, settings, medals });
        app.add_systems(EguiPrimaryContextPass, note_what_is_shown.after(burrowfield::ui::Panels));

        let mut camera = Camera::default();
        camera.computed.target_info =
            Some(RenderTargetInfo { physical_size: size.as_uvec2(), scale_factor: 1.0 });
        app.world_mut().spawn((camera, Camera2d));
        let window = app.world_mut().query_filtered::<Entity, With<Window>>().single(app.world()).unwrap();
        let mut game = Self { app, folder, by_finger: false, window, at: Vec2::ZERO, is_down: false };
        game.wait(0.5);
        game
    }

    pub fn on(farm: Snapshot, size: Vec2) -> Self {
        let save = Save { saved_at: u64::MAX, farm };
        Self::start(Launch::Farm, size, |path| {
            std::fs::write(
                path.with_file_name("settings.json"),
                serde_json::json!({"difficulty": save.farm.raid_state.difficulty}).to_string(),
            )
            .unwrap();
            std::fs::write(path, save.encode()).unwrap();
        })
    }

    pub fn wait(&mut self, seconds: f32) {
        (0..(seconds * 60.0).ceil() as u32).for_each(|_| self.app.update());
    }

    pub fn resource<R: Resource>(&self) -> &R {
        self.app.world().resource()
    }

    pub fn resource_mut<R: Resource<Mutability = Mutable>>(&mut self) -> Mut<'_, R> {
        self.app.world_mut().resource_mut()
    }

    pub fn farm(&self) -> &Farm {
        self.resource()
    }

    pub fn stock(&self, good: &str) -> u32 {
        self.farm().estate().stock.count(crate::workbench::id(good))
    }

    pub fn panels(&mut self) -> egui::Context {
        self.app
            .world_mut()
            .query::<&mut EguiContext>()
            .single_mut(self.app.world_mut())
            .unwrap()
            .get_mut()
            .clone()
    }

    pub fn shown(&self) -> &[Shown] {
        &self.resource::<OnScreen>().0
    }

    pub fn shows(&self, text: &str) -> bool {
        self.shown().iter().any(|shown| shown.text.contains(text))
    }

    /// Where the first button, or else the first text, that starts with these words is.
    #[track_caller]
    pub fn find(&mut self, text: &str) -> Vec2 {
        let zoom = self.panels().zoom_factor();
        let all = self.shown().iter().filter(|shown| shown.text.starts_with(text));
        let found = all.min_by_key(|shown| {
            (std::cmp::Reverse(shown.layer.order), !shown.is_button, shown.area.top() as i32)
        });
        let Some(found) = found else {
            panic!("no {text:?} among {:?}", self.shown().iter().map(|shown| &shown.text).collect::<Vec<_>>())
        };
        Vec2::new(found.area.center().x, found.area.center().y) * zoom
    }

    /// Where the middle of a tile is.
    pub fn tile(&self, column: i32, row: i32) -> Vec2 {
        self.resource::<Viewport>().to_screen(middle_of(Tile::new(column, row)))
    }

    /// As winit does: on its own channel, and in the stream of all the window's events.
    pub fn send<M: Message + Clone + Into<WindowEvent>>(&mut self, event: M) {
        self.app.world_mut().write_message(event.clone());
        self.app.world_mut().write_message(event.into());
        self.app.update();
    }

    fn touch(&mut self, phase: TouchPhase) {
        self.send(TouchInput { phase, position: self.at, window: self.window, force: None, id: 0 });
    }

    pub fn move_to(&mut self, point: Vec2) {
        self.at = point;
        match (self.by_finger, self.is_down) {
            (false, _) => self.send(CursorMoved { window: self.window, position: point, delta: None }),
            (true, true) => self.touch(TouchPhase::Moved),
            (true, false) => {}
        }
    }

    pub fn hold(&mut self, is_down: bool) {
        self.is_down = is_down;
        if self.by_finger {
            return self.touch(if is_down { TouchPhase::Started } else { TouchPhase::Ended });
        }
        let state = if is_down { ButtonState::Pressed } else { ButtonState::Released };
        self.send(MouseButtonInput { button: MouseButton::Left, state, window: self.window });
    }

    /// One click of several in a row.
    pub fn jab(&mut self, point: Vec2) {
        self.move_to(point);
        self.hold(true);
        self.hold(false);
        self.wait(0.1);
    }

    pub fn click_at(&mut self, point: Vec2) {
        self.jab(point);
        self.wait(0.5);
    }

    #[track_caller]
    pub fn click(&mut self, text: &str) {
        let point = self.find(text);
        self.click_at(point);
    }

    /// Scrolls the card that holds a button until it shows.
    #[track_caller]
    pub fn scroll_and_click(&mut self, text: &str) {
        let (panels, at) = (self.panels(), self.find(text));
        let zoom = panels.zoom_factor();
        let button = self
            .shown()
            .iter()
            .find(|shown| shown.area.center().distance(egui::pos2(at.x, at.y) / zoom) < 0.1)
            .unwrap();
        if !button.clip.contains(button.area.center()) {
            let card = panels.memory(|memory| memory.area_rect(button.layer.id)).unwrap();
            let middle = Vec2::new(card.left() + 16.0, card.center().y + 10.0) * zoom;
            for _ in 0..3 {
                let gap = self.find(text).y - middle.y;
                self.scroll(middle, gap / zoom);
            }
        }
        self.click(text);
    }

    pub fn swipe(&mut self, tiles: &[(i32, i32)]) {
        for (index, &(column, row)) in tiles.iter().enumerate() {
            self.move_to(self.tile(column, row));
            if index == 0 {
                self.hold(true);
            }
        }
        self.hold(false);
        self.wait(0.6);
    }

    pub fn scroll(&mut self, point: Vec2, by: f32) {
        self.move_to(point);
        self.send(MouseWheel {
            unit: MouseScrollUnit::Pixel,
            x: 0.0,
            y: -by,
            window: self.window,
            phase: TouchPhase::Moved,
        });
        self.wait(0.4);
    }

    /// A key at this place on the keyboard, which has this sign on it.
    pub fn key_at(&mut self, key_code: KeyCode, logical_key: Key) {
        for state in [ButtonState::Pressed, ButtonState::Released] {
            self.send(KeyboardInput {
                key_code,
                logical_key: logical_key.clone(),
                state,
                text: None,
                repeat: false,
                window: self.window,
            });
        }
        self.wait(0.4);
    }

    pub fn key(&mut self, sign: &str) {
        let key = match sign {
            "Esc" => Key::Escape,
            " " => Key::Space,
            _ => Key::Character(sign.into()),
        };
        self.key_at(KeyCode::F35, key);
    }

    pub fn leave_window(&mut self) {
        self.move_to(Vec2::splat(-50.0));
        self.send(CursorLeft { window: self.window });
        self.wait(0.1);
    }

    pub fn focus(&mut self, focused: bool) {
        self.send(WindowFocused { window: self.window, focused });
    }

    pub fn close_window(&mut self) {
        self.send(bevy::window::WindowCloseRequested { window: self.window });
    }
}
