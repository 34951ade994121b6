//! Drawing a machine from its declaration: states round an ellipse, and arrows between them.
//!
//! Reasons are listed under the picture and not on it, so no label can overlap another.

use bevy_egui::egui::{Color32, FontId, Pos2, Rect, Sense, Shape, Stroke, StrokeKind, Vec2};

use crate::{
    fsm::{Diagram, Edge},
    ui::widgets::*,
};

const PILL: Vec2 = points(90.0, 28.0);
/// An arrow keeps this far to its own side, so that the one coming back has room.
const LANE: f32 = 5.0;

pub struct Layout {
    diagram: &'static Diagram,
    /// One for each state.
    pub pills: Vec<Rect>,
}

impl Layout {
    pub fn size(diagram: &Diagram, width: f32) -> Vec2 {
        points(width, 124.0 + 46.0 * diagram.states.len().saturating_sub(4) as f32)
    }

    pub fn new(diagram: &'static Diagram, area: Rect) -> Self {
        let count = diagram.states.len();
        // Four states take the corners. Any other number starts from the top.
        let start = if count == 4 { -0.375 } else { -0.25 };
        let ring: Vec<_> = (0..count)
            .map(|index| {
                Vec2::angled((start + index as f32 / count as f32) * std::f32::consts::TAU).to_pos2()
            })
            .collect();
        let onto = egui::emath::RectTransform::from_to(
            Rect::from_points(&ring),
            area.shrink2(PILL / 2.0 + points(4.0, 3.0)),
        );
        Self {
            diagram,
            pills: ring.into_iter().map(|point| Rect::from_center_size(onto * point, PILL)).collect(),
        }
    }

    /// From the rim of one pill to the rim of the other.
    pub fn arrow(&self, edge: &Edge) -> [Pos2; 2] {
        let pill = |state| {
            self.pills[self
                .diagram
                .states
                .iter()
                .position(|&known| known == state)
                .expect("edges join declared states")]
        };
        let (from, to) = (pill(edge.from), pill(edge.to));
        let way = (to.center() - from.center()).normalized();
        let aside = way.rot90() * if self.diagram.edge(edge.to, edge.from).is_some() { LANE } else { 0.0 };
        let rim = ((PILL / 2.0 + Vec2::splat(3.0)) / way.abs()).min_elem();
        [from.center() + way * rim + aside, to.center() - way * rim + aside]
    }
}

/// `stroke` gives each edge its look. Heavier ones are drawn on top.
pub(super) fn show_diagram(
    ui: &mut Ui,
    diagram: &'static Diagram,
    lit: Option<&str>,
    stroke: impl Fn(&Edge) -> Stroke,
) {
    let (response, painter) =
        ui.allocate_painter(Layout::size(diagram, ui.available_width()), Sense::hover());
    let layout = Layout::new(diagram, response.rect);
    let mut arrows: Vec<_> = diagram.edges.iter().map(|edge| (layout.arrow(edge), stroke(edge))).collect();
    arrows.sort_by(|a, b| a.1.width.total_cmp(&b.1.width));
    for ([from, to], stroke) in arrows {
        let head = (to - from).normalized() * (7.0 + stroke.width);
        painter.line_segment([from, to - head * 0.8], stroke);
        painter.add(Shape::convex_polygon(
            vec![to, to - head - head.rot90() * 0.5, to - head + head.rot90() * 0.5],
            stroke.color,
            Stroke::NONE,
        ));
    }
    for (&state, pill) in diagram.states.iter().zip(layout.pills) {
        let fill: Color32 = if lit == Some(state) { GOLD } else { SAND };
        painter.rect(
            pill,
            PILL.y / 2.0,
            fill,
            (if lit == Some(state) { 2.5 } else { 1.5 }, INK),
            StrokeKind::Inside,
        );
        painter.text(pill.center(), Align2::CENTER_CENTER, state, FontId::proportional(13.0), INK);
    }
}
