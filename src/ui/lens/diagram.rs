//! Drawing a machine from its declaration: states round an ellipse, and arrows between them.
//!
//! A reason shows only for the arrow that is pointed at, so no label can overlap another.

use bevy_egui::egui::{
    Color32, FontId, Painter, Pos2, Rect, Sense, Shape, Stroke, StrokeKind, Vec2, text::LayoutJob,
};

use crate::{
    art,
    fsm::{Diagram, Edge},
    sim::{rabbit::Cuts, units::meaning_of},
    ui::widgets::*,
};

/// A pointer this near an arrow means that one.
const NEAR: f32 = 22.0;
/// An arrow keeps this far to its own side, so that the one coming back has room.
const LANE: f32 = 6.0;

pub struct Layout {
    diagram: &'static Diagram,
    /// One for each state.
    pub pills: Vec<Rect>,
}

impl Layout {
    pub fn size(diagram: &Diagram, width: f32) -> Vec2 {
        let (pill, extra) = (Self::pill(diagram).y, diagram.states.len().saturating_sub(4) as f32);
        points(width, 68.0 + 2.0 * pill + (18.0 + pill) * extra)
    }

    /// With room for a subtitle of two lines, if the states have them.
    fn pill(diagram: &Diagram) -> Vec2 {
        if meaning_of(diagram, diagram.states[0]).is_some() { points(96.0, 52.0) } else { points(90.0, 28.0) }
    }

    pub fn new(diagram: &'static Diagram, area: Rect) -> Self {
        let (count, pill) = (diagram.states.len(), Self::pill(diagram));
        // Four states take the corners. Any other number starts from the top.
        let start = if count == 4 { -0.375 } else { -0.25 };
        let ring: Vec<_> = (0..count)
            .map(|index| {
                Vec2::angled((start + index as f32 / count as f32) * std::f32::consts::TAU).to_pos2()
            })
            .collect();
        let onto = egui::emath::RectTransform::from_to(
            Rect::from_points(&ring),
            area.shrink2(pill / 2.0 + points(2.0, 3.0)),
        );
        Self {
            diagram,
            pills: ring.into_iter().map(|point| Rect::from_center_size(onto * point, pill)).collect(),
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
        let rim = ((from.size() / 2.0 + Vec2::splat(3.0)) / way.abs()).min_elem();
        [from.center() + way * rim + aside, to.center() - way * rim + aside]
    }

    fn edge_at(&self, point: Pos2) -> Option<&'static Edge> {
        let gap = |edge: &Edge| {
            let [from, to] = self.arrow(edge);
            let along = ((point - from).dot(to - from) / from.distance_sq(to)).clamp(0.0, 1.0);
            point.distance(from.lerp(to, along))
        };
        self.diagram.edges.iter().filter(|edge| gap(edge) < NEAR).min_by(|a, b| gap(a).total_cmp(&gap(b)))
    }
}

fn shares_an_arrow(edge: &Edge, other: &Edge) -> bool {
    (edge.machine, edge.from, edge.to) == (other.machine, other.from, other.to)
}

/// Such as `Gain → Free: eaten, or harvested`. One arrow may stand for two edges.
pub(super) fn caption(diagram: &Diagram, edge: &Edge) -> String {
    let reasons: Vec<_> =
        diagram.edges.iter().filter(|other| shares_an_arrow(edge, other)).map(|edge| edge.reason).collect();
    format!("{} → {}: {}", edge.from, edge.to, reasons.join(", or "))
}

/// `stroke` gives each edge its look, and heavier ones are drawn on top. A tap on one picks it.
pub(super) fn show_diagram(
    ui: &mut Ui,
    diagram: &'static Diagram,
    lit: Option<&str>,
    (picked, cuts): (&mut Option<&'static Edge>, Cuts),
    stroke: impl Fn(&Edge) -> Stroke,
) {
    let roomier = points(0.0, if is_small(ui.ctx()) { 0.0 } else { 24.0 });
    let (response, painter) =
        ui.allocate_painter(Layout::size(diagram, ui.available_width()) + roomier, Sense::click());
    let layout = Layout::new(diagram, response.rect);
    let pointed =
        response.interact_pointer_pos().or(response.hover_pos()).and_then(|point| layout.edge_at(point));
    *picked = if response.clicked() { pointed } else { picked.filter(|edge| edge.machine == diagram.name) };
    for edge in [*picked, pointed].into_iter().flatten() {
        painter.line_segment(layout.arrow(edge), (13.0, GOLD.lerp_to_gamma(CREAM, 0.4)));
    }
    let mut arrows: Vec<_> = diagram.edges.iter().map(|edge| (edge, stroke(edge))).collect();
    arrows.sort_by(|a, b| a.1.width.total_cmp(&b.1.width));
    arrows
        .into_iter()
        .for_each(|(edge, stroke)| paint_arrow(&painter, layout.arrow(edge), stroke, cuts.has(edge)));
    for (&state, &pill) in diagram.states.iter().zip(&layout.pills) {
        paint_state(&painter, pill, state, meaning_of(diagram, state), lit == Some(state));
    }
    if let Some(edge) = pointed.filter(|_| pointed != *picked) {
        response
            .on_hover_cursor(egui::CursorIcon::PointingHand)
            .on_hover_text_at_pointer(caption(diagram, edge));
    }
}

fn paint_arrow(painter: &Painter, [from, to]: [Pos2; 2], stroke: Stroke, is_cut: bool) {
    let stroke = if is_cut { Stroke::new(1.6, TAN) } else { stroke };
    let head = (to - from).normalized() * (7.0 + stroke.width);
    painter.add(Shape::convex_polygon(
        vec![to, to - head - head.rot90() * 0.5, to - head + head.rot90() * 0.5],
        stroke.color,
        Stroke::NONE,
    ));
    if is_cut {
        painter.extend(Shape::dashed_line(&[from, to - head], stroke, 4.0, 4.0));
        paint_picture(
            painter,
            art::ICON_CLOSE,
            Rect::from_center_size(from.lerp(to, 0.35), Vec2::splat(15.0)),
            Color32::WHITE,
        );
    } else {
        painter.line_segment([from, to - head * 0.8], stroke);
    }
}

fn paint_state(painter: &Painter, pill: Rect, name: &str, meaning: Option<&str>, is_lit: bool) {
    painter.rect(
        pill,
        14,
        if is_lit { GOLD } else { SAND },
        (if is_lit { 2.5 } else { 1.5 }, INK),
        StrokeKind::Inside,
    );
    let mut job = LayoutJob {
        halign: egui::Align::Center,
        ..LayoutJob::simple(name.into(), FontId::proportional(13.0), INK, pill.width() - 4.0)
    };
    if let Some(meaning) = meaning {
        let subtitle = egui::TextFormat {
            line_height: Some(12.5),
            ..egui::TextFormat::simple(FontId::proportional(12.0), INK.lerp_to_gamma(FAINT, 0.5))
        };
        job.append(&format!("\n{meaning}"), 0.0, subtitle);
    }
    let words = painter.layout_job(job);
    painter.galley(pill.center() - points(0.0, words.size().y / 2.0 + 1.0), words, INK);
}
