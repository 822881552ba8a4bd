import type { Session } from "./session.ts";

export { DEV_HOOK } from "../host/dev_mode.ts";

export type DevHook = (session: Session, root: HTMLElement, signal: AbortSignal) => void;
