// Runs in a page that carries files: it knows their addresses, and shows how much has loaded.
import { CARRIED, type CarriedFiles, fileBeside, PATH_MARK } from "../../core/files.ts";

/** A file's address in the site, and its size if it is apart from the script. */
type Stored = readonly [address: string, size?: number];

const sizes = new Map<string, number>();
let bar: HTMLProgressElement | undefined, waiting = 0, wanted = 0, loaded = 0;

function showProgress(): void {
  if (waiting === 0) {
    wanted = loaded = 0;
    return bar?.remove();
  }
  bar ??= Object.assign(document.createElement("progress"), { ariaLabel: "Loading" });
  // Once the game shows, a file that comes late must not cover it.
  bar.style.cssText = "position:fixed;z-index:9;accent-color:#ffd45e;pointer-events:none;" +
    (document.querySelector("canvas[data-renderer]")
      ? "left:0;top:0;width:100%;height:6px"
      : "left:20%;top:50%;width:60%;height:16px");
  bar.value = loaded / wanted;
  if (!bar.isConnected) document.body.append(bar);
}

async function fetchShowing(url: URL): Promise<Response> {
  if (url.protocol === "about:") throw new Error("the build has no such file");
  const size = sizes.get(url.href.split("#")[0]);
  if (!size) return fetch(url);
  waiting++;
  wanted += size;
  showProgress();
  try {
    const answer = await fetch(url);
    if (!answer.ok) return answer;
    const counter = new TransformStream<Uint8Array, Uint8Array>({
      transform(chunk, output): void {
        loaded += chunk.length;
        showProgress();
        output.enqueue(chunk);
      },
    });
    return new Response(await new Response(answer.body!.pipeThrough(counter)).blob());
  } finally {
    waiting--;
    showProgress();
  }
}

const files: CarriedFiles = Reflect.get(globalThis, CARRIED) ??
  { addresses: {}, fetch: fetchShowing };
Reflect.set(globalThis, CARRIED, files);

/** Notes where files are now, by their former paths. Returns the address of the first. */
export function carry(stored: readonly (readonly [string, Stored])[]): string {
  for (const [path, [address, size]] of stored) {
    files.addresses[path] = address;
    if (size) sizes.set(address, size);
  }
  const [[path, [address]]] = stored;
  return address + PATH_MARK + path.split("/").map(encodeURIComponent).join("/");
}

/** The address of whichever carried file a template has named. `module` is where the code was. */
export function pick(module: string, written: string, ..._carried: string[]): string {
  return fileBeside(new URL(`about:module${PATH_MARK}${module}`), decodeURIComponent(written)).href;
}
