import type { Session } from "../state/shell.ts";

export { DEV_HOOK } from "../../host/dev_mode.ts";

export type DevHook = (session: Session, root: HTMLElement, signal: AbortSignal) => void;
