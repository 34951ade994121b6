//! A small picture of a trial, drawn from its map.

use bevy::math::Vec2;
use bevy_egui::egui::{Color32, Mesh, Painter, Rect};

use crate::{
    art::{self, Picture},
    play::Orientation,
    sim::{
        base::{TILE, map::middle_of},
        content::{Id, Season},
        trial::{Ground, Link},
    },
    ui::widgets::*,
};

fn colour_of(ground: Ground) -> Option<Color32> {
    Some(match ground {
        Ground::Water => WATER,
        Ground::Bridge | Ground::Fence => Color32::from_rgb(0xb9, 0x85, 0x4e),
        Ground::Hedge | Ground::Tree => Color32::from_rgb(0x2c, 0x6b, 0x2a),
        Ground::Mud | Ground::Bed => Color32::from_rgb(0x7a, 0x52, 0x32),
        Ground::Road => Color32::from_rgb(0xe2, 0xc4, 0x8c),
        Ground::Stone => Color32::GRAY,
        Ground::Gate { .. } => CREAM,
        _ => return None,
    })
}

pub(super) fn paint(painter: &Painter, area: Rect, link: &Link) {
    let (course, field) = (&link.course, link.course.chart.map.field());
    let orientation = Orientation::to_suit(Vec2::X, field, link.mirror);
    let size = egui::Vec2::from(orientation.size().to_array());
    let scale = (area.size() / size).min_elem();
    let corner = area.center() - size * scale / 2.0;
    let square = |at: Vec2, tiles: f32| {
        let middle = corner + egui::Vec2::from(orientation.show(at).to_array()) * scale;
        Rect::from_center_size(middle, egui::Vec2::splat(TILE * scale * tiles))
    };
    let season = course.season.or(Id::<Season>::all().next()).expect("seasons.toml is not empty");
    let [wood, grass] =
        [season.wood, season.grass].map(|[red, green, blue, _]| Color32::from_rgb(red, green, blue));
    painter.rect_filled(area, 6, wood);
    let mut ground = Mesh::default();
    ground.add_colored_rect(Rect::from_min_size(corner, size * scale), grass);
    for (tile, colour) in course.chart.tiles().filter_map(|(tile, ground)| Some((tile, colour_of(ground)?))) {
        ground.add_colored_rect(square(middle_of(tile), 1.0), colour);
    }
    painter.add(ground);

    let things = course.chart.tiles().filter_map(|(tile, ground)| {
        let (picture, tiles): (Picture, _) = match ground {
            Ground::Rabbits(letter) if course.herd(letter).after > 0.0 => (art::BURROW, 2.0),
            Ground::Rabbits(letter) => (
                course.herd(letter).looks().portrait().into(),
                1.5 + (course.herd(letter).count as f32).ln() * 0.4,
            ),
            Ground::Bed => (art::GOOD_CARROT, 1.3),
            Ground::Clover => (art::GOOD_CLOVER, 1.6),
            Ground::Scarecrow => (art::SCARECROW_FREE, 2.2),
            Ground::Kennel => (art::DOG_WALK, 2.4),
            Ground::King => (art::KING_MARCH, 3.2),
            Ground::Pumpkin => (art::PRIZE_PUMPKIN, 2.2),
            _ => return None,
        };
        Some((picture, square(middle_of(tile), tiles)))
    });
    let pens = course.chart.pens.iter().map(|pen| (art::HUTCH, square(pen.area.center(), 2.8)));
    pens.chain(things).for_each(|(picture, area)| paint_picture(painter, picture, area, Color32::WHITE));
}
