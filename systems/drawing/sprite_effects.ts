import { type Component, defineComponent } from "../../src/core/component.ts";
import { STATE } from "../../src/core/state.ts";
import type { World } from "../../src/core/world.ts";
import type { QuadTable } from "../../src/render/quad_table.ts";
import { drawnBy } from "./sprite_options.ts";

const fields = {
  smooth: "bool",
  blend: ["normal", "add"],
  flash: "f32",
  flashColor: "u32",
} as const;

/** How an entity's sprite is filtered, blended and flashed. Its fields are those of `EffectStyle`. */
export const SpriteEffect: Component<typeof fields> = drawnBy(
  followEffects,
  defineComponent("SpriteEffect", fields, {
    defaults: { flashColor: 0xffffff },
    presentation: true,
  }),
);

/** Returns what brings the quads' effects up to date, touching only those that have changed. */
function followEffects(world: World, quads: QuadTable): () => void {
  const { registry } = world[STATE], store = registry.store(SpriteEffect.definition);
  const changes = registry.watch(SpriteEffect);
  let room = 0;
  const copy = (id: number): void => {
    if (id < room) quads.setEffect(id, store.holds(id) ? store.values(id) : {});
  };
  return () => {
    // An entity may have had its effect before the table had room for it.
    const fresh = changes.everything ? 0 : room;
    room = quads.x.length;
    for (let id = fresh; id < room; id++) copy(id);
    changes.drain(copy);
  };
}
