import { type Component, defineComponent } from "../src/core/component.ts";
import { needsSystem } from "../src/core/missing_systems.ts";
import { CLIP_DIRECTIONS } from "../src/render/art/clip.ts";

const fields = { every: "u16", last: "u16", age: "u32" } as const;

/** Steps its sprite's `frame` every so many ticks: for ever, or up to frame `last` if that is not 0. */
export const Animation: Component<typeof fields> = defineComponent("Animation", fields, {
  defaults: { every: 6 },
  presentation: true,
});

const clockFields = {
  name: "text",
  direction: CLIP_DIRECTIONS,
  plays: "u16",
  left: "u32",
} as const;

/**
 * The clip that `animateClip` started, and the ticks `left` until it ends: 0 if it has ended, or never
 * does. It is rule state, so rules may read it. Remove it to stop at the frame that is showing.
 */
export const AnimationClock: Component<typeof clockFields> = defineComponent(
  "Quadrille_AnimationClock",
  clockFields,
);

const stepFields = {
  frames: { list: "u16" },
  ends: { list: "u32" },
  last: "u16",
  age: "u32",
} as const;

/**
 * One round of a clip: each step's frame, and the tick at which it ends. It is apart from the
 * clock, so that an artist can retime a loop without changing any hash.
 */
export const AnimationSteps: Component<typeof stepFields> = defineComponent(
  "Quadrille_AnimationSteps",
  stepFields,
  { presentation: true },
);

QUADRILLE_DEV: needsSystem(Animation, { system: "animation" });
QUADRILLE_DEV: needsSystem(AnimationClock, {
  system: "animation",
  warning: "A clip was started, but animation has not run",
});
