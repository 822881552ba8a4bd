import type { AnySettings } from "../../host/game.ts";
import type { Mounted } from "../../host/mount.ts";
import type { Shell } from "../state/shell.ts";

/** What `dev` keeps under `DEV_HOOK`, to add the author's tools to a game. */
export type DevHook = (shell: Shell, mounted: Mounted<AnySettings>, root: HTMLElement) => void;
