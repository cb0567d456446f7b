// Takes the place of bevy_egui's shader, whose six powers in every pixel are slow in software.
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
    let color = in.color * textureLoad(glyphs, vec2<i32>(in.at * vec2<f32>(textureDimensions(glyphs))), 0).a;
    // From sRGB to linear light: sRGB's own straight part, then a curve within 1 in 255 of the rest.
    let curve = 0.0007 + color.rgb * (0.0263 + color.rgb * (0.6260 + color.rgb * 0.3470));
    return vec4(min(max(curve, color.rgb / 12.92), color.rgb), color.a);
}
