// Takes the place of Bevy's copy to the window, whose powers are slow in software.

@group(0) @binding(0) var picture: texture_2d<f32>;
@group(0) @binding(1) var nearest: sampler;

@fragment
fn fs_main(@location(0) at: vec2<f32>) -> @location(0) vec4<f32> {
    let color = textureSample(picture, nearest, at).rgb;
    // The window takes linear light: sRGB's own straight part, then a curve within 1 in 255 of the rest.
    let curve = 0.0007 + color * (0.0263 + color * (0.626 + color * 0.347));
    return vec4(min(max(curve, color / 12.92), color), 1.0);
}
