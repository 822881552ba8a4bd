import { messageOf } from "./describe.ts";

/** What a tick throws when one of its systems does. The original is the `cause`. */
export class SystemError extends Error {
  override readonly name = "SystemError";

  constructor(readonly system: string, readonly tick: number, cause: unknown) {
    super(`System ${system} failed on tick ${tick}: ${messageOf(cause)}`, { cause });
  }
}

export function nameOf(systems: readonly { name: string }[], index: number): string {
  return systems[index]?.name || `number ${index + 1}`;
}
