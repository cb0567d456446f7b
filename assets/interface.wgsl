// Takes the place of bevy_egui's shader, and leaves colours in sRGB, to be blended with gamma.
// It reads only one texel's opacity: the interface has no image but the font's, and egui puts
// glyphs on whole pixels.

struct Screen {
    scale: vec2<f32>,
    offset: vec2<f32>,
}

@group(0) @binding(0) var<uniform> screen: Screen;
@group(1) @binding(0) var glyphs: texture_2d<f32>;

struct Painted {
    @builtin(position) position: vec4<f32>,
    @location(0) @interpolate(linear) color: vec4<f32>,
    @location(1) @interpolate(linear) at: vec2<f32>,
}

@vertex
fn vs_main(@location(0) position: vec2<f32>, @location(1) at: vec2<f32>, @location(2) color: vec4<f32>) -> Painted {
    return Painted(vec4(position * screen.scale + screen.offset, 0.0, 1.0), color, at);
}

@fragment
fn fs_main(in: Painted) -> @location(0) vec4<f32> {
    return in.color * textureLoad(glyphs, vec2<i32>(in.at * vec2<f32>(textureDimensions(glyphs))), 0).a;
}
