//! Draws every picture under `assets/art/`, plans where each one goes in the atlas, and makes the typeface.

mod palette;
mod typeface;

use std::{env, error::Error, fmt::Write, fs, path::Path};

use resvg::{
    tiny_skia::{Pixmap, Transform},
    usvg::{Node, Options, Tree},
};

/// The atlas is no taller than this either.
const ATLAS_WIDTH: u32 = 4096;
/// Their table has to fit WebGL2's 16 KB of uniforms. `canvas.wgsl` has the same number.
const MOST_PICTURES: usize = 1000;
/// Empty pixels around each picture, so that its smaller mip levels do not bleed into a neighbour's.
const GUTTER: u32 = 8;

/// The atlas is filled this many rows at a time.
const STRIP: u32 = 64;
/// The title and the Meadow need only these sheets, and names that start so. A browser fetches the rest later.
const FIRST_SHEETS: [&str; 3] = ["ground", "interface", "rabbits"];
const FIRST_NAMES: [&str; 3] = ["icon_", "spring_", "good_carrot"];

type Outcome<T> = Result<T, Box<dyn Error>>;

struct Picture {
    name: String,
    pixels: Pixmap,
    /// In pixels from its top left corner.
    anchor: [f32; 2],
    /// Pixels for each field unit.
    density: f32,
    corner: [u32; 2],
    comes_later: bool,
    /// Where its bytes start, in its file.
    start: usize,
}

fn main() -> Outcome<()> {
    for source in ["art", "icon.svg", "letters.svg"] {
        println!("cargo::rerun-if-changed=assets/{source}");
    }
    let mut pictures = Vec::new();
    let files = fs::read_dir("assets/art")?.map(|file| Ok(file?.path())).collect::<Outcome<Vec<_>>>()?;
    // A desktop leaves hidden files of its own in a folder, and some are named after the others.
    let is_a_sheet = |name: &str| name.ends_with(".svg") && !name.starts_with('.');
    for sheet in
        files.iter().filter(|file| file.file_name().and_then(|name| name.to_str()).is_some_and(is_a_sheet))
    {
        for group in read_svg(sheet)?.root().children() {
            let is_first = FIRST_SHEETS.iter().any(|name| sheet.file_stem() == Some(name.as_ref()))
                || FIRST_NAMES.iter().any(|start| group.id().starts_with(start));
            pictures.push(
                draw(group, !is_first)
                    .ok_or_else(|| format!("picture `{}` is not a drawn group", group.id()))?,
            );
        }
    }
    pictures.sort_by_key(|picture| {
        (picture.comes_later, u32::MAX - picture.pixels.height(), picture.name.clone())
    });
    let count = pictures.partition_point(|picture| !picture.comes_later);
    let first_rows = lay_out(&mut pictures[..count], 0);
    let height = lay_out(&mut pictures[count..], first_rows);
    if pictures.len() > MOST_PICTURES || height > ATLAS_WIDTH {
        let count = pictures.len();
        return Err(format!(
            "the atlas holds {MOST_PICTURES} pictures in {ATLAS_WIDTH} rows, not {count} in {height}"
        )
        .into());
    }
    pictures.sort_by(|a, b| a.name.cmp(&b.name));
    if let Some(twins) = pictures.windows(2).find(|pair| pair[0].name == pair[1].name) {
        return Err(format!("two pictures are called `{}`", twins[0].name).into());
    }

    let out = env::var("OUT_DIR")?;
    let mut files = [Vec::new(), Vec::new()];
    for picture in &mut pictures {
        let file = &mut files[usize::from(picture.comes_later)];
        picture.start = file.len();
        file.extend(palette::encode(&picture.pixels));
    }
    fs::write(Path::new(&out).join("first-pictures.bin"), &files[0])?;
    fs::write(Path::new(&out).join("later-pictures.bin"), &files[1])?;
    fs::write(Path::new(&out).join("pictures.rs"), index(&pictures, first_rows, height)?)?;
    fs::write(Path::new(&out).join("icon.rgba"), draw_icon(128)?)?;
    if env::var("CARGO_CFG_TARGET_OS")? == "windows" {
        embed_icon(&format!("{out}/icon.ico"))?;
    }
    fs::write(
        Path::new(&out).join("letters.ttf"),
        typeface::make(&read_svg("assets/letters.svg".as_ref())?)?,
    )?;
    Ok(())
}

