// A replay in a link: deflated, then in base64url, after the # so that no server sees it.
import { createWording, type Wording } from "../cabinet/wording.ts";

const MAX_UNPACKED_BYTES = 16 * 2 ** 20;

export async function linkTo(address: string, game: string, replay: string): Promise<string> {
  const packed = await new Response(
    new Blob([replay]).stream().pipeThrough(new CompressionStream("deflate")),
  ).arrayBuffer();
  const code = btoa(
    Array.from(new Uint8Array(packed), (byte) => String.fromCharCode(byte)).join(""),
  );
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
    const packed = Uint8Array.from(
      atob(code.replaceAll("-", "+").replaceAll("_", "/")),
      (letter) => letter.charCodeAt(0),
    );
    const reader = new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate"))
      .getReader();
    for (
      let chunk;
      size <= MAX_UNPACKED_BYTES && (chunk = (await reader.read()).value);
      size += chunk.length
    ) chunks.push(chunk);
    await reader.cancel();
  } catch {
    throw new Error(word("linkDamaged"));
  }
  if (size > MAX_UNPACKED_BYTES) {
    throw new Error(word("linkTooLarge", { megabytes: MAX_UNPACKED_BYTES / 2 ** 20 }));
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
