// Pushes overlapping members apart, one pair after another, in a few passes.
//
// If each pair shared its overlap evenly, every rank of a crowd that presses on would add to the load
// on those ahead, and a few passes could not keep the middle from collapsing. So the one that walks
// into the other gives way the more. The load then dies out within a few ranks, at any size of crowd.
//
// Two that share their overlap at the mouth of a gap would hold each other off it for ever. So near a
// corner, the one that walks more squarely into the other gives way wholly. The other then slips past,
// which makes it walk less squarely still, and so it keeps the right of way.
import { withRoom } from "../../core/arrays.ts";
import { cos, sin } from "../../core/math.ts";
import { AllPairs } from "../all_pairs.ts";
import { PairList } from "../pair_list.ts";
import type { Members } from "./members.ts";

/**
 * The words of a contact: from the first's centre to the second's, the half sizes of the boxes among
 * the two, their radii, and the share of the overlap that the first gives way by.
 */
const APART_X = 0, APART_Y = 1, CORE_X = 2, CORE_Y = 3, RADIUS = 4, SHARE = 5, WORDS = 6;

/** Bodies with a gap up to about this share of their size are listed, since a push may close it. */
const MARGIN = 1 / 4;
/** How much of the two speeds counts against both alike. With less a crowd churns; with more it is crushed. */
const SHARED_BLAME = 1 / 2;
/** In units. Bodies are parted by this much more, so that rounding leaves no overlap. */
const CLEARANCE = 2;

/** The most that a tie-break adds to how squarely one walks into another, which is about 1 head on. */
const TIE_BREAK = 0.3;
/** Tie-breaks are drawn afresh after this many ticks, so a ring that each wait for the next does not last. */
const TIE_BREAK_TICKS = 64;

function tieBreakOf(id: number, tick: number): number {
  const mixed = Math.imul(id + Math.imul(tick / TIE_BREAK_TICKS | 0, 40_503), 0x9e37_79b1);
  return (Math.imul(mixed ^ mixed >>> 15, 0x85eb_ca6b) >>> 0) / 2 ** 32 * TIE_BREAK;
}

function shorterWay(apart: number, span: number): number {
  return span && 2 * Math.abs(apart) > span
    ? apart - Math.sign(apart) * span * Math.round(Math.abs(apart) / span)
    : apart;
}

/** The pairs of members that are near enough to push each other in this tick. */
export class Contacts {
  readonly #pairs = new PairList();
  readonly #all: AllPairs;
  #words = new Float64Array(0);

  /** An axis with a span above 0 is a loop of that length. */
  constructor(
    private readonly members: Members,
    private readonly spanX: number,
    private readonly spanY: number,
  ) {
    this.#all = new AllPairs(spanX, spanY, this.#pairs);
  }

  /** Lists them in a fixed order, those with a member that cannot be pushed last. */
  find(tick: number): void {
    const { count, x, y, width, height } = this.members, all = this.#all, pairs = this.#pairs;
    all.clear();
    pairs.size = 0;
    for (let i = 0; i < count; i++) {
      const margin = Math.min(width[i], height[i]) * MARGIN >> 1;
      all.set(i, x[i] - margin, y[i] - margin, width[i] + 2 * margin, height[i] + 2 * margin);
    }
    all.find();
    this.#keepMeeting();
    pairs.sort(count);
    this.#describe(tick);
  }

