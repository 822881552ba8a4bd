/** @jsxRuntime automatic */
/** @jsxImportSource preact */
import { Body, mount, type Mounted, Overlap } from "@quadrille/core";
import { render, type VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import styles from "./stress.css" with { type: "text" };
import { stress, type StressSettings } from "./stress.ts";

const COUNTS = [1e3, 2e3, 5e3, 1e4, 2e4, 5e4, 1e5, 2e5, 5e5, 1e6];
const REPORT_MS = 400;

type Figures = Readonly<Record<string, string>>;

const NO_FIGURES: Figures = { Bodies: "-", Frame: "-", Tick: "-", Draw: "-", Pairs: "-" };

/** Plays one tick in each frame, however long that takes, and reports the mean times. */
function runTimed(
  mounted: Mounted<StressSettings>,
  report: (figures: Figures) => void,
): () => void {
  let frames = 0, ticking = 0, drawing = 0, since = performance.now();
  let request = requestAnimationFrame(function frame(): void {
    const start = performance.now(),
      { world, settings } = mounted.run.step(),
      ticked = performance.now();
    mounted.draw();
    const now = performance.now(),
      mean = (total: number): string => `${(total / frames).toFixed(1)} ms`;
    frames++;
    ticking += ticked - start;
    drawing += now - ticked;
    if (now - since > REPORT_MS) {
      report({
        Bodies: world.count(Body).toLocaleString("en"),
        Frame: mean(now - since),
        Tick: mean(ticking),
        Draw: mean(drawing),
        Pairs: settings.collide ? world.events(Overlap).length.toLocaleString("en") : "-",
      });
      frames = ticking = drawing = 0;
      since = now;
    }
    request = requestAnimationFrame(frame);
  });
  return () => cancelAnimationFrame(request);
}

/** Bodies arrive over many ticks, so with Run off it still plays until all are there. */
function runUntilFull(
  mounted: Mounted<StressSettings>,
  report: (figures: Figures) => void,
): () => void {
  let request = requestAnimationFrame(function frame(): void {
    const { run } = mounted, count = run.world.count(Body);
    if (count === run.settings.bodies) {
      return report({ ...NO_FIGURES, Bodies: count.toLocaleString("en") });
    }
    run.step();
    request = requestAnimationFrame(frame);
  });
  return () => cancelAnimationFrame(request);
}

function StressPage(): VNode {
  const canvas = useRef<HTMLCanvasElement>(null),
    [mounted, setMounted] = useState<Mounted<StressSettings>>();
  const [notch, setNotch] = useState(COUNTS.indexOf(1e4)),
    [bodies, setBodies] = useState(COUNTS[notch]);
  const [collide, setCollide] = useState(false);
  const [running, setRunning] = useState(!matchMedia("(prefers-reduced-motion: reduce)").matches);
  const [figures, setFigures] = useState(NO_FIGURES);

  useEffect(() => {
    const opening = mount(stress, canvas.current!, { paused: true, demo: true, muted: true });
    opening.then(setMounted);
    return () => void opening.then((opened) => opened.destroy());
  }, []);
  useEffect(() => {
    const { width, height } = canvas.current!;
    mounted?.restart({ settings: { bodies, collide, aspect: width / height, pixels: width } });
    mounted?.run.step();
    setFigures(NO_FIGURES);
  }, [mounted, bodies, collide]);
  useEffect(() => mounted && (running ? runTimed : runUntilFull)(mounted, setFigures), [
    mounted,
    running,
    bodies,
    collide,
  ]);

  const count = COUNTS[notch].toLocaleString("en");
  return (
    <div class="stress">
      <style>{styles}</style>
      <canvas ref={canvas} role="img" aria-label="Drifting bodies" />
      <div class="stress-controls">
        <input
          type="range"
          aria-label="Bodies"
          aria-valuetext={count}
          max={COUNTS.length - 1}
          value={notch}
          onInput={(event) => setNotch(event.currentTarget.valueAsNumber)}
          onChange={(event) => setBodies(COUNTS[event.currentTarget.valueAsNumber])}
        />
        <b>{count} bodies</b>
        <label>
          <input type="checkbox" checked={collide} onChange={() => setCollide(!collide)} />{" "}
          Find overlaps
        </label>
        <label>
          <input type="checkbox" checked={running} onChange={() => setRunning(!running)} /> Run
        </label>
      </div>
      <dl>
        {Object.entries(figures).map(([label, figure]) => (
          <div key={label}>
            <dt>{label}</dt>
            <dd>{figure}</dd>
          </div>
        ))}
      </dl>
      <p>
        Tick and Draw are the main thread's time, with recording on. Frame also waits for the GPU
        and the display.
        {mounted?.renderer === "canvas2d" && " No WebGPU in this browser, so Canvas 2D is drawing."}
      </p>
    </div>
  );
}

export function open(element: HTMLElement, signal: AbortSignal): void {
  if (signal.aborted) return;
  render(<StressPage />, element);
  signal.addEventListener("abort", () => render(null, element));
}
