export type { Side } from "../../src/host/input/actions.ts";
export { aimActions, aimVector, moveActions, moveVector } from "../../src/host/input/vectors.ts";
