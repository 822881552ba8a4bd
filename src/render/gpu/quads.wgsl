// Quads live in integer textures, by id, because compatibility mode has no storage buffers in the
// vertex stage. quad_table.ts lays out the style words.
struct View {
  origin: vec2i,
  span: vec2i,
  offset: vec2f,
  canvas: vec2f,
  scale: f32,
  lag: f32,
}

@group(0) @binding(0) var<uniform> view: View;
@group(0) @binding(1) var atlas: texture_2d_array<f32>;
@group(0) @binding(2) var shapes: texture_2d<i32>;
@group(0) @binding(3) var paints: texture_2d<i32>;
@group(0) @binding(4) var frames: texture_2d<i32>;
@group(0) @binding(5) var nowX: texture_2d<i32>;
@group(0) @binding(6) var nowY: texture_2d<i32>;
@group(0) @binding(7) var beforeX: texture_2d<i32>;
@group(0) @binding(8) var beforeY: texture_2d<i32>;

const UNITS = 7200;
const PAGE = 512u;

struct Corner {
  @builtin(position) position: vec4f,
  @location(0) texel: vec2f,
  @location(1) @interpolate(flat, either) frame: vec4f,
  @location(2) @interpolate(flat, either) color: vec4f,
  @location(3) @interpolate(flat, either) flash: vec4f,
  @location(4) @interpolate(flat, either) flags: i32,
}

fn floorTo(value: vec2i, step: vec2i) -> vec2i {
  // Remainders of negative numbers differ between drivers, so take those of positive ones.
  return select(value - value % step, value - step + 1 + (-value - 1) % step, value < vec2i(0));
}

fn toPixels(units: vec2i) -> vec2f {
  return floor(vec2f(units - view.origin) * view.scale + 0.5) + view.offset;
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, @location(0) instance: u32) -> Corner {
  let id = instance & 0x3fffffffu;
  let at = vec2u(id % PAGE, id / PAGE);
  let shape = textureLoad(shapes, at, 0);
  let paint = textureLoad(paints, at, 0);
  let frameAt = textureLoad(frames, at, 0).x;
  let now = vec2i(textureLoad(nowX, at, 0).x, textureLoad(nowY, at, 0).x);
  let before = vec2i(textureLoad(beforeX, at, 0).x, textureLoad(beforeY, at, 0).x);
  let size = shape.xy;
  let flags = paint.z;
  let loops = view.span > vec2i(0);
  let span = max(view.span, vec2i(1));

  var moved = now - before;
  moved -= select(vec2i(0), floorTo(moved + span / 2, span), loops);
  let interpolated = now - vec2i(floor(vec2f(moved) * view.lag + 0.5));
  var place = select(interpolated, floorTo(now, vec2i(UNITS)), (flags & 0x40000) != 0) + shape.zw;

  // An instance's top two bits ask for a second copy on each axis, one lap toward the far side.
  // So do the bits of a vertex's number above its corner, when every quad is drawn with its copies.
  let middle = place + size / 2;
  let lap = select(vec2i(0), floorTo(middle, span), loops);
  let second = (vec2u((instance >> 30u) | (index >> 2u)) & vec2u(1u, 2u)) != vec2u(0);
  place += select(vec2i(0), select(-span, span, middle - lap < span / 2), second) - lap;
  let reach = vec2i(select(0, (size.x + size.y) / 2, (flags & 0xffff) != 0));
  let unseen = any(second & (!loops | (place - reach >= span) | (place + size + reach <= vec2i(0))));

  // Both edges are rounded by themselves, so neighbours share theirs and leave no seam.
  let low = toPixels(place);
  let high = toPixels(place + size);
  let corner = vec2f(vec2u(index & 1u, (index >> 1u) & 1u));
  let angle = f32(flags & 0x3fff) * (6.283185307 / 65536.0);
  var turn = select(vec2f(cos(angle), sin(angle)), vec2f(1, 0), angle == 0.0);
  turn = select(turn, vec2f(-turn.y, turn.x), (flags & 0x4000) != 0);
  turn = select(turn, -turn, (flags & 0x8000) != 0);
  let arm = (corner - 0.5) * (high - low);
  let pixel = (low + high) / 2.0 + arm.x * turn + arm.y * vec2f(-turn.y, turn.x);

  let frame = vec4f(vec4i(frameAt & 0xfff, frameAt >> 16, paint.x & 0xffff, paint.x >> 16));
  let flipped = select(corner, 1.0 - corner, (vec2i(flags) & vec2i(0x10000, 0x20000)) != vec2i(0));
  let position = (pixel / view.canvas * 2.0 - 1.0) * vec2f(1, -1);
  return Corner(
    select(vec4f(position, 0, 1), vec4f(0, 0, 0, 1), unseen),
    flipped * frame.zw,
    frame,
    unpack4x8unorm(bitcast<u32>(paint.y)).zyxw,
    unpack4x8unorm(bitcast<u32>(paint.w)).zyxw,
    flags | ((frameAt & 0x8000) << 5),
  );
}

@fragment
fn fragment(corner: Corner) -> @location(0) vec4f {
  let blurs = (corner.flags & 0x100000) != 0;
  let at = select(floor(corner.texel + 0.001), corner.texel - 0.5, blurs);
  let rows = f32(textureDimensions(atlas).y);
  var color = vec4f(0);
  // One texel or four. A software GPU would run both sides of a branch, but it leaves a loop early.
  var tap = select(0, 3, blurs);
  loop {
    let near = floor(at) + vec2f(vec2i(tap & 1, tap >> 1));
    let share = 1 - abs(at - near);
    // Loading a clamped texel, not sampling, keeps atlas neighbours out.
    let texel = corner.frame.xy + clamp(near, vec2f(0), corner.frame.zw - 1);
    let band = floor((texel.y + 0.5) / rows);
    let found = textureLoad(atlas, vec2i(texel - vec2f(0, band * rows)), i32(band), 0);
    // Premultiplied, so that the colour of a clear texel leaves no fringe.
    color += vec4f(found.rgb, 1) * (found.a * share.x * share.y);
    continuing {
      tap--;
      break if tap < 0;
    }
  }
  // Light that is added covers nothing.
  let cover = select(color.a, 0, (corner.flags & 0x80000) != 0);
  let rgb = mix(color.rgb * corner.color.rgb, corner.flash.rgb * color.a, corner.flash.a);
  return vec4f(rgb, cover) * corner.color.a;
}
