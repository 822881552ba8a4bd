// What the arcade's games may not use: every look, tile layers, fonts and recordings.
import { decodeFile } from "../../src/host/sound/recordings.ts";
import { canvasFaults, onGpu } from "../render/looks_page.ts";
import { faultsOf, looks } from "../render/looks.ts";
import { draw } from "../render/text/text_page.ts";
import { compare } from "../render/tiles_page.ts";

async function gpuFaults() {
  const device = await (await navigator.gpu.requestAdapter())!.requestDevice();
  const found: Record<string, string[]> = {};
  for (const name in looks) found[name] = await faultsOf(name, onGpu(device));
  device.destroy();
  return found;
}

/** How long a WAV file of 4,000 silent samples at 8 kHz is found to last. */
async function soundSeconds() {
  const size = (count: number) => Uint32Array.of(count), data = new Int16Array(4000);
  const format = Uint32Array.of(16, 0x10001, 8000, 16000, 0x100002);
  const file = new Blob(["RIFF", size(8036), "WAVEfmt ", format, "data", size(8000), data]);
  return (await decodeFile(new URL(URL.createObjectURL(file)))).duration;
}

Object.assign(globalThis, { features: { canvasFaults, gpuFaults, draw, compare, soundSeconds } });
