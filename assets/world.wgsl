// Draws the arena. Colours are premultiplied and blended as they are stored, with gamma, so an
// opacity of 0 adds light. Every fragment shader is a few operations: software rendering pays
// for each one in every pixel, and for both sides of every branch.

struct View {
    center: vec2<f32>,
    // From units to clip space, with y flipped.
    scale: vec2<f32>,
    // The colour and opacity of contour lines.
    contour: vec4<f32>,
    units_a_pixel: vec4<f32>,
}

@group(0) @binding(0) var<uniform> view: View;

fn to_clip(position: vec2<f32>) -> vec4<f32> {
    return vec4((position - view.center) * view.scale, 0.0, 1.0);
}

struct Shaped {
    @builtin(position) position: vec4<f32>,
    @location(0) @interpolate(linear) color: vec4<f32>,
    // xy is the way to the shape's edge, which is at length 1; z is how sharp that edge is.
    @location(1) @interpolate(linear) edge: vec3<f32>,
}

@vertex
fn shape_vertex(@location(0) position: vec2<f32>, @location(1) edge: vec3<f32>, @location(2) color: vec4<f32>) -> Shaped {
    return Shaped(to_clip(position), color, edge);
}

// One distance field serves for flat triangles, smooth lines, discs and glows.
@fragment
fn shape_fragment(in: Shaped) -> @location(0) vec4<f32> {
    let cover = saturate((1.0 - length(in.edge.xy)) * in.edge.z);
    return in.color * (cover * cover);
}

struct Ground {
    @builtin(position) position: vec4<f32>,
    // The colour, and the height in contours.
    @location(0) @interpolate(linear) color: vec4<f32>,
    // Pixels between contours, and the lines' colour to add.
    @location(1) @interpolate(linear) lines: vec4<f32>,
}

// For the ground, `edge` holds the height and the units between contours.
@vertex
fn ground_vertex(@location(0) position: vec2<f32>, @location(1) edge: vec3<f32>, @location(2) color: vec4<f32>) -> Ground {
    let lines = (view.contour.rgb * view.contour.a + color.rgb * 0.3) * edge.z;
    return Ground(to_clip(position), vec4(color.rgb, edge.x), vec4(lines, edge.y / view.units_a_pixel.x));
}

@fragment
fn ground_fragment(in: Ground) -> @location(0) vec4<f32> {
    let step = fract(in.color.a);
    let line = saturate(1.1 - min(step, 1.0 - step) * in.lines.a);
    // Each terrace darkens toward its upper edge, as if the next stood over it.
    return vec4(in.color.rgb * (1.04 - 0.1 * step) + in.lines.rgb * line, 1.0);
}

struct Particle {
    @builtin(position) position: vec4<f32>,
    @location(0) @interpolate(flat) color: vec4<f32>,
    @location(1) @interpolate(linear) at: vec2<f32>,
    // How much of each measure of distance the shape uses: round, diamond, star and cross.
    @location(2) @interpolate(flat) measures: vec4<f32>,
    // The sharpness of the outer edge, then where the inner edge is and its sharpness.
    @location(3) @interpolate(flat) edges: vec3<f32>,
}

@vertex
fn particle_vertex(
    @builtin(vertex_index) index: u32,
    @location(0) position: vec2<f32>,
    @location(1) radius_and_rotation: vec2<f32>,
    @location(2) color: vec4<f32>,
    @location(3) form: vec2<u32>,
) -> Particle {
    let corner = vec2(f32(index & 1u), f32(index >> 1u)) * 2.0 - 1.0;
    // One thinner than a pixel is drawn a pixel wide and fainter, or it would flicker.
    let radius = max(radius_and_rotation.x, view.units_a_pixel.x * 1.2);
    let pixels = radius / view.units_a_pixel.x;
    let along = vec2(cos(radius_and_rotation.y), sin(radius_and_rotation.y));
    let offset = (along * corner.x * f32(form.y) / 16.0 + vec2(-along.y, along.x) * corner.y) * radius;

    // In the order of `ParticleShape`: Glow, Disc, Ring, Smoke, Shard, Star, Cross.
    let shape = form.x;
    let measures = vec4(f32(shape < 4u), f32(shape == 4u), f32(shape == 5u), f32(shape == 6u));
    var edges = vec3(max(pixels * 0.8, 1.6), -1.0, 1.0);
    if shape == 0u {
        edges.x = 1.1;
    } else if shape == 2u {
        let width = min(max(0.16, 3.0 / pixels), 0.6);
        edges = vec3(pixels * 0.7, 1.0 - width, 1.2 / width);
    } else if shape == 3u || shape == 5u {
        edges.x = 1.6;
    }
    return Particle(to_clip(position + offset), color * (radius_and_rotation.x / radius), corner, measures, edges);
}

@fragment
fn particle_fragment(in: Particle) -> @location(0) vec4<f32> {
    let at = abs(in.at);
    let near = min(at.x, at.y);
    let far = max(at.x, at.y);
    let distance = dot(in.measures, vec4(length(at), near + far, far + near * 3.5, max(far, near * 3.0)));
    let cover = saturate((1.0 - distance) * in.edges.x) * saturate((distance - in.edges.y) * in.edges.z);
    return in.color * (cover * cover);
}