fn read_svg(path: &Path) -> Outcome<Tree> {
    Ok(Tree::from_data(&fs::read(path)?, &Options::default())
        .map_err(|error| format!("{}: {error}", path.display()))?)
}

fn draw(node: &Node, comes_later: bool) -> Option<Picture> {
    let Node::Group(group) = node else { return None };
    let (bounds, origin) = (node.abs_layer_bounding_box()?, group.transform());
    // Buildings are only seen on the farm, where a unit is two thirds of a point.
    let density = if bounds.width().max(bounds.height()) > 110.0 { 1.5 } else { 2.0 };
    let size = |units: f32| (units * density).ceil() as u32 + 2;
    let mut pixels = Pixmap::new(size(bounds.width()), size(bounds.height()))?;
    resvg::render_node(
        node,
        Transform::from_row(density, 0.0, 0.0, density, 1.0, 1.0),
        &mut pixels.as_mut(),
    )?;
    let anchor = [(origin.tx - bounds.x()) * density + 1.0, (origin.ty - bounds.y()) * density + 1.0];
    Some(Picture { name: node.id().into(), pixels, anchor, density, corner: [0, 0], comes_later, start: 0 })
}

/// Puts the pictures in rows, from `top` down. Returns where the strip after them starts.
fn lay_out(pictures: &mut [Picture], top: u32) -> u32 {
    let (mut x, mut y, mut bottom) = (0, top, top);
    for picture in pictures {
        if x + picture.pixels.width() > ATLAS_WIDTH {
            (x, y) = (0, bottom);
        }
        picture.corner = [x, y];
        x += picture.pixels.width() + GUTTER;
        bottom = bottom.max(y + picture.pixels.height() + GUTTER);
    }
    bottom.next_multiple_of(STRIP)
}

/// Rust source, for `src/art/mod.rs`.
fn index(pictures: &[Picture], first_rows: u32, height: u32) -> Outcome<String> {
    let mut index = format!("pub const ATLAS_SIZE: [u32; 2] = [{ATLAS_WIDTH}, {height}];\n");
    writeln!(index, "pub const STRIP: u32 = {STRIP};\npub const FIRST_ROWS: u32 = {first_rows};")?;
    writeln!(index, "pub const COLOURS: usize = {};\npub static CUTOUTS: &[Cutout] = &[", palette::COLOURS)?;
    for Picture { name, pixels, anchor, density, corner, start, .. } in pictures {
        let size = [pixels.width(), pixels.height()];
        write!(index, "Cutout {{ name: {name:?}, corner: {corner:?}, size: {size:?}, ")?;
        writeln!(index, "anchor: {anchor:.2?}, density: {density:?}, start: {start} }},")?;
    }
    writeln!(index, "];\npub const MOST_PICTURES: u32 = {MOST_PICTURES};")?;
    for (place, picture) in pictures.iter().enumerate() {
        writeln!(index, "pub const {}: Picture = Picture({place});", picture.name.to_uppercase())?;
    }
    Ok(index)
}

/// For Explorer to show.
fn embed_icon(path: &str) -> Outcome<()> {
    let mut icons = ico::IconDir::new(ico::ResourceType::Icon);
    for side in [16, 32, 48, 256] {
        icons.add_entry(ico::IconDirEntry::encode(&ico::IconImage::from_rgba_data(
            side,
            side,
            draw_icon(side)?,
        ))?);
    }
    icons.write(fs::File::create(path)?)?;
    Ok(winresource::WindowsResource::new().set_icon(path).compile()?)
}

fn draw_icon(side: u32) -> Outcome<Vec<u8>> {
    let (icon, mut pixels) =
        (read_svg("assets/icon.svg".as_ref())?, Pixmap::new(side, side).ok_or("no icon")?);
    let scale = side as f32 / icon.size().width();
    resvg::render(&icon, Transform::from_scale(scale, scale), &mut pixels.as_mut());
    Ok(pixels.take_demultiplied())
}
