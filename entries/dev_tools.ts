/**
 * What `dev` adds to a page, and no other build holds: the inspector, and a reload that keeps the
 * place. Importing it is all that it takes.
 *
 * @module
 */
import { attachInspector } from "../src/shell/inspector/inspector.tsx";
import { keepPlace } from "../src/shell/inspector/keep_place.ts";
import { DEV_HOOK } from "../src/host/dev_mode.ts";
import type { DevHook } from "../src/shell/views/dev_hook.ts";
import { drawOverlay } from "../systems/collision/overlay.ts";

const attach: DevHook = (shell, mounted, root) => {
  keepPlace(shell);
  attachInspector(shell, mounted, root, drawOverlay);
};
Reflect.set(globalThis, DEV_HOOK, attach);
