// A replay in a link: deflated, then in base64url, after the # so that no server sees it.

const MAX_UNPACKED_BYTES = 16 * 2 ** 20;

export async function linkTo(address: string, game: string, replay: string): Promise<string> {
  const packed = await new Response(
    new Blob([replay]).stream().pipeThrough(new CompressionStream("deflate")),
  ).bytes();
  const code = btoa(Array.from(packed, (byte) => String.fromCharCode(byte)).join(""));
  return `${address.split("#")[0]}#/${game}?replay=${
    code.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")
  }`;
}

/** The replay of this game in a link's hash, if there is one. */
export async function replayInLink(game: string, hash: string): Promise<string | undefined> {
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
    throw new Error(
      "The replay in this link is cut short or damaged: ask for the whole link, or for the file",
    );
  }
  if (size > MAX_UNPACKED_BYTES) {
    throw new Error(`The replay in this link unpacks to over ${MAX_UNPACKED_BYTES / 2 ** 20} MB`);
  }
  return new Blob(chunks).text();
}
