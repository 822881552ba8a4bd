/** @jsxRuntime automatic */
/** @jsxImportSource preact */
import { render, type VNode } from "preact";
import { type Entity, idOf } from "../../core/entity.ts";
import { STATE } from "../../core/state.ts";
import type { Store } from "../../core/store.ts";
import { nameOf } from "../../core/system_error.ts";
import type { World } from "../../core/world.ts";
import type { AnySettings } from "../../host/game.ts";
import type { Run } from "../../time/run.ts";
import type { Pen } from "../../render/pen.ts";
import styles from "./inspector.css" with { type: "text" };
import { Button } from "../views/widgets/panel.tsx";
import { isTyping } from "../views/widgets/shortcuts.ts";
import { browserTab } from "../online/tab.ts";
import type { Shell } from "../state/shell.ts";
import type { Mounted } from "../../host/mount.ts";

const REFRESH_MS = 200;
const MAX_LISTED = 60;
/** How much of each new timing goes into the average. */
const SMOOTHING = 0.05;

/** What the inspector draws over the field. */
export interface Shown {
  bodies: boolean;
  squares: boolean;
  chosen?: Entity;
}

interface State extends Shown {
  open: boolean;
  filter: string;
  /** Milliseconds a tick, by the system's place in the list. */
  times: number[];
}

/** A tile layer's singleton holds megabytes. */
function shortly(value: unknown): string {
  const text = JSON.stringify(Array.isArray(value) ? value.slice(0, 100) : value);
  return text.length > 200 ? `${text.slice(0, 197)}...` : text;
}

function Values({ store, id }: { store: Store; id: number }): VNode {
  const values = Object.entries(store.values(id));
  return (
    <p>
      <b>{store.definition.name}</b>{" "}
      {values.map(([name, value]) => `${name}=${shortly(value)}`).join(" ")}
    </p>
  );
}

function Entities(
  { world, state, update }: { world: World; state: State; update(change: Partial<State>): void },
): VNode {
  const { registry } = world[STATE],
    components = registry.stores.filter(({ definition }) => definition.kind === "component");
  const wanted = components.find(({ definition }) => definition.name === state.filter),
    ids: number[] = [];
  for (let id = 1; id < registry.idLimit; id++) {
    if (registry.entityOf(id) > 0 && (wanted?.holds(id) ?? true)) ids.push(id);
  }
  const heldBy = (id: number): Store[] => components.filter((store) => store.holds(id));
  return (
    <section aria-label="Entities">
      <h3>{ids.length} entities</h3>
      <select
        aria-label="With component"
        value={state.filter}
        onChange={(event) => update({ filter: event.currentTarget.value })}
      >
        <option value="">All</option>
        {components.map(({ definition: { name } }) => (
          <option key={name} value={name}>{name}</option>
        ))}
      </select>
      {ids.slice(0, MAX_LISTED).map((id) => {
        const entity = registry.entityOf(id), chosen = entity === state.chosen;
        return (
          <div key={id}>
            <button
              type="button"
              aria-expanded={chosen}
              onClick={() => update({ chosen: chosen ? undefined : entity })}
            >
              #{idOf(entity)} {heldBy(id).map(({ definition }) => definition.name).join(" ")}
            </button>
            {chosen &&
              heldBy(id).map((store) => <Values key={store.index} store={store} id={id} />)}
          </div>
        );
      })}
      {ids.length > MAX_LISTED && <p>and {ids.length - MAX_LISTED} more</p>}
    </section>
  );
}

