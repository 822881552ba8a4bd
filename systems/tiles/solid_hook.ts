// How collision reaches solid tiles without importing them, so that a game with none carries none.
import type { World } from "../../src/core/world.ts";
import type { Solids } from "./solid_world.ts";

/**
 * `of` gives a world's solid tiles, up to date, if it has any. solid.ts sets it on being loaded and
 * not when first called, since a resumed save has solid tiles without running `setup`.
 */
export const solids: { of?: (world: World) => Solids | undefined } = {};
