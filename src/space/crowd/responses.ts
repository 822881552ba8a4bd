import { withRoom } from "../../core/arrays.ts";
import { PLAY } from "../chains.ts";
import { MAX_HITS, SIDE } from "../mover.ts";
import type { MoverTable } from "../mover_table.ts";
import type { Links } from "./links.ts";
import { INSTANTS, type Paths } from "./paths.ts";

/** A packed row of bouncing bodies would trade speeds for long, so a trade counts as many hits. */
const HITS_AN_EXCHANGE = 8;
/** A body that rests can still be pushed. After this many hits it cannot, so that no tick hangs. */
const LAST_HIT = 4 * MAX_HITS;
/** A body that is turned back from both sides within this many instants has no room to bounce. */
const AT_ONCE = 2;

/**
 * What a contact does to the movers of a crowd, on one axis. `k` and `j` are places in the arrays by
 * axis, and `way` is the sign of the direction from `k` to `j`.
 */
export class Responses {
  now = 0;
  readonly #movers: MoverTable;
  readonly #paths: Paths;
  readonly #links: Links;
  #hits = new Int32Array(0);
  /** The last instant at which a bouncing body was turned back, plus 1, times the way it was going. */
  #turned = new Int32Array(0);
  #pusher = new Int32Array(0);
  /** Four for each `k`: the sides of its pusher in x and y, as {@link Links.low} has them. */
  #pusherBox = new Int32Array(0);

  constructor(movers: MoverTable, paths: Paths, links: Links) {
    this.#movers = movers;
    this.#paths = paths;
    this.#links = links;
  }

  reset(): void {
    const length = 2 * this.#movers.count + 2;
    this.#hits = withRoom(this.#hits, length).fill(0);
    this.#turned = withRoom(this.#turned, length).fill(0);
    this.#pusher = withRoom(this.#pusher, length);
    this.#pusherBox = withRoom(this.#pusherBox, 4 * length);
  }