function Inspector(
  { shell, state, update }: {
    shell: Shell;
    state: State;
    update(change: Partial<State>): void;
  },
): VNode {
  const { stage, viewer, games, cabinet } = shell,
    { run } = stage,
    held = stage.screen.value.name === "watching";
  const hold = (): void =>
    held ? viewer.holdAt(run.tick) : viewer.open(games.current.value!, false);
  function step(): void {
    hold();
    stage.guard(() => run.tick < run.length ? run.seek(run.tick + 1) : run.step());
  }
  const mayHold = stage.inGame && (held || !!games.current.value);
  const toggle = (name: "bodies" | "squares", label: string): VNode => (
    <label>
      <input
        type="checkbox"
        checked={state[name]}
        onChange={() => update({ [name]: !state[name] })}
      />{" "}
      {label}
    </label>
  );
  if (!state.open) {
    return (
      <button
        type="button"
        class="q-inspect"
        tabIndex={-1}
        onClick={() => update({ open: true })}
      >
        Inspect `
      </button>
    );
  }
  return (
    <aside aria-label="Inspector">
      <div class="q-commands">
        <Button
          plain
          label={held ? "Go on" : "Hold"}
          disabled={!mayHold || (held && (run.status !== "playing" || shell.inRoom))}
          onPress={held ? () => viewer.takeOver({ atOnce: true }) : hold}
        />
        <Button plain label="Step" disabled={!mayHold} onPress={step} />
        <Button plain label="Hide" hint="`" onPress={() => update({ open: false })} />
      </div>
      <p>Tick {run.tick} of {run.length}, seed {run.seed}, {run.status}</p>
      <p>{toggle("bodies", "Bodies")} {toggle("squares", "Hash cells")}</p>
      <section aria-label="Systems">
        <h3>Microseconds a tick</h3>
        {cabinet.game.systems.map((_, i, systems) => (
          <p key={i} class="q-timing">
            <span>{nameOf(systems, i)}</span> {((state.times[i] ?? 0) * 1000).toFixed(0)}
          </p>
        ))}
      </section>
      <section aria-label="Singletons">
        {run.world[STATE].registry.stores.filter(({ definition }) =>
          definition.kind === "singleton"
        ).map((store) => <Values key={store.index} store={store} id={0} />)}
      </section>
      <Entities world={run.world} state={state} update={update} />
    </aside>
  );
}

/** Adds the inspector beside a game. The engine knows no components, so `drawOverlay` is handed in. */
export function attachInspector(
  shell: Shell,
  mounted: Mounted<AnySettings>,
  root: HTMLElement,
  drawOverlay: (world: World, pen: Pen, shown: Shown) => void,
): void {
  const key = "quadrille.inspector", signal = shell.life, tab = browserTab();
  const state: State = {
    open: tab.recall(key) === "true",
    bodies: true,
    squares: false,
    filter: "",
    times: [],
  };
  const home = Object.assign(document.createElement("div"), { className: "q-shell q-inspector" });
  const sheet = Object.assign(document.createElement("style"), { textContent: styles });
  root.after(sheet, home);
  let timed: Run<AnySettings> | undefined, stopTiming: (() => void) | undefined;

  function timings(milliseconds: readonly number[]): void {
    state.times = milliseconds.map((time, i) =>
      (state.times[i] ?? time) * (1 - SMOOTHING) + time * SMOOTHING
    );
  }
  function timeOnly(run: Run<AnySettings> | undefined): void {
    if (run === timed) return;
    stopTiming?.();
    stopTiming = (timed = run)?.observe({ timings });
  }
  function refresh(): void {
    timeOnly(state.open ? shell.stage.run : undefined);
    root.classList.toggle("q-inspected", state.open);
    // A copy, because a component that reads signals is not drawn again for the same props.
    render(<Inspector shell={shell} state={{ ...state }} update={update} />, home);
  }
  function update(change: Partial<State>): void {
    tab.remember(key, `${Object.assign(state, change).open}`);
    refresh();
    mounted.draw();
  }

  mounted.overlay = (pen) => state.open && drawOverlay(shell.stage.run.world, pen, state);
  const timer = setInterval(refresh, REFRESH_MS);
  // Its buttons leave the focus with the game.
  home.addEventListener(
    "mousedown",
    (event) => (event.target as Element).closest("button, label") && event.preventDefault(),
  );
  addEventListener(
    "keydown",
    (event) => event.code === "Backquote" && !isTyping(event) && update({ open: !state.open }),
    { signal },
  );
  signal.addEventListener("abort", () => {
    clearInterval(timer);
    timeOnly(undefined);
    home.remove();
    sheet.remove();
  });
  refresh();
}
