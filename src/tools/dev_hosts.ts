// Where `dev` listens, the addresses that lead there, and the names that it answers to.
import { isIP } from "node:net";

const LOOPBACK = "127.0.0.1";
export const EVERY_ADDRESS = "0.0.0.0";

const unbracketed = (host: string): string => host.replace(/^\[(.*)\]$/, "$1");

/** A host as an address spells it. */
function inAddress(host: string): string {
  return URL.parse(`http://${isIP(host) === 6 ? `[${host}]` : host}`)?.hostname ?? "";
}

/** The host to listen on, from the value of `--host`. */
export function hostOf(flag: string | undefined): string {
  if (flag === undefined) return LOOPBACK;
  const host = unbracketed(flag) || EVERY_ADDRESS;
  if (isIP(host) || /^[\w.-]+$/.test(host) && inAddress(host)) return host;
  throw new Error(`--host takes an address or a name of this machine, with no port, not "${flag}"`);
}

/**
 * Another site could point its own name at this machine, and so read the game's source. It cannot do
 * that with a bare address, so those are safe to answer once `--host` has asked for more than loopback.
 */
export function answersTo(host: string, asked: string): boolean {
  return asked === "localhost" || asked === inAddress(host) ||
    host !== LOOPBACK && isIP(unbracketed(asked)) > 0;
}

/** The addresses at which a server on `host` can be opened: this machine's own first. */
export function addressesOf(
  host: string,
  port: number,
  interfaces: () => readonly { family: string; address: string }[] = Deno.networkInterfaces,
): string[] {
  const isEvery = [EVERY_ADDRESS, "[::]"].includes(inAddress(host));
  const others = (isEvery ? interfaces() : []).filter(({ family, address }) =>
    family === "IPv4" && !/^(127|169\.254)\./.test(address)
  ).map(({ address }) => address);
  return [isEvery ? LOOPBACK : inAddress(host), ...others].map((each) => `http://${each}:${port}/`);
}
