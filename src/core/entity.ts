declare const brand: unique symbol;

/** A handle to an entity. It goes stale when the entity is despawned, and is never used again. */
export type Entity = number & { readonly [brand]: "Entity" };

/** An entity's row in raw columns. Rows are reused: keep an {@link Entity} instead. */
export type Id = number & { readonly [brand]: "Id" };

/** The handle of no entity, which entity fields hold until they are set. */
export const NO_ENTITY = 0 as Entity;

/** A handle is its id plus its generation times this. */
export const GENERATION = 0x100_0000;

export function idOf(entity: Entity): number {
  return entity & (GENERATION - 1);
}
