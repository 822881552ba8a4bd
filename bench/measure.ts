/** One benchmark's figures. Lower is better. */
export interface Figures {
  readonly unit: string;
  readonly ours: number;
  readonly peers: Readonly<Record<string, number>>;
  /** On a software GPU: the same with every quad drawn, which takes CPU from the main thread. */
  readonly wholeDraws?: Pick<Figures, "ours" | "peers">;
  readonly note?: string;
}

/** One round of a contender. What it hands to `untimed` runs at once, with the clock stopped. */
export type Work = (untimed: (chore: () => void) => void) => void;

const WARM_UP_SHARE = 0.25;

/** Each contender's median milliseconds. They take turns, so that noise falls on all alike. */
export async function race(
  contenders: Readonly<Record<string, Work>>,
  rounds: number,
  between?: () => Promise<unknown>,
): Promise<Pick<Figures, "ours" | "peers">> {
  const times = Object.entries(contenders).map(([name, work]) => ({
    name,
    work,
    samples: [] as number[],
  }));
  for (let round = -Math.ceil(rounds * WARM_UP_SHARE); round < rounds; round++) {
    for (const { work, samples } of times) {
      let start = performance.now();
      work((chore) => {
        const stopped = performance.now();
        chore();
        start += performance.now() - stopped;
      });
      if (round >= 0) samples.push(performance.now() - start);
      await between?.();
    }
  }
  const median = (samples: number[]): number => samples.sort((a, b) => a - b)[samples.length >> 1];
  const { ours, ...peers } = Object.fromEntries(
    times.map(({ name, samples }) => [name, median(samples)]),
  );
  return { ours, peers };
}

/** How many times as much each task costs at `size` as at a tenth of it. The figure is the worst. */
export async function growth(
  tasks: Readonly<Record<string, (size: number) => Work>>,
  size: number,
  rounds: number,
): Promise<Figures> {
  const times: [string, number][] = [];
  for (const [name, task] of Object.entries(tasks)) {
    const { ours, peers } = await race({ ours: task(size), tenth: task(size / 10) }, rounds);
    times.push([name, ours / peers.tenth]);
  }
  return {
    unit: `times the cost, from ${size / 10} to ${size}`,
    ours: Math.max(...times.map(([, ratio]) => ratio)),
    peers: { linear: 10 },
    note: times.map(([name, ratio]) => `${name} ${ratio.toFixed(1)}`).join(", "),
  };
}
