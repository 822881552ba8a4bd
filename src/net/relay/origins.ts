import { describe } from "../../core/describe.ts";

function originOf(text: string): string {
  if (text === "self" || text === "null") return text;
  const url = typeof text === "string" && /^https?:\/\/[^/?#*@]+\/?$/i.test(text) &&
    URL.parse(text);
  if (url) return url.origin;
  throw new Error(
    `${describe(text)} is not an origin: write one such as https://example.com, with no path`,
  );
}

/** Whether a request comes from one of `origins`, or from no page at all. With no list, any will do. */
export function originCheck(origins: readonly string[] | undefined): (request: Request) => boolean {
  if (origins === undefined) return () => true;
  if (!Array.isArray(origins)) {
    throw new TypeError(`A relay's origins must be a list, not ${describe(origins)}`);
  }
  const allowed = new Set(origins.map(originOf)), allowsOwn = allowed.delete("self");
  return ({ headers, url }) => {
    const origin = headers.get("origin");
    if (origin === null || allowed.has(origin)) return true;
    // The scheme is left out, as a proxy may have taken the TLS off.
    return allowsOwn && URL.parse(origin)?.host === new URL(url).host;
  };
}
