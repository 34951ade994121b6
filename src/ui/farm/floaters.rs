//! Numbers that rise from the field.

use bevy::prelude::*;

use crate::{
    art::{self, Picture},
    play::{Frame, Viewport, for_each_screen},
    sim::{base::Report, content::raids, farm::Farm},
    ui::widgets::*,
};

const MOST_FLOATERS: usize = 14;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(for_each_screen::<Floaters>).add_systems(Update, float_gains.in_set(Frame::React));
}

#[derive(Resource, Default)]
pub(in crate::ui) struct Floaters {
    gains: Vec<Floater>,
    cheer: Option<Cheer>,
}

/// Big words for a whole herd.
struct Cheer {
    text: String,
    age: f32,
}

struct Floater {
    at: Vec2,
    picture: Picture,
    count: u32,
    /// Its place in a stack, from the bottom.
    line: usize,
    /// From 0 to 1.
    age: f32,
}

impl Floaters {
    /// Gains that come together are added up, and different ones stack.
    fn add(&mut self, at: Vec2, picture: Picture, count: u32) {
        let is_near = |floater: &Floater| floater.age < 0.8 && floater.at.distance(at) < 150.0;
        if let Some(same) =
            self.gains.iter_mut().find(|floater| is_near(floater) && floater.picture == picture)
        {
            (same.count, same.age) = (same.count + count, same.age.min(0.15));
        } else if self.gains.len() < MOST_FLOATERS {
            let stack: Vec<_> = self.gains.iter().filter(|floater| is_near(floater)).collect();
            let (at, line) = (stack.first().map_or(at, |below| below.at), stack.len());
            self.gains.push(Floater { at, picture, count, line, age: 0.0 });
        }
    }
}

fn float_gains(mut reports: MessageReader<Report>, mut floaters: ResMut<Floaters>, time: Res<Time>) {
    for report in reports.read() {
        match *report {
            Report::Penned { combo, .. } if combo + 1 >= raids().hutch.herd => {
                floaters.cheer = Some(Cheer { text: format!("×{}", grouped(combo + 1)), age: 0.0 });
            }
            Report::HerdPenned(herd) => {
                floaters.cheer = Some(Cheer { text: format!("A herd of {}!", grouped(herd)), age: 0.0 });
            }
            _ => {}
        }
        if let Report::Gained { at, goods, xp } = report {
            let gains = goods
                .iter()
                .map(|(good, count)| (good.picture().into(), count))
                .chain([(art::ICON_STAR, *xp)]);
            gains
                .filter(|&(_, count)| count > 0)
                .for_each(|(picture, count)| floaters.add(*at, picture, count));
        }
    }
    floaters.gains.iter_mut().for_each(|floater| floater.age += time.delta_secs() / 1.4);
    floaters.gains.retain(|floater| floater.age < 1.0);
    floaters.cheer.take_if(|cheer| {
        cheer.age += time.delta_secs() / 1.8;
        cheer.age >= 1.0
    });
}

pub(in crate::ui) fn show(
    mut contexts: EguiContexts,
    (floaters, farm): (Res<Floaters>, Res<Farm>),
    viewport: Res<Viewport>,
) -> Result {
    let context = contexts.ctx_mut()?;
    let painter = on_the_field(context);
    for floater in &floaters.gains {
        let at = on_screen(context, &viewport, floater.at)
            - points(0.0, (1.0 + floater.line as f32 + floater.age) * 26.0);
        let tint = fading(((1.0 - floater.age) * 4.0).min(1.0));
        outlined_text(
            &painter,
            at,
            Align2::RIGHT_CENTER,
            &format!("+{}", grouped(floater.count)),
            19.0,
            tint,
        );
        paint_picture(
            &painter,
            floater.picture,
            Align2::LEFT_CENTER.anchor_size(at + points(4.0, 0.0), points(24.0, 24.0)),
            tint,
        );
    }
    if let Some(Cheer { text, age }) = &floaters.cheer {
        let roof = on_screen(context, &viewport, farm.hutch().center() - Vec2::Y * 150.0);
        let (size, tint) =
            (if is_small(context) { 26.0 } else { 38.0 }, GOLD.gamma_multiply(((1.0 - age) * 4.0).min(1.0)));
        let below_the_bar = egui::pos2(roof.x, (roof.y - 30.0 - age * 20.0).max(52.0 + size));
        outlined_text(&painter, below_the_bar, Align2::CENTER_BOTTOM, text, size, tint);
    }
    Ok(())
}
