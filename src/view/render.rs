//! Puts a `Picture` on the GPU: four draws in one pass.
//!
//! The camera's texture is a plain 8-bit one. That blends with gamma, as vector art is meant to,
//! and spares a software renderer two colour conversions for every pixel of every layer.

use bevy::core_pipeline::{Core2d, Core2dSystems};
use bevy::ecs::schedule::ScheduleCleanupPolicy;
use bevy::prelude::*;
use bevy::render::render_resource::*;
use bevy::render::renderer::{RenderContext, RenderDevice, RenderQueue, ViewQuery};
use bevy::render::view::ViewTarget;
use bevy::render::{MainWorld, RenderApp};

use super::Picture;
use super::canvas::Vertex;
use crate::particles::Sprite;

pub(super) fn plugin(app: &mut App) {
    if let Some(render_app) = app.get_sub_app_mut(RenderApp) {
        render_app.init_resource::<Picture>().add_systems(ExtractSchedule, take_picture);
        render_app.add_systems(Core2d, draw_picture.in_set(Core2dSystems::Prepass));
        // With nothing to draw, Bevy's own pass would still clear a depth buffer.
        let _ = render_app.remove_systems_in_set(
            Core2d,
            Core2dSystems::MainPass,
            ScheduleCleanupPolicy::RemoveSystemsOnly,
        );
    }
}

/// Swapped, not copied: the next picture is built from nothing in the old one's memory.
fn take_picture(mut main_world: ResMut<MainWorld>, mut picture: ResMut<Picture>) {
    std::mem::swap(&mut *main_world.resource_mut::<Picture>(), &mut picture);
}

struct Pipeline {
    pipeline: RenderPipeline,
    view: BindGroup,
}

struct Gpu {
    ground: Pipeline,
    shapes: Pipeline,
    particles: Pipeline,
    view: Buffer,
    /// Vertices and indices for the ground, what is under the particles and what is over; then the particles.
    buffers: [Option<Buffer>; 7],
}

impl Gpu {
    /// Pipelines are made here and now, so that even the first frame is whole.
    fn new(device: &RenderDevice, format: TextureFormat) -> Self {
        let source = ShaderSource::Wgsl(include_str!("../../assets/world.wgsl").into());
        let module = &device
            .create_and_validate_shader_module(ShaderModuleDescriptor { label: Some("world"), source });
        let usage = BufferUsages::UNIFORM | BufferUsages::COPY_DST;
        let view = device.create_buffer(&BufferDescriptor {
            label: None,
            size: 48,
            usage,
            mapped_at_creation: false,
        });
        let pipeline =
            |name: &str, blend: Option<BlendState>, step_mode: VertexStepMode, formats: &[VertexFormat]| {
                let layout =
                    bevy::mesh::VertexBufferLayout::from_vertex_formats(step_mode, formats.iter().copied());
                let buffers = &[RawVertexBufferLayout {
                    array_stride: layout.array_stride,
                    step_mode,
                    attributes: &layout.attributes,
                }];
                let topology = if step_mode == VertexStepMode::Instance {
                    PrimitiveTopology::TriangleStrip
                } else {
                    PrimitiveTopology::TriangleList
                };
                let targets = &[Some(ColorTargetState { format, blend, write_mask: ColorWrites::ALL })];
                let (vertex, fragment) = (format!("{name}_vertex"), format!("{name}_fragment"));
                let pipeline = device.create_render_pipeline(&RawRenderPipelineDescriptor {
                    label: Some(name),
                    layout: None,
                    vertex: RawVertexState {
                        module,
                        entry_point: Some(&vertex),
                        compilation_options: default(),
                        buffers,
                    },
                    fragment: Some(RawFragmentState {
                        module,
                        entry_point: Some(&fragment),
                        compilation_options: default(),
                        targets,
                    }),
                    primitive: PrimitiveState { topology, ..default() },
                    depth_stencil: None,
                    multisample: default(),
                    multiview_mask: None,
                    cache: None,
                });
                let layout = BindGroupLayout::from(pipeline.get_bind_group_layout(0));
                Pipeline {
                    view: device.create_bind_group(
                        None,
                        &layout,
                        &BindGroupEntries::single(view.as_entire_binding()),
                    ),
                    pipeline,
                }
            };
        use VertexFormat::{Float32x2, Float32x3, Uint16x2, Unorm8x4};
        const _: () = assert!(size_of::<Vertex>() == 24 && size_of::<Sprite>() == 24);
        let (vertex, blend) =
            ([Float32x2, Float32x3, Unorm8x4], Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING));
        Self {
            ground: pipeline("ground", None, VertexStepMode::Vertex, &vertex),
            shapes: pipeline("shape", blend, VertexStepMode::Vertex, &vertex),
            particles: pipeline(
                "particle",
                blend,
                VertexStepMode::Instance,
                &[Float32x2, Float32x2, Unorm8x4, Uint16x2],
            ),
            view,
            buffers: default(),
        }
    }

    fn upload(&mut self, picture: &Picture, device: &RenderDevice, queue: &RenderQueue) {
        let (center, scale) = (picture.area.center(), Vec2::new(2.0, -2.0) / picture.area.size());
        let view = [
            [center.x, center.y, scale.x, scale.y],
            picture.contour.0.to_array(),
            [picture.units_a_pixel; 4],
        ];
        queue.write_buffer(&self.view, 0, bytemuck::cast_slice(&view));
        let canvases = [&picture.ground, &picture.under, &picture.over];
        let lists = canvases.into_iter().flat_map(|canvas| {
            [bytemuck::cast_slice(&canvas.vertices), bytemuck::cast_slice(&canvas.indices)]
        });
        for (buffer, bytes) in
            self.buffers.iter_mut().zip(lists.chain([bytemuck::cast_slice::<_, u8>(&picture.sprites)]))
        {
            buffer.take_if(|buffer| buffer.size() < bytes.len() as u64);
            let buffer = buffer.get_or_insert_with(|| {
                let (size, usage) = (
                    bytes.len().next_power_of_two().max(1 << 16) as u64,
                    BufferUsages::VERTEX | BufferUsages::INDEX | BufferUsages::COPY_DST,
                );
                device.create_buffer(&BufferDescriptor {
                    label: None,
                    size,
                    usage,
                    mapped_at_creation: false,
                })
            });
            queue.write_buffer(buffer, 0, bytes);
        }
    }
}

