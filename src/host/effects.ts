import type { Point } from "../core/geometry.ts";
import type { Pen } from "../render/pen.ts";
import type { Sound } from "./sound/audio.ts";
import type { Speaker } from "./sound/speaker.ts";

/** A spray of particles. */
export interface Burst {
  /** As 0xRRGGBB. The default is white. */
  readonly tint?: number;
  /** The default is 12. */
  readonly count?: number;
  /** The fastest particle's cells a second. The default is 6. */
  readonly speed?: number;
  /** Downward pull, in cells a second each second. The default is 0. */
  readonly gravity?: number;
  /** The longest life. The default is 0.5. */
  readonly seconds?: number;
  /** In cells. The default is 0.25. */
  readonly size?: number;
  /** The default is `"square"`. */
  readonly sprite?: string;
}

/** Sound and sparkle. None of it is in the world, so none of it can change the game. */
export interface Effects {
  /** Plays a sound, unless the game is muted. */
  play(sound: Sound): void;
  /** Sprays particles from a point of the field. */
  burst(at: Point, burst?: Burst): void;
  /** Floats a short text up from a point of the field. */
  label(at: Point, text: string, style?: Pick<Burst, "tint" | "size" | "seconds">): void;
  /** Shakes the field by up to this many cells, dying away. */
  shake(cells: number): void;
  /** Washes the field with a 0xRRGGBB colour, dying away. */
  flash(color: number): void;
}

interface Particle {
  x: number;
  y: number;
  speedX: number;
  speedY: number;
  age: number;
  readonly life: number;
  readonly look: Burst;
  readonly text?: string;
}

const MAX_PARTICLES = 2000;
const PARTICLE_LAYER = 100;
/** Shake falls to about a third in this time. */
const SHAKE_SECONDS = 0.1;
const FLASH_ALPHA = 0.5;
const FLASH_SECONDS = 0.35;

export class LiveEffects implements Effects {
  #particles: Particle[] = [];
  #shake = 0;
  #flash = { color: 0, alpha: 0 };

  /** With `calm`, for those who ask for less motion, there are no sprays, shakes or flashes. */
  constructor(private readonly speaker: Speaker, private readonly calm: () => boolean) {}

  play(sound: Sound): void {
    this.speaker.play(sound);
  }

  burst({ x, y }: Point, look: Burst = {}): void {
    const { count = 12, speed = 6, seconds = 0.5 } = look;
    const room = this.calm() ? 0 : MAX_PARTICLES - this.#particles.length;
    for (let i = 0; i < Math.min(count, room); i++) {
      const angle = Math.random() * 2 * Math.PI, pace = speed * (0.3 + 0.7 * Math.random());
      const speedX = Math.cos(angle) * pace, speedY = Math.sin(angle) * pace;
      const life = seconds * (0.5 + 0.5 * Math.random());
      this.#particles.push({ x, y, speedX, speedY, age: 0, life, look });
    }
  }

  label({ x, y }: Point, text: string, look: Burst = {}): void {
    if (this.#particles.length >= MAX_PARTICLES) return;
    const speedY = this.calm() ? 0 : -1.5 * (look.size ?? 1);
    this.#particles.push({
      x,
      y,
      speedX: 0,
      speedY,
      age: 0,
      life: look.seconds ?? 0.8,
      look,
      text,
    });
  }

  shake(cells: number): void {
    if (!this.calm()) this.#shake = Math.max(this.#shake, cells);
  }

  flash(color: number): void {
    if (!this.calm()) this.#flash = { color, alpha: FLASH_ALPHA };
  }

  get offset(): Point {
    return { x: (Math.random() * 2 - 1) * this.#shake, y: (Math.random() * 2 - 1) * this.#shake };
  }

  get active(): boolean {
    return this.#particles.length > 0 || this.#shake > 0 || this.#flash.alpha > 0;
  }

  clear(): void {
    this.#particles = [];
    this.#shake = this.#flash.alpha = 0;
  }

  advance(seconds: number): void {
    this.#flash.alpha -= Math.min(this.#flash.alpha, FLASH_ALPHA * seconds / FLASH_SECONDS);
    this.#shake = this.#shake > 0.01 ? this.#shake * Math.exp(-seconds / SHAKE_SECONDS) : 0;
    this.#particles = this.#particles.filter((particle) => {
      particle.speedY += (particle.look.gravity ?? 0) * seconds;
      particle.x += particle.speedX * seconds;
      particle.y += particle.speedY * seconds;
      return (particle.age += seconds) < particle.life;
    });
  }

  draw(pen: Pen): void {
    const { color, alpha } = this.#flash;
    if (alpha > 0) pen.rect(pen.area, color, { alpha, layer: PARTICLE_LAYER });
    for (const { x, y, age, life, look, text } of this.#particles) {
      const { tint, size = text ? 1 : 0.25, sprite = "square" } = look;
      const style = { tint, alpha: Math.min(1, 2 * (1 - age / life)), layer: PARTICLE_LAYER };
      if (text) pen.text(text, x, y, { ...style, size, align: "center", anchor: "middle" });
      else pen.sprite(sprite, x - size / 2, y - size / 2, { ...style, width: size, height: size });
    }
  }
}
