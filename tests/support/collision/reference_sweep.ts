// The rules of docs/collision.md again, slowly: exact fractions, every pair, no hash, no floats.
// It finds a contact by trying each moment at which two faces line up, not by clipping intervals.

type Fraction = [bigint, bigint];
type Pair = [bigint, bigint];

export interface RefBody {
  at: Pair;
  size: Pair;
  velocity: Pair;
  layer: number;
  mask: number;
  response: "none" | "pass" | "stop" | "slide" | "bounce";
}

export interface RefField {
  span: Pair;
  /** For each axis: whether its low edge is open, and its high one. */
  open: [boolean, boolean][];
  revision: number;
}

interface Piece extends RefBody {
  index: number;
  rest: Pair;
  hits: number;
  neighbours: number;
  pinned: boolean[];
  squeezed: boolean[];
  firmSides: Set<number>[];
  pushers: ({ by: Piece; way: number } | undefined)[];
  sides: Set<number>[];
  passed: Set<number>;
}

interface Touch {
  time: Fraction;
  piece: Piece;
  other?: Piece;
  normal: number[];
}

const AXES = [0, 1];
const abs = (n: bigint) => n < 0n ? -n : n;
const max = (...all: bigint[]) => all.reduce((a, b) => a > b ? a : b);
const sign = (n: bigint) => n < 0n ? -1 : n > 0n ? 1 : 0;
const compare = ([a, b]: Fraction, [c, d]: Fraction) => sign(a * d - c * b);
const loops = (field: RefField, axis: number) => field.open[axis].includes(true);
const wrapped = (field: RefField, at: Pair) =>
  at.map((n, axis) =>
    loops(field, axis) ? (n % field.span[axis] + field.span[axis]) % field.span[axis] : n
  ) as Pair;

/** Where the copies of `to` lie from `from` on an axis, of those within `reach`. */
function offsets(field: RefField, axis: number, from: Piece, to: Piece, reach: bigint) {
  const direct = to.at[axis] - from.at[axis], span = field.span[axis];
  if (!loops(field, axis)) return [direct];
  const limit = reach + from.size[axis] + to.size[axis], all = [];
  for (let offset = direct % span - (limit / span + 1n) * span; offset <= limit; offset += span) {
    all.push(offset);
  }
  return all;
}

function touchesBetween(field: RefField, piece: Piece, other: Piece): Touch[] {
  const step = AXES.map((axis) => piece.rest[axis] - other.rest[axis]);
  const [across, down] = AXES.map((axis) => offsets(field, axis, piece, other, abs(step[axis])));
  return across.flatMap((x) =>
    down.flatMap((y) => {
      const low = [x - piece.size[0], y - piece.size[1]],
        high = [x + other.size[0], y + other.size[1]];
      if (AXES.every((axis) => low[axis] < 0n && high[axis] > 0n)) {
        const exits: [bigint, number[]][] = [[-low[1], [0, -1]], [high[1], [0, 1]], [-low[0], [
          -1,
          0,
        ]], [high[0], [1, 0]]];
        const [, normal] = exits.reduce((best, exit) => exit[0] < best[0] ? exit : best);
        const midway = AXES.some((axis) => normal[axis] && low[axis] + high[axis] === 0n);
        if (midway && field.revision > 1) return [];
        const deeper = AXES.some((axis) => sign(step[axis]) * normal[axis] < 0);
        return deeper && piece.response !== "pass"
          ? [{ time: [0n, 1n] as Fraction, piece, other, normal }]
          : [];
      }
      for (const axis of AXES.filter((axis) => step[axis] !== 0n)) {
        const time: Fraction = step[axis] > 0n
          ? [low[axis], step[axis]]
          : [-high[axis], -step[axis]];
        if (time[0] < 0n || time[0] >= time[1]) continue;
        // On each axis, at that moment: 0 if strictly within, a normal if entering, else null.
        const normal = AXES.map((k) => {
          const [past, short] = [low[k], high[k]].map((face) =>
            sign(step[k] * time[0] - face * time[1])
          );
          if (past > 0 && short < 0) return 0;
          return past === 0 && step[k] > 0n ? -1 : short === 0 && step[k] < 0n ? 1 : null;
        });
        if (!normal.includes(null)) return [{ time, piece, other, normal: normal as number[] }];
      }
      return [];
    })
  );
}

