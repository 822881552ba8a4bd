// Saves hold the names of layers and sprites, so a name comes from what the editor calls a thing,
// and never from an address, which a build changes. All maps of a program share these lists.

/** Hands out names. The same thing always gets the same, and another that wants it gets "NAME#2". */
export class Names {
  readonly #owners = new Map<string, unknown>();

  claim(wanted: string, owner: unknown): string {
    for (let count = 1;; count++) {
      const name = count === 1 ? wanted : `${wanted}#${count}`;
      if (!this.#owners.has(name)) this.#owners.set(name, owner);
      if (this.#owners.get(name) === owner) return name;
    }
  }
}

/** The name that was wanted, from one that was handed out. */
export function unnumbered(name: string): string {
  return name.replace(/#\d+(?=(\.\d+)?$)/, "");
}

export const spriteNames: Names = /* @__PURE__ */ new Names();

type Kind = "layer" | "object class" | "tile class" | "tile property" | "int grid value";

const known = /* @__PURE__ */ new Map<Kind, Set<string>>();

/** What any loaded map has. One set of options then serves all levels, and a slip is still caught. */
export function knownNames(kind: Kind): Set<string> {
  if (!known.has(kind)) known.set(kind, new Set());
  return known.get(kind)!;
}
