import { checkInteger, checkKeys, describe } from "../../core/describe.ts";
import { Hasher } from "../../core/hash.ts";
import { ENGINE_REVISION } from "../../core/revision.ts";
import type { Effects } from "../../host/effects.ts";
import type { Game } from "../../host/game.ts";
import { countPlayers, hasPlayer, ownerOf } from "../../host/input/players.ts";
import { toJson } from "../../time/format/json.ts";
import { resolveSettings } from "../../time/rules.ts";
import type { Socket } from "../socket.ts";
import { type Hello, PROTOCOL, type Terms } from "../protocol.ts";
import { cleanName, ROOM_NAME } from "../names.ts";

/** How a client comes into a room. */
export interface MatchOptions<Settings> {
  /** What the others see the player called. It is cut to 32 characters. */
  readonly name?: string;
  /** The settings to play with: a room with other settings refuses the client. The default is the room's. */
  readonly settings?: Partial<Settings>;
  /** The default is `"either"`: a player if there is a seat, and otherwise a spectator. */
  readonly role?: "player" | "spectator" | "either";
  /** An earlier `match.secret`, to have that seat back after a reload. */
  readonly secret?: string;
  /** If false, a room that does not exist is an error, and is not made. */
  readonly create?: boolean;
  /** Ticks before the player's own input takes effect. More means fewer corrections. The default is 1 at 60 ticks a second. */
  readonly inputDelay?: number;
  /** Takes the game's feedback while no mount is attached. */
  readonly effects?: Effects;
  /** Opens a socket to the address. The default is a `WebSocket`. */
  connect?(address: string): Socket;
}

const OPTIONS = "name settings role secret create inputDelay effects connect".split(" ");

export function checkAddress(address: string): void {
  const [, room = ""] = /^wss?:\/\/[^/]+(?:\/[^?#]*)?\/([^/?#]*)(?:\?[^#]*)?$/.exec(address) ?? [];
  if (ROOM_NAME.test(room)) return;
  throw new Error(
    `${describe(address)} is not a room's address: write ws://HOST:PORT/ROOM, ` +
      "where ROOM is up to 64 letters, digits, - and _",
  );
}

function termsOf<S>(game: Game<S>, chosen: Partial<S> | undefined): Terms {
  // A game that is for one by default is for two here.
  const isForOne = countPlayers(game.actions, game.settings ?? {}) < 2;
  const rules = isForOne ? { ...game, settings: { ...game.settings!, players: 2 } } : game;
  const settings = resolveSettings(rules, chosen), seats = countPlayers(game.actions, settings);
  if (seats < 2) {
    throw new Error(`A match needs two players or more, and the setting players is ${seats}`);
  }
  return { settings: toJson(settings, "settings"), seats, turnBased: !!game.turnBased };
}

/** What a client says on its first socket. It throws if the game cannot be played online so. */
export function firstHello<S>(game: Game<S>, options: MatchOptions<S>): Hello {
  checkKeys("match option", options, OPTIONS);
  checkInteger("The input delay", options.inputDelay ?? 0, 0, 60);
  const { name = "", role = "either", secret = null, settings } = options;
  const owners = Object.entries(game.actions).map(([name, action]) => [name, ownerOf(action) ?? 0]);
  if (!hasPlayer(game, 2)) {
    throw new Error(
      `Game ${game.name} has no action for player 2: use playerArrows, playerActions or player`,
    );
  }
  const mayCreate = (options.create ?? true) && secret === null;
  return {
    protocol: PROTOCOL,
    game: game.name,
    version: game.version ?? 1,
    build: new Hasher().add([ENGINE_REVISION, !!game.turnBased, owners]).finish(),
    settings: settings ? termsOf(game, settings).settings : null,
    create: mayCreate ? termsOf(game, settings) : null,
    name: cleanName(name),
    role,
    secret,
    resume: null,
  };
}