function edgeTouches(field: RefField, piece: Piece): Touch[] {
  return AXES.flatMap((axis) => {
    const way = sign(piece.rest[axis]), span = field.span[axis];
    if (!way || field.open[axis][way < 0 ? 0 : 1] || piece.response === "pass") return [];
    let gap = way < 0 ? piece.at[axis] : span - piece.at[axis] - piece.size[axis];
    gap = loops(field, axis) ? (gap % span + span) % span : max(0n, gap);
    const time: Fraction = [gap, abs(piece.rest[axis])];
    return gap < time[1] ? [{ time, piece, normal: AXES.map((k) => k === axis ? -way : 0) }] : [];
  });
}

function groupsOf(field: RefField, movers: Piece[]) {
  const groups = movers.map((mover) => [mover]);
  const reach = (group: Piece[], axis: number) =>
    max(...group.map(({ velocity }) => abs(velocity[axis]))) + 64n;
  const near = (a: Piece, one: Piece[], b: Piece, two: Piece[]) =>
    (a.mask & b.layer || b.mask & a.layer) && AXES.every((axis) => {
      const both = reach(one, axis) + reach(two, axis);
      return offsets(field, axis, a, b, both).some((offset) =>
        offset < a.size[axis] + both && -offset < b.size[axis] + both
      );
    });
  const joined = (one: Piece[], two: Piece[]) =>
    one.some((a) => two.some((b) => near(a, one, b, two)));
  for (let i = 0; i < groups.length; i++) {
    const j = groups.findIndex((other, j) => j > i && joined(groups[i], other));
    if (j < 0) continue;
    groups[i].push(...groups.splice(j, 1)[0]);
    i = -1;
  }
  for (const group of groups) {
    for (const a of group) {
      a.neighbours = group.filter((b) => a !== b && near(a, group, b, group)).length;
    }
  }
  return groups;
}

const along = (piece: Piece | undefined, axis: number, way: number) =>
  (piece?.rest[axis] ?? 0n) * BigInt(way);

function pushedWay({ pushers }: Piece, axis: number) {
  const push = pushers[axis];
  return push && along(push.by, axis, push.way) > 0n ? push.way : 0;
}

/** Whether what is touched cannot give way: it ignores the piece, is squeezed, or is pushed on. */
function isFirm({ piece, other, normal }: Touch, axis: number) {
  if (!other || ["none", "pass"].includes(other.response)) return true;
  if (!(other.mask & piece.layer) || other.squeezed[axis]) return true;
  const way = normal[axis], pace = along(other, axis, way);
  return pushedWay(other, axis) === way && pace > 0n &&
    pace <= along(other.pushers[axis]!.by, axis, way);
}

const isPush = (touch: Touch, axis: number) =>
  along(touch.other, axis, touch.normal[axis]) > 0n && isFirm(touch, axis);

function isBehind(field: RefField, piece: Piece, by: Piece, axis: number) {
  return AXES.every((k) => {
    const play = k === axis ? 2n : 0n;
    return offsets(field, k, piece, by, play).some((offset) =>
      offset < piece.size[k] + play && -offset < by.size[k] + play
    );
  });
}

