// Where the relay is, and the links to its rooms.
import { describe } from "../../core/describe.ts";

/** A room's WebSocket address. `relay` may be relative to `page`, and may begin with http or https. */
export function roomAddress(relay: string, page: string, room: string): string {
  let url: URL | undefined;
  try {
    url = new URL(relay.replace(/^ws(?=s?:)/i, "http"), page);
  } catch {
    // The error below says what to write.
  }
  if (!url || !/^https?:$/.test(url.protocol)) {
    throw new Error(`${describe(relay)} is not a relay's address: write wss://HOST/PATH`);
  }
  const path = url.pathname.replace(/\/+$/, "");
  return `${url.protocol.replace("http", "ws")}//${url.host}${path}/${room}${url.search}`;
}

/** The room comes after the #, so that the site's server never sees it. */
export function roomLink(page: string, game: string, room: string): string {
  return `${page.split("#")[0]}#/${game}?room=${room}`;
}

/** The room of this game that an address names, if it names one. */
export function roomInLink(address: string, game: string): string | undefined {
  const { hash } = new URL(address), prefix = `#/${game}?`;
  if (!hash.startsWith(prefix)) return undefined;
  return new URLSearchParams(hash.slice(prefix.length)).get("room") ?? undefined;
}
