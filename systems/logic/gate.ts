import type { System, World } from "../../src/core/world.ts";
import { systemRoles } from "./system_roles.ts";

/** Systems that run only while `runs` says so, and keep their names and roles. */
export function gate<Settings>(
  systems: readonly System<Settings>[],
  runs: (world: World) => boolean,
): System<Settings>[] {
  return systems.map((system) => {
    const gated: typeof system = (world, settings) =>
      runs(world) ? system(world, settings) : undefined;
    const role = systemRoles.get(system);
    if (role) systemRoles.set(gated, role);
    return Object.defineProperty(gated, "name", { value: system.name });
  });
}
