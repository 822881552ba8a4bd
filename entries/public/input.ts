export type { Side } from "../../src/host/input/actions.ts";
export { hotspot } from "../../src/host/input/add_hotspot.ts";
export { bindStick, type StickOptions } from "../../src/host/input/touch_stick.ts";
export { aimActions, aimVector, moveActions, moveVector } from "../../src/host/input/vectors.ts";