function resolve(field: RefField, group: Piece[], hit: Touch[]) {
  const chains = field.revision > 1, keys = ["rest", "velocity"] as const;
  const next = new Map(
    group.map((piece) => [piece, { rest: [...piece.rest], velocity: [...piece.velocity] }]),
  );
  const changed = AXES.map(() => new Set<Piece>());
  for (const axis of AXES) {
    const live = hit.filter(({ piece, normal }) => normal[axis] && piece.response !== "pass");
    const mutual = (touch: Touch) =>
      live.some(({ piece, other }) => piece === touch.other && other === touch.piece);
    const swaps = live.filter((touch) =>
      mutual(touch) &&
      [touch.piece, touch.other!].every(({ response, hits, pinned }) =>
        response === "bounce" && hits < 256 && !pinned[axis]
      )
    );
    const firm = live.filter((touch) => !swaps.includes(touch) && isFirm(touch, axis));
    const pushes = firm.filter((touch) => chains && isPush(touch, axis));
    const soft = (touch: Touch) => mutual(touch) && !pushes.includes(touch);
    const oncoming = (touch: Touch) => along(touch.other, axis, touch.normal[axis]);
    for (const piece of group) {
      const own = live.filter((touch) => touch.piece === piece && !swaps.includes(touch));
      if (!live.some((touch) => touch.piece === piece)) continue;
      const [push] = own.filter((touch) => pushes.includes(touch))
        .sort((a, b) => sign(oncoming(b) - oncoming(a)));
      if (push) {
        piece.pushers[axis] = { by: push.other!, way: push.normal[axis] };
        piece.pinned[axis] = false;
      }
      const way = pushedWay(piece, axis), by = piece.pushers[axis]?.by, to = next.get(piece)!;
      if (!piece.firmSides[axis].has(-way)) piece.sides[axis].delete(-way);
      const ahead = own.filter((touch) =>
        touch.normal[axis] === -way &&
        (!firm.includes(touch) || -oncoming(touch) >= along(by, axis, way))
      );
      const walls = own.filter((touch) =>
        !ahead.includes(touch) && !(soft(touch) && sign(piece.rest[axis]) !== -touch.normal[axis])
      );
      if (walls.length === 0) {
        if (ahead.length === 0 || along(piece, axis, way) <= along(by, axis, way)) continue;
        changed[axis].add(piece);
        for (const key of piece.response === "bounce" ? ["rest"] as const : keys) {
          const out = BigInt(way);
          const slowest = -max(...ahead.map(({ other }) => -other![key][axis] * out));
          to[key][axis] = out * max(by![key][axis] * out, slowest);
        }
        continue;
      }
      changed[axis].add(piece);
      for (const touch of walls) {
        piece.sides[axis].add(touch.normal[axis]);
        if (firm.includes(touch) && oncoming(touch) >= 0n) {
          piece.firmSides[axis].add(touch.normal[axis]);
        }
      }
      piece.pinned[axis] = piece.sides[axis].size === 2;
      piece.squeezed[axis] = piece.pinned[axis] && (way !== 0 || !chains);
      const out = BigInt(walls[0].normal[axis]);
      for (const key of keys) {
        const surfaces = walls.map((touch) => {
          const moves = touch.other && touch.other.response !== "none";
          const outward = (moves ? touch.other![key][axis] : 0n) * out;
          return soft(touch) && outward > 0n ? 0n : outward;
        });
        const least = {
          bounce: [abs(piece[key][axis])],
          stop: [0n],
          slide: [],
          pass: [],
          none: [],
        }[piece.response];
        if (!piece.pinned[axis]) to[key][axis] = out * max(...surfaces, ...least);
        else if (key === "rest" || piece.response !== "bounce") to[key][axis] = 0n;
      }
    }
    for (const { piece, other } of swaps) {
      if (changed[axis].has(piece) || changed[axis].has(other!)) continue;
      changed[axis].add(piece).add(other!);
      for (const key of keys) {
        next.get(piece)![key][axis] = other![key][axis];
        next.get(other!)![key][axis] = piece[key][axis];
      }
    }
  }
  const cornered = group.filter((piece) => AXES.every((axis) => pushedWay(piece, axis)));
  for (const piece of group) {
    Object.assign(piece, next.get(piece));
    if (piece.response === "stop" && changed.some((set) => set.has(piece))) {
      piece.velocity = [0n, 0n];
      for (const axis of AXES) {
        if (!changed[axis].has(piece) && !cornered.includes(piece)) piece.rest[axis] = 0n;
      }
    }
    const own = hit.filter((touch) => touch.piece === piece);
    if (piece.response === "pass") own.forEach(({ other }) => piece.passed.add(other!.index));
    else if (own.length > 0 && ++piece.hits >= 256) {
      const last = piece.hits === (chains ? 512 + 4 * piece.neighbours : 256);
      if (last || piece.hits === 256) piece.rest = [0n, 0n];
      if (last) piece.squeezed = [true, true];
    }
  }
}

