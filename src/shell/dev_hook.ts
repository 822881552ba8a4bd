import type { Session } from "./session.ts";

/** Under `dev`, the page puts a function here. So no other build holds the author's tools. */
export const DEV_HOOK = Symbol.for("quadrille.dev");
export type DevHook = (session: Session, root: HTMLElement, signal: AbortSignal) => void;
