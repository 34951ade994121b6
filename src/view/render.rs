//! Handing the canvas to the GPU: a list of stamps and a list of specks, as instances, which WebGL2 can do too.

use bevy::{
    asset::uuid_handle,
    core_pipeline::{Core2d, Core2dSystems},
    mesh::VertexBufferLayout,
    prelude::*,
    render::{
        MainWorld, Render, RenderApp, RenderSystems,
        render_asset::RenderAssets,
        render_resource::{binding_types::*, *},
        renderer::{RenderContext, RenderDevice, RenderQueue, ViewQuery},
        texture::GpuImage,
        view::ViewTarget,
    },
    shader::ShaderCacheError,
};

use super::{
    Canvas, Shape, Stamp,
    specks::{Speck, Specks},
};
use crate::{
    art::{self, Atlas},
    asset_text::asset_text,
};

const SHADER: Handle<Shader> = uuid_handle!("5b1c0e0a-62a7-4c5e-9a43-7d0f3b8e21c4");
/// Buffers grow by this many instances at a time.
const GROWTH: usize = 16_384;

pub(super) fn plugin(app: &mut App) {
    let shader = Shader::from_wgsl(asset_text!("shaders/canvas.wgsl"), "canvas.wgsl");
    app.world_mut()
        .resource_mut::<Assets<Shader>>()
        .insert(&SHADER, shader)
        .expect("a fixed handle is always valid");

    app.sub_app_mut(RenderApp)
        .init_resource::<Painting>()
        .add_systems(ExtractSchedule, take_canvas)
        .add_systems(Render, upload.in_set(RenderSystems::PrepareBindGroups))
        .add_systems(Core2d, draw.in_set(Core2dSystems::MainPass));
}

/// The render world's copy of the canvas.
#[derive(Resource)]
struct Painting {
    stamps: RawBufferVec<Stamp>,
    specks: Specks,
    /// Only its buffer is used: the sheets are copied straight into that.
    all_specks: RawBufferVec<Speck>,
    /// The shader's `Frame`, up to its cutouts.
    frame: [Vec4; 3],
    pipeline: Option<Pipeline>,
}

struct Pipeline {
    format: TextureFormat,
    layout: BindGroupLayoutDescriptor,
    for_stamps: CachedRenderPipelineId,
    /// Most players never see a speck, so they do not wait for it to compile.
    for_specks: Option<CachedRenderPipelineId>,
    frame: Buffer,
    bindings: BindGroup,
}

impl Default for Painting {
    fn default() -> Self {
        Self {
            stamps: RawBufferVec::new(BufferUsages::VERTEX),
            specks: default(),
            all_specks: RawBufferVec::new(BufferUsages::VERTEX),
            frame: default(),
            pipeline: None,
        }
    }
}

fn take_canvas(mut main_world: ResMut<MainWorld>, mut painting: ResMut<Painting>) {
    let mut canvas = main_world.resource_mut::<Canvas>();
    // The two worlds trade lists, so a million specks are never copied between them.
    std::mem::swap(&mut canvas.stamps, painting.stamps.values_mut());
    std::mem::swap(&mut canvas.specks, &mut painting.specks);
    let (light, scale) = (canvas.light, Vec2::new(2.0, -2.0) / canvas.visible.size());
    let offset = -canvas.visible.center() * scale;
    let sizes = UVec2::from(art::ATLAS_SIZE).as_vec2().extend(painting.specks.size).extend(0.0);
    painting.frame = [Vec4::new(scale.x, scale.y, offset.x, offset.y), light.extend(canvas.night), sizes];

    let grass = canvas.ground;
    main_world.resource_mut::<ClearColor>().0 = Color::srgb_from_array(grass.into());
}

fn upload(
    target: Single<&ViewTarget>,
    painting: ResMut<Painting>,
    (atlas, images): (Res<Atlas>, Res<RenderAssets<GpuImage>>),
    (device, queue, cache): (Res<RenderDevice>, Res<RenderQueue>, Res<PipelineCache>),
) {
    let painting = painting.into_inner();
    let Some(atlas) = images.get(&atlas.0) else { return };
    let pipeline = painting
        .pipeline
        .get_or_insert_with(|| Pipeline::new(target.main_texture_format(), atlas, &device, &cache));
    queue.write_buffer(&pipeline.frame, 0, bytemuck::bytes_of(&painting.frame));
    painting.stamps.reserve(painting.stamps.len().next_multiple_of(GROWTH), &device);
    painting.stamps.write_buffer(&device, &queue);

    painting.all_specks.reserve(painting.specks.count().next_multiple_of(GROWTH), &device);
    let Some(buffer) = painting.all_specks.buffer() else { return };
    pipeline.for_specks.get_or_insert_with(|| {
        let fields = [VertexFormat::Float32x2, VertexFormat::Uint32];
        cache.queue_render_pipeline(describe("specks", &fields, pipeline.format, &pipeline.layout))
    });
    let mut written = 0;
    for sheet in &painting.specks.sheets {
        queue.write_buffer(buffer, written, bytemuck::cast_slice(sheet));
        written += size_of_val(sheet.as_slice()) as u64;
    }
}

