// The platformer example's rules as they were released, without its look. Do not change them.
import { animation, arrows, defineGame, movement, sweep, triggers } from "@quadrille/core";
import { demo } from "./demo.ts";
import { FIELD, setup } from "./level.ts";
import { control, patrol, ride, touch } from "./rules.ts";

export default defineGame({
  name: "platformer",
  field: FIELD,
  actions: { left: arrows.left, right: arrows.right, jump: { keys: ["Space"] } },
  setup,
  systems: [patrol, control, movement, sweep, ride, triggers, touch, animation],
  demo,
});
