import { type ComponentType, defineComponent, type Part } from "../src/core/component.ts";
import type { Values } from "../src/core/schema.ts";
import { DEFAULT_STYLE } from "../src/render/style.ts";

const fields = {
  name: "text",
  frame: "u32",
  width: "cells",
  height: "cells",
  offsetX: "cells",
  offsetY: "cells",
  originX: "f32",
  originY: "f32",
  rotation: "f32",
  flipX: "bool",
  flipY: "bool",
  tint: "u32",
  alpha: "f32",
  layer: "i8",
  cell: "bool",
} as const;

const sprite = defineComponent("Sprite", fields, { defaults: DEFAULT_STYLE, presentation: true });

/**
 * The picture drawn at an entity's position. Its fields are those of `Style`; with `cell`, it is
 * drawn in the cell that the position rounds down to, and does not glide between ticks.
 */
export const Sprite:
  & ComponentType<typeof fields>
  & ((name: string, style?: Partial<Omit<Values<typeof fields>, "name">>) => Part) = Object.assign(
    (name: string, style: object = {}): Part => sprite({ ...style, name }),
    { definition: sprite.definition },
  );