  /** Keeps the pairs of which one can push the other, each with the higher number first. */
  #keepMeeting(): void {
    const { ids, size } = this.#pairs, { movable, layer, mask } = this.members;
    let end = 0;
    for (let at = 0; at < 2 * size; at += 2) {
      const a = Math.max(ids[at], ids[at + 1]), b = Math.min(ids[at], ids[at + 1]);
      if (a === b || b >= movable) continue;
      if (!(mask[b] & layer[a] || (a < movable && mask[a] & layer[b]))) continue;
      ids[end++] = a;
      ids[end++] = b;
    }
    this.#pairs.size = end >> 1;
  }

  #describe(tick: number): void {
    const { ids, size } = this.#pairs, { members, spanX, spanY } = this;
    const { movable, x, y, width, height, round, layer, mask, weight } = members;
    const { velocityX, velocityY, atCorner } = members;
    const words = this.#words = withRoom(this.#words, size * WORDS);
    for (let pair = 0, at = 0; pair < size; pair++, at += WORDS) {
      const a = ids[2 * pair], b = ids[2 * pair + 1];
      let dx = shorterWay(x[b] - x[a] + (width[b] - width[a]) / 2, spanX);
      let dy = shorterWay(y[b] - y[a] + (height[b] - height[a]) / 2, spanY);
      if (dx === 0 && dy === 0) {
        // Two on one spot are taken to be a hair apart, in a direction that their ids choose.
        const angle = Math.imul(members.id[a] * 40_503 ^ members.id[b], 0x9e37_79b1) / 2 ** 31;
        dx = cos(angle * Math.PI) / 4;
        dy = sin(angle * Math.PI) / 4;
      }
      words[at + APART_X] = dx;
      words[at + APART_Y] = dy;
      words[at + CORE_X] = ((round[a] ? 0 : width[a]) + (round[b] ? 0 : width[b])) / 2;
      words[at + CORE_Y] = ((round[a] ? 0 : height[a]) + (round[b] ? 0 : height[b])) / 2;
      words[at + RADIUS] = ((round[a] ? Math.min(width[a], height[a]) : 0) +
        (round[b] ? Math.min(width[b], height[b]) : 0)) / 2;
      if (a >= movable || !(mask[a] & layer[b])) words[at + SHARE] = 0;
      else if (!(mask[b] & layer[a])) words[at + SHARE] = 1;
      else if (atCorner[a] | atCorner[b] && members.speedOf(a) && members.speedOf(b)) {
        words[at + SHARE] = this.#givesWay(a, b, at, tick) ? 1 : 0;
      } else {
        const distance = Math.sqrt(dx * dx + dy * dy);
        const both = (1 + (members.speedOf(a) + members.speedOf(b)) * SHARED_BLAME) * distance;
        const byA = (both + Math.max(0, velocityX[a] * dx + velocityY[a] * dy)) * weight[b];
        const byB = (both + Math.max(0, -velocityX[b] * dx - velocityY[b] * dy)) * weight[a];
        words[at + SHARE] = byA / (byA + byB);
      }
    }
  }

  /** Whether `a` walks more squarely into `b` than `b` into it, tie-breaks included. */
  #givesWay(a: number, b: number, at: number, tick: number): boolean {
    const words = this.#words, { members } = this, { velocityX, velocityY } = members;
    const dx = words[at + APART_X], dy = words[at + APART_Y];
    const gapX = Math.abs(dx) - words[at + CORE_X], gapY = Math.abs(dy) - words[at + CORE_Y];
    const slanted = gapX > 0 && gapY > 0;
    const alongX = slanted ? gapX : gapX > gapY ? 1 : 0, alongY = slanted ? gapY : 1 - alongX;
    const size = Math.sqrt(alongX * alongX + alongY * alongY);
    const normalX = Math.sign(dx) * alongX / size, normalY = Math.sign(dy) * alongY / size;
    const byA = (velocityX[a] * normalX + velocityY[a] * normalY) / members.speedOf(a);
    const byB = -(velocityX[b] * normalX + velocityY[b] * normalY) / members.speedOf(b);
    return byA + tieBreakOf(members.id[a], tick) >= byB + tieBreakOf(members.id[b], tick);
  }

  /** One pass over the pairs, which adds to the members' pushes. Returns whether any overlapped. */
  pushApart(): boolean {
    const { ids, size } = this.#pairs, words = this.#words, { push } = this.members;
    let any = false;
    for (let pair = 0, at = 0; pair < size; pair++, at += WORDS) {
      const a = 2 * ids[2 * pair], b = 2 * ids[2 * pair + 1], radius = words[at + RADIUS];
      const dx = words[at + APART_X] + push[b] - push[a];
      const dy = words[at + APART_Y] + push[b + 1] - push[a + 1];
      const gapX = Math.abs(dx) - words[at + CORE_X], gapY = Math.abs(dy) - words[at + CORE_Y];
      let alongX = 0, alongY = 0;
      if (gapX > 0 && gapY > 0) {
        const square = gapX * gapX + gapY * gapY;
        if (square >= radius * radius) continue;
        const scale = (radius + CLEARANCE) / Math.sqrt(square) - 1;
        alongX = gapX * scale;
        alongY = gapY * scale;
      } else if (gapX >= radius || gapY >= radius) continue;
      else if (gapX > gapY) alongX = radius + CLEARANCE - gapX;
      else alongY = radius + CLEARANCE - gapY;
      if (dx < 0) alongX = -alongX;
      if (dy < 0) alongY = -alongY;
      const share = words[at + SHARE];
      push[a] -= alongX * share;
      push[a + 1] -= alongY * share;
      push[b] += alongX * (1 - share);
      push[b + 1] += alongY * (1 - share);
      any = true;
    }
    return any;
  }
}
