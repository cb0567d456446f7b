//! Lays the interface over the picture, and puts both in the window, with no colour conversion
//! but the last. bevy_egui's and Bevy's own shaders would take a third of a frame in software.

use bevy::asset::AssetEventSystems;
use bevy::core_pipeline::blit::{BlitPipeline, init_blit_pipeline};
use bevy::prelude::*;
use bevy::render::render_resource::{PipelineCache, SpecializedRenderPipelines, TextureFormat};
use bevy::render::{Render, RenderApp, RenderStartup, RenderSystems};
use bevy_egui::EguiPostUpdateSet;
use bevy_egui::render::systems::{EguiPipelines, queue_pipelines_system};
use bevy_egui::render::{EGUI_SHADER_HANDLE, EguiPipeline, EguiPipelineKey};

pub(super) fn plugin(app: &mut App) {
    // Or a glyph that is new to the font's image would be blank for a frame.
    app.configure_sets(PostUpdate, AssetEventSystems.after(EguiPostUpdateSet::PostProcessOutput));
    let mut shaders = app.world_mut().resource_mut::<Assets<Shader>>();
    let interface = Shader::from_wgsl(include_str!("../../assets/interface.wgsl"), "interface.wgsl");
    shaders.insert(&EGUI_SHADER_HANDLE, interface).expect("a handle made from a UUID is never stale");
    let present = shaders.add(Shader::from_wgsl(include_str!("../../assets/present.wgsl"), "present.wgsl"));
    if let Some(render_app) = app.get_sub_app_mut(RenderApp) {
        let use_present = move |mut blit: ResMut<BlitPipeline>| blit.fragment_shader = present.clone();
        render_app.add_systems(RenderStartup, use_present.after(init_blit_pipeline));
        render_app.add_systems(
            Render,
            suit_egui_to_camera.in_set(RenderSystems::Queue).after(queue_pipelines_system),
        );
    }
}

/// bevy_egui takes the camera's texture to be an sRGB one, whatever its `CompositingSpace`.
fn suit_egui_to_camera(
    (cache, pipeline): (Res<PipelineCache>, Res<EguiPipeline>),
    mut specialized: ResMut<SpecializedRenderPipelines<EguiPipeline>>,
    mut by_camera: ResMut<EguiPipelines>,
) {
    let key = EguiPipelineKey { target_format: TextureFormat::Rgba8Unorm };
    by_camera.0.values_mut().for_each(|id| *id = specialized.specialize(&cache, &pipeline, key));
}
