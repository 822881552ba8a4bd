// A replay in a link: deflated, then in base64url, after the # so that no server sees it.
import { fromBase64, toBase64 } from "../../core/base64.ts";
import { decompress } from "../../core/decompress.ts";
import { createWording, type Wording } from "../cabinet/wording.ts";

const MAX_UNPACKED_BYTES = 16 * 2 ** 20;

export async function linkTo(address: string, game: string, replay: string): Promise<string> {
  const packed = await new Response(
    new Blob([replay]).stream().pipeThrough(new CompressionStream("deflate")),
  ).arrayBuffer();
  const code = toBase64(new Uint8Array(packed));
  return `${address.split("#")[0]}#/${game}?replay=${
    code.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")
  }`;
}

/** The replay of this game in a link's hash, if there is one. The page's own link is used up. */
export async function replayInLink(
  game: string,
  hash: string,
  word: Wording = createWording(),
): Promise<string | undefined> {
  const prefix = `#/${game}?`;
  const code = hash.startsWith(prefix) &&
    new URLSearchParams(hash.slice(prefix.length)).get("replay");
  if (!code) return undefined;
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  let size = 0;
  try {
    const packed = fromBase64(code.replaceAll("-", "+").replaceAll("_", "/"));
    await decompress(packed, "deflate", (chunk) => {
      if ((size += chunk.length) > MAX_UNPACKED_BYTES) throw new RangeError("too long");
      chunks.push(chunk);
    });
  } catch {
    throw new Error(
      size > MAX_UNPACKED_BYTES
        ? word("linkTooLarge", { megabytes: MAX_UNPACKED_BYTES / 2 ** 20 })
        : word("linkDamaged"),
    );
  }
  if (globalThis.location?.hash === hash) leaveAddress(game, hash);
  return new Blob(chunks).text();
}

/** Takes a replay out of the page's address, so that a reload does not open it again. */
function leaveAddress(game: string, hash: string): void {
  const query = new URLSearchParams(hash.slice(hash.indexOf("?")));
  query.delete("replay");
  history.replaceState(history.state, "", `#/${game}${String(query) ? `?${query}` : ""}`);
}
