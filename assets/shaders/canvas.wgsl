// Draws the whole field: each instance is a picture from the atlas, or a plain shape.

struct Frame {
    // Field units to clip space: scale in xy, offset in zw.
    to_clip: vec4<f32>,
    // The colour of the daylight, and in w how far the night has fallen.
    light: vec4<f32>,
    // In pixels. The texture itself is smaller where the GPU cannot take that.
    atlas_size: vec2<f32>,
    speck_size: f32,
    // For each picture: its corner, size and anchor in pixels, two to a word, and its density.
    cutouts: array<vec4<u32>, 1000>,
}

@group(0) @binding(0) var<uniform> frame: Frame;
@group(0) @binding(1) var atlas: texture_2d<f32>;
@group(0) @binding(2) var atlas_sampler: sampler;

// These match `Shape`, `UNLIT` and `LAMPLIGHT_SHIFT` in src/view/canvas.rs.
const BOX = 1000u;
const DISC = 1001u;
const RING = 1002u;
const GLOW = 1003u;
const HALO = 1004u;
const UNLIT = 0x8000u;
const LAMPLIGHT_SHIFT = 16u;

// As in src/view/specks.rs.
const MIRRORED = 0x80000000u;

const SPECK_TINT = vec4(1.0, 1.0, 1.0, 0.4);
const NIGHT_HAZE = vec3(0.002, 0.008, 0.05);
const LAMPLIGHT = vec3(1.05, 0.95, 0.8);

struct Stamp {
    @location(0) at: vec2<f32>,
    @location(1) scale: vec2<f32>,
    // For a ring, its thickness as a share of its radius.
    @location(2) angle: f32,
    @location(3) tint: vec4<f32>,
    @location(4) picture: u32,
}

struct Corner {
    @builtin(position) position: vec4<f32>,
    // In the atlas for a picture, and from -1 to 1 across a shape.
    @location(0) uv: vec2<f32>,
    @location(1) tint: vec4<f32>,
    @location(2) @interpolate(flat) picture: u32,
    @location(3) @interpolate(flat) thickness: f32,
    @location(4) @interpolate(flat) haze: f32,
}

fn halves(word: u32) -> vec2<f32> {
    return vec2(f32(word & 0xffffu), f32(word >> 16u));
}

@vertex
fn stamps(@builtin(vertex_index) index: u32, stamp: Stamp) -> Corner {
    return corner_of(stamp, index);
}

@vertex
fn specks(@builtin(vertex_index) index: u32, @location(0) at: vec2<f32>, @location(1) picture: u32) -> Corner {
    let scale = vec2(select(1.0, -1.0, picture >= MIRRORED), 1.0) * frame.speck_size;
    return corner_of(Stamp(at, scale, 0.0, SPECK_TINT, picture & ~MIRRORED), index);
}

fn corner_of(stamp: Stamp, index: u32) -> Corner {
    let corner = vec2(f32(index & 1u), f32(index >> 1u));
    let picture = stamp.picture & (UNLIT - 1u);
    var uv = corner * 2.0 - 1.0;
    var offset = uv * stamp.scale;
    if picture < BOX {
        let cutout = frame.cutouts[picture];
        let pixel = corner * halves(cutout.y);
        let anchor = (halves(cutout.z) - 32768.0) / 16.0;
        let upright = (pixel - anchor) / bitcast<f32>(cutout.w) * stamp.scale;
        let turn = vec2(cos(stamp.angle), sin(stamp.angle));
        offset = vec2(upright.x * turn.x - upright.y * turn.y, upright.x * turn.y + upright.y * turn.x);
        uv = (halves(cutout.x) + pixel) / frame.atlas_size;
    }
    let is_unlit = (stamp.picture & UNLIT) != 0u;
    let lamplight = f32(stamp.picture >> LAMPLIGHT_SHIFT) / 255.0;
    let light = select(mix(frame.light.rgb, LAMPLIGHT, lamplight), vec3(1.0), is_unlit);
    let haze = select(frame.light.w * (1.0 - lamplight), 0.0, is_unlit);
    let tint = vec4(pow(stamp.tint.rgb * light, vec3(2.2)), 1.0) * stamp.tint.a;
    let position = (stamp.at + offset) * frame.to_clip.xy + frame.to_clip.zw;
    return Corner(vec4(position, 0.0, 1.0), uv, tint, picture, stamp.angle, haze);
}

// Night adds blue, because only taking colours away turns green to mud.
fn hazy(colour: vec4<f32>, haze: f32) -> vec4<f32> {
    return vec4(colour.rgb + NIGHT_HAZE * haze * colour.a, colour.a);
}

@fragment
fn fragment(corner: Corner) -> @location(0) vec4<f32> {
    let across = dpdx(corner.uv);
    let down = dpdy(corner.uv);
    if corner.picture < BOX {
        // Half a mip level sharper than the default, which blurs the outlines.
        return hazy(textureSampleGrad(atlas, atlas_sampler, corner.uv, across * 0.7, down * 0.7) * corner.tint, corner.haze);
    }
    let radius = length(corner.uv);
    let pixel = max(length(across), length(down));
    let inside = saturate((1.0 - radius) / pixel);
    var cover = 1.0;
    switch corner.picture {
        case DISC: { cover = inside; }
        case RING: { cover = inside * saturate((radius - 1.0 + corner.thickness) / pixel + 1.0); }
        case GLOW: { cover = 1.0 - smoothstep(0.0, 1.0, radius); }
        case HALO: { cover = inside * (0.25 + 0.75 * radius * radius); }
        default: {}
    }
    return hazy(corner.tint * cover, corner.haze);
}