fn draw_picture(
    target: ViewQuery<&ViewTarget>,
    picture: Res<Picture>,
    queue: Res<RenderQueue>,
    mut gpu: Local<Option<Gpu>>,
    mut context: RenderContext,
) {
    let (target, device) = (target.into_inner(), context.render_device().clone());
    let gpu = gpu.get_or_insert_with(|| Gpu::new(&device, target.main_texture_format()));
    gpu.upload(&picture, &device, &queue);
    let [
        Some(ground),
        Some(ground_order),
        Some(under),
        Some(under_order),
        Some(over),
        Some(over_order),
        Some(sprites),
    ] = &gpu.buffers
    else {
        return;
    };

    // Not cleared, since the ground covers it all.
    let ops = Operations { load: LoadOp::Load, store: StoreOp::Store };
    let attachment = RenderPassColorAttachment {
        view: target.main_texture_view(),
        depth_slice: None,
        resolve_target: None,
        ops,
    };
    let mut pass = context.begin_tracked_render_pass(RenderPassDescriptor {
        label: Some("world"),
        color_attachments: &[Some(attachment)],
        ..default()
    });
    let layers = [
        (&gpu.ground, ground, Some(ground_order), picture.ground.indices.len()),
        (&gpu.shapes, under, Some(under_order), picture.under.indices.len()),
        (&gpu.particles, sprites, None, picture.sprites.len()),
        (&gpu.shapes, over, Some(over_order), picture.over.indices.len()),
    ];
    for (Pipeline { pipeline, view }, vertices, order, count) in
        layers.into_iter().filter(|layer| layer.3 > 0)
    {
        pass.set_render_pipeline(pipeline);
        pass.set_bind_group(0, view, &[]);
        pass.set_vertex_buffer(0, vertices.slice(..));
        if let Some(order) = order {
            pass.set_index_buffer(order.slice(..), IndexFormat::Uint32);
            pass.draw_indexed(0..count as u32, 0, 0..1);
        } else {
            pass.draw(0..4, 0..count as u32);
        }
    }
}
