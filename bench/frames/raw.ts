// Near the limit: no engine, just one loop that moves each quad and packs it in 16 bytes.
import { addCanvas, type Contender, type Scene, script, SIDE, wrap } from "./scene.ts";

const WGSL = `
struct Corner { @builtin(position) position: vec4f, @location(0) color: vec4f }

@vertex
fn vertex(@builtin(vertex_index) index: u32, @location(0) quad: vec4u) -> Corner {
  let corner = (vec2u(0x32u, 0x2cu) >> vec2u(index)) & vec2u(1);
  let place = vec2f(quad.xy + corner * quad.z) / ${SIDE}.0 * 2.0 - 1.0;
  return Corner(vec4f(place.x, -place.y, 0, 1), unpack4x8unorm(quad.w));
}

@fragment
fn fragment(corner: Corner) -> @location(0) vec4f { return corner.color; }`;

function pack([x, y, speedX, speedY]: readonly Int32Array[], quads: Int32Array): void {
  for (let i = 0, at = 0; i < x.length; i++, at += 4) {
    quads[at] = x[i] = wrap(x[i] + speedX[i]);
    quads[at + 1] = y[i] = wrap(y[i] + speedY[i]);
    quads[at + 2] = 1;
    quads[at + 3] = -1;
  }
}

export async function raw(scene: Scene): Promise<Contender> {
  const canvas = addCanvas(), context = canvas.getContext("webgpu") as GPUCanvasContext;
  const device = await (await navigator.gpu.requestAdapter())!.requestDevice();
  const format = navigator.gpu.getPreferredCanvasFormat();
  context.configure({ device, format });
  const module = device.createShaderModule({ code: WGSL });
  const attributes = [{ shaderLocation: 0, offset: 0, format: "uint32x4" } as const];
  const pipeline = device.createRenderPipeline({
    layout: "auto",
    vertex: { module, buffers: [{ arrayStride: 16, stepMode: "instance", attributes }] },
    fragment: { module, targets: [{ format }] },
  });
  const { first: movers } = script(scene), quads = new Int32Array(movers.length * 4);
  const columns = (["x", "y", "speedX", "speedY"] as const)
    .map((name) => Int32Array.from(movers, (mover) => mover[name]));
  const usage = GPUBufferUsage.VERTEX | GPUBufferUsage.COPY_DST;
  const buffer = device.createBuffer({ size: quads.byteLength, usage });
  return {
    canvas,
    frame(): void {
      pack(columns, quads);
      device.queue.writeBuffer(buffer, 0, quads);
      const commands = device.createCommandEncoder();
      const view = context.getCurrentTexture().createView();
      const pass = commands.beginRenderPass({
        colorAttachments: [{ view, loadOp: "clear", storeOp: "store" }],
      });
      pass.setPipeline(pipeline);
      pass.setVertexBuffer(0, buffer);
      pass.draw(6, movers.length);
      pass.end();
      device.queue.submit([commands.finish()]);
    },
  };
}