  /** `k` meets something that takes no notice of it. */
  meetFirm(link: number, k: number, j: number, way: number): void {
    const { speed } = this.#paths;
    if (!this.#isPushed(k, way)) return this.#yield(link, k, j, way);
    if (speed[j] * way >= speed[this.#pusher[k]] * way) this.#fallInLine(k, j, way);
    else this.#squeeze(k);
  }

  /** `k` and `j` block each other. */
  meetMutual(link: number, k: number, j: number, way: number): void {
    const { speed } = this.#paths, { response, velocity } = this.#movers, hits = this.#hits;
    const pushed = this.#isPushed(k, way), pushedBack = this.#isPushed(j, -way);
    if (pushed && pushedBack) {
      this.#squeeze(k);
      this.#squeeze(j);
    } else if (pushed) this.#handOn(link, k, j, way);
    else if (pushedBack) this.#handOn(link ^ 1, j, k, -way);
    else if (
      response[k >> 1] === "bounce" && response[j >> 1] === "bounce" &&
      hits[k] < MAX_HITS && hits[j] < MAX_HITS
    ) {
      const ownSpeed = speed[k], ownVelocity = velocity[k];
      this.#set(k, speed[j], velocity[j], HITS_AN_EXCHANGE);
      this.#set(j, ownSpeed, ownVelocity, HITS_AN_EXCHANGE);
    } else {
      // Neither pushes: to each, the other is at best going away.
      const toward = speed[k] * way,
        towardBack = speed[j] * -way,
        velocityToward = velocity[k] * way;
      if (toward > 0) {
        this.#deflect(k, way, Math.min(0, towardBack), Math.min(0, velocity[j] * -way));
      }
      if (towardBack > 0) this.#deflect(j, -way, Math.min(0, toward), Math.min(0, velocityToward));
    }
  }

  /** Takes away a mover's motion outward at the limit of positions, whatever its response. */
  holdAtLimit(k: number, way: number): void {
    const { velocity } = this.#movers;
    if (this.#isPushed(k, way)) this.#squeeze(k);
    else this.#paths.setSpeed(k, 0, this.now);
    if (velocity[k] * way > 0) velocity[k] = 0;
  }

  /** Whether a mover's pusher is going `way`, and is still right behind it. */
  #isPushed(k: number, way: number): boolean {
    const paths = this.#paths, by = this.#pusher[k], box = this.#pusherBox, { now } = this;
    if (paths.pushWay[k] !== way || paths.speed[by] * way <= 0) return false;
    for (let across = 0; across < 2; across++) {
      const at = 4 * k + 2 * ((k ^ across) & 1), play = across ? 0 : PLAY;
      const apart = (paths.steps(by ^ across, now) - paths.steps(k ^ across, now)) / INSTANTS;
      // Two that have just met at a corner are less than a unit short of sharing any length.
      if (box[at] + apart >= play + 1 || box[at + 1] + apart <= -play - 1) return false;
    }
    return true;
  }

  #handOn(link: number, k: number, j: number, way: number): void {
    const { speed } = this.#paths;
    this.#fallInLine(k, j, way);
    if (speed[k] * way > speed[j] * way) this.#yield(link ^ 1, j, k, -way);
  }

  /** A pushed mover goes as fast as what is ahead, but no slower than its pusher. */
  #fallInLine(k: number, j: number, way: number): void {
    const { speed } = this.#paths, { response, velocity } = this.#movers, by = this.#pusher[k];
    const pace = way * Math.max(speed[by] * way, speed[j] * way);
    if (pace === speed[k]) return;
    const kept = response[k >> 1] === "bounce"
      ? velocity[k]
      : way * Math.max(velocity[by] * way, velocity[j] * way);
    this.#set(k, pace, kept, 1);
  }

  /** `k` gives way to `j`, which becomes its pusher if it is coming on. */
  #yield(link: number, k: number, j: number, way: number): void {
    const { speed, pushWay } = this.#paths, links = this.#links;
    if (speed[j] * way < 0) {
      pushWay[k] = -way;
      this.#pusher[k] = j;
      this.#turned[k] = 0;
      for (let axis = 0; axis < 2; axis++) {
        const low = links.low(link & ~1 | axis), high = links.high(link & ~1 | axis);
        this.#pusherBox[4 * k + 2 * axis] = link & 1 ? -high : low;
        this.#pusherBox[4 * k + 2 * axis + 1] = link & 1 ? -low : high;
      }
    }
    this.#deflect(k, way, speed[j] * -way, this.#movers.velocity[j] * -way);
  }

  /** `k` is blocked by a surface that comes on at `pace`, and has `velocity` toward it. */
  #deflect(k: number, way: number, pace: number, velocity: number): void {
    const movers = this.#movers, response = movers.response[k >> 1], hits = this.#hits;
    if (response === "bounce") {
      const turned = this.#turned[k] * -way;
      const pinned = turned > 0 && this.now + 1 - turned <= AT_ONCE;
      if (pinned) hits[k] = Math.max(hits[k], MAX_HITS);
      this.#turned[k] = (this.now + 1) * way;
      velocity = pinned
        ? movers.velocity[k] * -way
        : Math.max(velocity, Math.abs(movers.velocity[k]));
    }
    if (response === "stop" || hits[k] + 1 >= MAX_HITS) pace = Math.max(pace, 0);
    else if (response === "bounce") pace = Math.max(pace, Math.abs(this.#paths.speed[k]));
    this.#set(k, pace * -way, velocity * -way, 1);
  }

  #squeeze(k: number): void {
    const { response, velocity } = this.#movers;
    this.#paths.squeezed[k >> 1] |= k & 1 ? SIDE.bothY : SIDE.bothX;
    this.#set(k, 0, response[k >> 1] === "bounce" ? velocity[k] : 0, 0);
  }

  #set(k: number, speed: number, velocity: number, hits: number): void {
    const paths = this.#paths, movers = this.#movers;
    paths.setSpeed(k, speed, this.now);
    movers.velocity[k] = velocity;
    if (movers.response[k >> 1] === "stop") {
      movers.velocity[k] = movers.velocity[k ^ 1] = 0;
      const way = paths.pushWay[k ^ 1];
      if (way === 0 || !this.#isPushed(k ^ 1, way)) paths.setSpeed(k ^ 1, 0, this.now);
    }
    if (hits > 0 && (this.#hits[k] += hits) >= LAST_HIT) this.#squeeze(k);
  }
}
