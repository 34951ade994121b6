//! Numbers that rise from the field.

use bevy::prelude::*;

use crate::{
    ui::widgets::*,
    view::{Floaters, Viewport},
};

pub(super) fn show(mut contexts: EguiContexts, floaters: Res<Floaters>, viewport: Res<Viewport>) -> Result {
    let context = contexts.ctx_mut()?;
    let painter = on_the_field(context);
    for floater in &floaters.0 {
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
    Ok(())
}
