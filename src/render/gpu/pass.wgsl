// A pass's own text goes before this, so that the line numbers in its errors are its own.
struct PassInputs {
  // Each maps cells to pixels: the origin in xy, and the offset in zw.
  output: vec4f,
  source: vec4f,
  scale: f32,
  sourceScale: f32,
  values: array<vec4f, 8>,
}

@group(0) @binding(0) var<uniform> passInputs: PassInputs;
@group(0) @binding(1) var passSource: texture_2d<f32>;

fn params(index: i32) -> vec4f {
  return passInputs.values[index];
}

fn scene(at: vec2f) -> vec4f {
  let texel = floor((at - passInputs.source.xy) * passInputs.sourceScale + passInputs.source.zw);
  if (any(texel < vec2f(0)) || any(texel >= vec2f(textureDimensions(passSource)))) {
    return vec4f(0);
  }
  return textureLoad(passSource, vec2i(texel), 0);
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
  return vec4f(vec2f(vec2u(index & 1u, index >> 1u)) * 4.0 - 1.0, 0, 1);
}

@fragment
fn fragment(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
  return shade((pixel.xy - passInputs.output.zw) / passInputs.scale + passInputs.output.xy);
}
