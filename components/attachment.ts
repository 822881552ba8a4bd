import { type Component, defineComponent } from "../src/core/component.ts";
import { needsSystem } from "../src/core/missing_systems.ts";

const fields = {
  parent: "entity",
  x: "cells",
  y: "cells",
  angle: "f64",
  pivotX: "cells",
  pivotY: "cells",
  turnsSprite: "bool",
} as const;

/**
 * Holds its entity at (`x`, `y`) from its parent's position. That offset turns clockwise by `angle`,
 * in radians, and by the angles of all attachments above it. `pivotX` and `pivotY` are a further
 * offset that its own angle does not turn. With `turnsSprite`, its sprite's rotation is the angle.
 */
export const Attachment: Component<typeof fields> = defineComponent("Attachment", fields);

QUADRILLE_DEV: needsSystem(Attachment, { system: "attachments" });