/** One tick. Contacts are [body, other or -1, normal x, normal y, x, y]. */
export function referenceSweep(field: RefField, bodies: RefBody[]) {
  const pieces: Piece[] = structuredClone(bodies).map((body, index) => ({
    ...body,
    index,
    rest: body.response === "none" ? [0n, 0n] : [...body.velocity],
    hits: 0,
    neighbours: 0,
    squeezed: [false, false],
    firmSides: [new Set(), new Set()],
    pushers: [],
    pinned: [false, false],
    sides: [new Set(), new Set()],
    passed: new Set(),
  }));
  const still = pieces.filter(({ response }) => response === "none"), contacts: number[][] = [];

  for (const group of groupsOf(field, pieces.filter((piece) => !still.includes(piece)))) {
    for (;;) {
      const all = group.flatMap((piece) => [
        ...edgeTouches(field, piece),
        ...[...group, ...still].filter((other) =>
          other !== piece && piece.mask & other.layer && !piece.passed.has(other.index)
        )
          .flatMap((other) => touchesBetween(field, piece, other)),
      ]).map((touch) => ({
        ...touch,
        normal: touch.normal.map((n, axis) => {
          const { pinned, squeezed, hits, rest } = touch.piece;
          const rests = pinned[axis] || (hits >= 256 && !rest.some(Boolean));
          return squeezed[axis] || (rests && !isPush(touch, axis)) ? 0 : n;
        }),
      }))
        .filter(({ normal }) => normal.some(Boolean));
      const time = all.reduce<Fraction>(
        (first, { time }) => compare(time, first) < 0 ? time : first,
        [1n, 1n],
      );
      let moved = false;
      for (const piece of group) {
        for (const axis of AXES) {
          // BigInt division drops the remainder, which rounds toward the start.
          const part = piece.rest[axis] * time[0] / time[1];
          piece.at[axis] += part;
          piece.rest[axis] -= part;
          moved ||= part !== 0n;
          if (time[0] > 0n) [piece.sides, piece.firmSides].forEach((sides) => sides[axis].clear());
        }
      }
      for (const piece of moved ? group : []) {
        piece.pushers = piece.pushers.map((push, axis) =>
          push && isBehind(field, piece, push.by, axis) ? push : undefined
        );
      }
      const now = all.filter((touch) => compare(touch.time, time) === 0);
      if (now.length === 0) break;

      const flattened = now.map((touch) => {
        if (touch.normal.includes(0)) return touch;
        const face = [[0, touch.normal[1]], [touch.normal[0], 0]].find((face) =>
          now.some(({ piece, normal }) => piece === touch.piece && normal.join() === face.join())
        );
        return {
          ...touch,
          normal: face ?? (touch.piece.response === "slide" ? [0, touch.normal[1]] : touch.normal),
        };
      });
      const keyOf = (
        { piece, other, normal }: Touch,
      ) => [piece.index, other?.index ?? -1, ...normal];
      const hit = [...new Map(flattened.map((touch) => [keyOf(touch).join(), touch])).values()]
        .sort((a, b) => keyOf(a).map((n, i) => n - keyOf(b)[i]).find(Boolean) ?? 0);
      for (const touch of hit) {
        contacts.push([...keyOf(touch), ...wrapped(field, touch.piece.at).map(Number)]);
      }
      resolve(field, group, hit);
    }
  }
  return {
    contacts,
    bodies: pieces.map(({ at, velocity }, i) => ({
      ...bodies[i],
      at: still.includes(pieces[i]) ? at : wrapped(field, at),
      velocity,
    })),
  };
}
