import { type Component, defineComponent } from "../src/core/component.ts";
import { needsSystem } from "../src/core/missing_systems.ts";

const fields = { lag: "u16", deadWidth: "cells", deadHeight: "cells", cut: "cells" } as const;

/**
 * Makes a camera that follows this entity trail it, as the `smoothCameras` system runs. The entity
 * moves freely in a dead zone of `deadWidth` by `deadHeight` cells. Beyond that the camera catches
 * up, and stays `lag` ticks behind a steady walk. It cuts if the entity goes further than `cut` cells
 * in one tick.
 */
export const SmoothCamera: Component<typeof fields> = defineComponent("SmoothCamera", fields, {
  defaults: { lag: 8, cut: 4 },
  presentation: true,
});

const focus = {
  x: "cells",
  y: "cells",
  previousX: "cells",
  previousY: "cells",
  targetX: "cells",
  targetY: "cells",
  stepX: "cells",
  stepY: "cells",
  tick: "u32",
} as const;

/** Where a smooth camera takes its entity to be, now and a tick ago; and where it is, and came from. */
export const CameraFocus: Component<typeof focus> = defineComponent(
  "Quadrille_CameraFocus",
  focus,
  {
    presentation: true,
  },
);

QUADRILLE_DEV: needsSystem(SmoothCamera, { system: "smoothCameras" });
