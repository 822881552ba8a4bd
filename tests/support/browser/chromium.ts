import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

const QUIET = [
  "--enable-precise-memory-info",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];
const SOFTWARE_WEBGPU = [
  "--enable-unsafe-webgpu",
  "--enable-features=Vulkan",
  "--use-angle=swiftshader",
  "--use-vulkan=swiftshader",
  "--use-webgpu-adapter=swiftshader",
];
const HARDWARE_WEBGPU = [
  "--enable-unsafe-webgpu",
  "--enable-features=Vulkan",
  "--use-angle=vulkan",
  "--ignore-gpu-blocklist",
];

function findChromium(): string {
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const onPath = Deno.env.get("PATH")!.split(delimiter).flatMap((folder) =>
    names.map((name) => join(folder, name))
  );
  const exists = (path: string) => {
    try {
      return Deno.statSync(path).isFile;
    } catch {
      return false;
    }
  };
  const found = Deno.env.get("CHROMIUM") ?? onPath.find(exists);
  if (!found) throw new Error("Chromium is not on PATH: install it, or set CHROMIUM to its path");
  return found;
}

export function launchChromium(gpu: "software" | "hardware" | "none" = "software") {
  const flags =
    { software: SOFTWARE_WEBGPU, hardware: HARDWARE_WEBGPU, none: ["--disable-gpu"] }[gpu];
  return chromium.launch({ executablePath: findChromium(), args: [...QUIET, ...flags] });
}
