import { describe } from "../core/describe.ts";

/** The element that tells a page where its relay is. A room is at `address`, a slash and its name. */
export function relayTag(address: string): string {
  const isWhole = /^(wss?|https?):\/\/[^/]/i.test(address);
  // A bare HOST or HOST:PORT would pass for a path, and fail only once the site is up.
  const isRelative = /^(\.\.?)?\/|^[\w-]+(\/|$)/.test(address) && address !== "localhost";
  const url = URL.parse(address, "https://host/");
  if (!(isWhole || isRelative) || !url || url.username || /[\s\p{Cc}?#\\]/u.test(address)) {
    throw new Error(
      `--relay takes an address such as wss://example.com/relay, or a path such as /relay, ` +
        `with no ? or #, not ${describe(address)}`,
    );
  }
  const content = (address.replace(/\/+$/, "") || "/.")
    .replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`);
  return `<meta name="quadrille-relay" content="${content}">\n`;
}