fn draw(
    view: ViewQuery<&ViewTarget>,
    painting: Res<Painting>,
    cache: Res<PipelineCache>,
    mut context: RenderContext,
) {
    let Some(pipeline) = &painting.pipeline else { return };
    let (depth, specks) = (painting.specks.depth as u32, painting.specks.count() as u32);
    let layers = [
        (Some(pipeline.for_stamps), painting.stamps.buffer(), 0..depth),
        (pipeline.for_specks, painting.all_specks.buffer(), 0..specks),
        (Some(pipeline.for_stamps), painting.stamps.buffer(), depth..painting.stamps.len() as u32),
    ];

    let mut pass = context.begin_tracked_render_pass(RenderPassDescriptor {
        label: Some("canvas"),
        color_attachments: &[Some(view.into_inner().get_color_attachment())],
        ..default()
    });
    for (id, buffer, instances) in layers.into_iter().filter(|(.., instances)| !instances.is_empty()) {
        let Some((compiled, buffer)) = id.and_then(|id| compiled(id, &cache)).zip(buffer) else { continue };
        pass.set_render_pipeline(compiled);
        pass.set_bind_group(0, &pipeline.bindings, &[]);
        pass.set_vertex_buffer(0, buffer.slice(..));
        pass.draw(0..4, instances);
    }
}

fn compiled(id: CachedRenderPipelineId, cache: &PipelineCache) -> Option<&RenderPipeline> {
    if let CachedPipelineState::Err(
        error @ (ShaderCacheError::ProcessShaderError(_) | ShaderCacheError::CreateShaderModule(_)),
    ) = cache.get_render_pipeline_state(id)
    {
        panic!("canvas.wgsl does not compile: {error}");
    }
    cache.get_render_pipeline(id)
}

impl Pipeline {
    fn new(format: TextureFormat, atlas: &GpuImage, device: &RenderDevice, cache: &PipelineCache) -> Self {
        let entries = (
            uniform_buffer_sized(false, None),
            texture_2d(TextureSampleType::Float { filterable: true }),
            sampler(SamplerBindingType::Filtering),
        );
        let layout = BindGroupLayoutDescriptor::new(
            "canvas",
            &BindGroupLayoutEntries::sequential(ShaderStages::VERTEX_FRAGMENT, entries),
        );
        let frame = device.create_buffer_with_data(&BufferInitDescriptor {
            label: Some("canvas frame"),
            contents: bytemuck::cast_slice(&frame_with_cutouts()),
            usage: BufferUsages::UNIFORM | BufferUsages::COPY_DST,
        });
        let bound =
            BindGroupEntries::sequential((frame.as_entire_binding(), &atlas.texture_view, &atlas.sampler));
        let bindings = device.create_bind_group("canvas", &cache.get_bind_group_layout(&layout), &bound);

        use VertexFormat::*;
        let fields = [Float32x2, Float32x2, Float32, Unorm8x4, Uint32];
        let for_stamps = cache.queue_render_pipeline(describe("stamps", &fields, format, &layout));
        Self { format, layout, for_stamps, for_specks: None, frame, bindings }
    }
}

/// The pipeline for one of the shader's vertex functions, whose instances have these `fields`.
fn describe(
    function: &'static str,
    fields: &[VertexFormat],
    format: TextureFormat,
    layout: &BindGroupLayoutDescriptor,
) -> RenderPipelineDescriptor {
    let instance = VertexBufferLayout::from_vertex_formats(VertexStepMode::Instance, fields.iter().copied());
    let target = ColorTargetState {
        format,
        blend: Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING),
        write_mask: ColorWrites::ALL,
    };
    RenderPipelineDescriptor {
        label: Some(function.into()),
        layout: vec![layout.clone()],
        vertex: VertexState {
            shader: SHADER,
            entry_point: Some(function.into()),
            buffers: vec![instance],
            ..default()
        },
        fragment: Some(FragmentState { shader: SHADER, targets: vec![Some(target)], ..default() }),
        primitive: PrimitiveState { topology: PrimitiveTopology::TriangleStrip, ..default() },
        ..default()
    }
}

/// The shader's `Frame`, with room left at the front for what changes. It just fits WebGL2's 16 KB.
fn frame_with_cutouts() -> Vec<[u32; 4]> {
    let pack = |[low, high]: [u32; 2]| low | high << 16;
    let cutouts = art::CUTOUTS.iter().map(|cutout| {
        let anchor = cutout.anchor.map(|pixels| (pixels * 16.0 + 32768.0) as u32);
        [pack(cutout.corner), pack(cutout.size), pack(anchor), cutout.density.to_bits()]
    });
    [[0; 4]; 3]
        .into_iter()
        .chain(cutouts)
        .chain(std::iter::repeat([0; 4]))
        .take(3 + Shape::Box as usize)
        .collect()
}
