import {
  type Component,
  defineComponent,
  defineSingleton,
  type Singleton,
} from "../src/core/component.ts";
import { needsSystem } from "../src/core/missing_systems.ts";

const timing = {
  /** `NO_ENTITY` for a singleton. */
  target: "entity",
  component: "text",
  fields: { list: "text" },
  name: "text",
  ease: "text",
  ticks: "u32",
  delay: "u32",
  /** How often it plays; 0 is for ever. */
  plays: "u32",
  yoyo: "bool",
  despawn: "bool",
  age: "f64",
  /** Of two that begin together on one field, the one that was asked for later has it. */
  serial: "f64",
} as const;

/** The clock of a change in progress. It is an entity of its own, made by `tween`. */
export const Tween: Component<typeof timing> = defineComponent("Tween", timing);

/** How many tweens the world has had. */
export const TweenCount: Singleton<{ count: "f64" }> = defineSingleton("TweenCount", {
  count: "f64",
});

const ends = { from: { list: "f64" }, to: { list: "f64" }, given: { list: "bool" } } as const;

/** Where each of a tween's fields starts and ends. A start that is not `given` is read when it begins. */
export const TweenEnds: Component<typeof ends> = defineComponent("TweenEnds", ends);

/** The same for a tween of presentation, whose values must stay out of the hash. */
export const TweenLooks: Component<typeof ends> = defineComponent("TweenLooks", ends, {
  presentation: true,
});

QUADRILLE_DEV: needsSystem(Tween, {
  system: "tweens",
  warning: "A tween was started, but tweens has not run",
});
