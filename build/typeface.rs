//! Turning the centre lines of `assets/letters.svg` into a TrueType font.

use resvg::{
    tiny_skia::{Path, PathSegment, Point, Transform},
    usvg::{Group, Node, Tree},
};
use write_fonts::{
    FontBuilder,
    tables::{
        cmap::Cmap,
        glyf::{GlyfLocaBuilder, SimpleGlyph},
        head::Head,
        hhea::Hhea,
        hmtx::{Hmtx, LongMetric},
        maxp::Maxp,
    },
    types::GlyphId,
};

use crate::Outcome;

/// A little under the sheet's 1000, because round letters look smaller than their size.
const EM: u16 = 925;
/// The room above and below the baseline.
const ASCENT: i16 = 950;
const DESCENT: i16 = -280;

pub fn make(sheet: &Tree) -> Outcome<Vec<u8>> {
    // Glyph 0 is by convention the one for no character.
    let (mut outlines, mut metrics, mut characters) =
        (GlyfLocaBuilder::new(), vec![LongMetric::new(0, 0)], Vec::new());
    outlines.add_glyph(&SimpleGlyph::default())?;
    for node in sheet.root().children() {
        let (character, glyph, advance) =
            draw(node).ok_or_else(|| format!("`{}` is not a glyph", node.id()))?;
        characters.push((character, GlyphId::new(metrics.len() as u32)));
        metrics.push(LongMetric::new(advance, glyph.bbox.x_min));
        outlines.add_glyph(&glyph)?;
    }
    let ((glyf, loca, format), count) = (outlines.build(), metrics.len() as u16);
    let lines = Hhea { ascender: ASCENT.into(), descender: DESCENT.into(), ..Default::default() };
    Ok(FontBuilder::new()
        .add_table(&Head { units_per_em: EM, index_to_loc_format: format as i16, ..Default::default() })?
        .add_table(&Hhea { number_of_h_metrics: count, ..lines })?
        .add_table(&Maxp::new(count))?
        .add_table(&Hmtx::new(metrics, Vec::new()))?
        .add_table(&Cmap::from_mappings(characters)?)?
        .add_table(&glyf)?
        .add_table(&loca)?
        .build())
}

/// A glyph's character, outline and advance.
fn draw(node: &Node) -> Option<(char, SimpleGlyph, u16)> {
    let Node::Group(group) = node else { return None };
    let character = char::from_u32(u32::from_str_radix(node.id().strip_prefix('u')?, 16).ok()?)?;
    let (advance, strokes) = group.children().split_first()?;
    let mut outline = kurbo::BezPath::new();
    for stroke in strokes {
        ink(stroke, Transform::from_scale(1.0, -1.0), &mut outline)?;
    }
    Some((character, SimpleGlyph::from_bezpath(&outline).ok()?, advance.bounding_box().width() as u16))
}

fn ink(node: &Node, transform: Transform, outline: &mut kurbo::BezPath) -> Option<()> {
    match node {
        Node::Group(group) => {
            let (transform, parts) = (transform.pre_concat(group.transform()), Group::children(group));
            parts.iter().try_for_each(|part| ink(part, transform, outline))
        }
        Node::Path(line) => {
            let edge = line.data().stroke(&line.stroke()?.to_tiny_skia(), 0.5)?;
            trace(&edge.transform(transform)?, outline)
        }
        _ => None,
    }
}

fn trace(edge: &Path, outline: &mut kurbo::BezPath) -> Option<()> {
    let point = |Point { x, y }| (f64::from(x.round()), f64::from(y.round()));
    for segment in edge.segments() {
        match segment {
            PathSegment::MoveTo(to) => outline.move_to(point(to)),
            PathSegment::LineTo(to) => outline.line_to(point(to)),
            PathSegment::QuadTo(via, to) => outline.quad_to(point(via), point(to)),
            // TrueType has no cubic curves, and the stroker makes none.
            PathSegment::CubicTo(..) => return None,
            PathSegment::Close => outline.close_path(),
        }
    }
    Some(())
}
