//! The Gallery screen, and what can be asked of the chosen exhibit.

use bevy::prelude::*;

use super::{GameTick, HistoryBroke, Lens, Listen, Notice, Pace, Screen, Selection};
use crate::sim::{farm::Farm, gallery::Gallery};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<GalleryRequest>();
    app.add_systems(OnEnter(Screen::Gallery), open_gallery.after(super::screen::start_clean));
    app.add_systems(GameTick, keep_time.after(Listen).run_if(in_state(Screen::Gallery)));
}

#[derive(Message, Clone, Copy)]
pub enum GalleryRequest {
    Next,
    Reset,
    /// Asks a vehicle for this state.
    Drive(&'static str),
}

fn open_gallery(mut lens: ResMut<Lens>, mut commands: Commands) {
    commands.insert_resource(Gallery::farm());
    commands.insert_resource(Gallery::default());
    lens.is_open = true;
}

fn keep_time(mut gallery: ResMut<Gallery>, mut farm: ResMut<Farm>) {
    gallery.keep_time(&mut farm);
}

pub(super) fn obey(
    mut requests: MessageReader<GalleryRequest>,
    selection: Res<Selection>,
    (mut gallery, mut farm, mut pace): (ResMut<Gallery>, ResMut<Farm>, ResMut<Pace>),
    mut notices: MessageWriter<Notice>,
    mut commands: Commands,
) {
    for &request in requests.read() {
        let Some(exhibit) = selection.on_farm() else { continue };
        let done = match request {
            GalleryRequest::Next => gallery.step(&mut farm, exhibit),
            GalleryRequest::Drive(state) => gallery.drive(&mut farm, exhibit, state),
            GalleryRequest::Reset => {
                gallery.reset(&mut farm, exhibit);
                commands.trigger(HistoryBroke);
                Ok(())
            }
        };
        notices.write_batch(done.err().map(Notice::warning));
        // An edge is taken in a tick, so a paused Gallery is given one.
        pace.step |= pace.paused;
    }
}
