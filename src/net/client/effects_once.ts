import type { Point } from "../../core/geometry.ts";
import type { Effects } from "../../host/effects.ts";

/**
 * Lets each sound and spray happen once, however often its tick is played. When ticks are taken back,
 * what they gave is set aside. A tick that then asks for the same uses that up and gives nothing, even
 * if the correction has moved it a little in time. All else is new, and is passed on.
 */
export class EffectsOnce {
  /** What the ticks that are not yet final gave, oldest first. */
  readonly #given: { readonly tick: number; readonly key: string }[] = [];
  /** For each effect that was set aside: the last ticks that may use it up. */
  readonly #spare = new Map<string, number[]>();

  /** The effects for one playing of a tick. */
  filter(tick: number, effects: Effects): Effects {
    const isNew = (...what: unknown[]): boolean => this.#isNew(tick, JSON.stringify(what));
    const cell = ({ x, y }: Point): number[] => [Math.round(x), Math.round(y)];
    return {
      play: (sound) => isNew("play", sound) && effects.play(sound),
      burst: (at, look) => isNew("burst", cell(at), look) && effects.burst(at, look),
      label: (at, text, look) => isNew("label", text, look) && effects.label(at, text, look),
      shake: (cells) => isNew("shake", cells) && effects.shake(cells),
      flash: (color) => isNew("flash", color) && effects.flash(color),
    };
  }

  /** Sets aside what the ticks after `tick` gave, for the ticks up to `until` to use. */
  takeBack(tick: number, until: number): void {
    while ((this.#given.at(-1)?.tick ?? 0) > tick) {
      const { key } = this.#given.pop()!;
      this.#spare.set(key, [...this.#spare.get(key) ?? [], until]);
    }
  }

  /** Lets the ticks up to `until` use what is set aside. */
  keepUntil(until: number): void {
    for (const untils of this.#spare.values()) untils.fill(until);
  }

  /** The ticks up to this one will not be played again. */
  confirm(tick: number): void {
    this.#given.splice(0, this.#given.findLastIndex((given) => given.tick <= tick) + 1);
    for (const [key, untils] of this.#spare) {
      while (untils[0] <= tick) untils.shift();
      if (untils.length === 0) this.#spare.delete(key);
    }
  }

  #isNew(tick: number, key: string): boolean {
    this.#given.push({ tick, key });
    const untils = this.#spare.get(key) ?? [], at = untils.findIndex((until) => until >= tick);
    if (at >= 0) untils.splice(at, 1);
    return at < 0;
  }
}
