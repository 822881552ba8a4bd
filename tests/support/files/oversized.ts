// Files just past each limit, made to cost as much as they can, with the refusal that each must get.
import { simulate } from "@quadrille/core";
import sokoban from "../../../games/sokoban/game.ts";
import { resealed } from "./mutate.ts";

const MEGABYTE = 2 ** 20, BOARD = "#####\n#@$.#\n#####\n\n";
const forged = (from: RegExp, to: string) =>
  resealed(simulate(sokoban).turns("up").save().replace(from, to));

export const OVERSIZED: Record<string, [make: () => string, refusal: RegExp]> = {
  "any file": [() => "#".repeat(32 * MEGABYTE + 1), /the most is 32 MB/],
  "library": [
    () => `{"format": "quadrille-library"${" ".repeat(256 * MEGABYTE)}`,
    /the most is 256 MB/,
  ],
  "level file": [() => BOARD.repeat(MEGABYTE), /a level file is at most 16 MB/],
  "tabs": [() => "\t#".repeat(7 * MEGABYTE), /with tabs as spaces/],
  "lines": [() => "#\n".repeat(7 * MEGABYTE), /too many lines/],
  "level's side": [() => `${"#".repeat(5 * MEGABYTE)}\n`.repeat(3), /the most is 256 by 256/],
  "levels": [() => BOARD.repeat(149_000), /too many levels/],
  "SLC levels": [
    () => `<S><LevelCollection>${"<Level/>".repeat(MEGABYTE)}</LevelCollection></S>`,
    /too many levels/,
  ],
  "compact levels": [() => "0000F01C02D\n".repeat(599_000), /too many levels/],
  "grid levels": [() => "[[5,4,3]]\n".repeat(599_000), /too many levels/],
  "grid's side": [() => `[${"[1,1,1],".repeat(MEGABYTE)}]`, /over 256 squares on a side/],
  "one run": [() => "999999999999#|#@$.#|5#", /expands to more than/],
  "many runs": [() => "255(255#|)\n\n".repeat(299_000), /with its runs written out/],
  "empty rows": [() => "#65000|\n\n".repeat(299_000), /too many rows/],
  "nested runs": [() => `${"2(".repeat(MEGABYTE)}#|`, /nest deeper than 32/],
  "moves": [() => "999(999(999(lurd)))", /expands to more than 1000000/],
  "XML depth": [() => "<a>".repeat(5 * MEGABYTE), /nests too deep/],
  "XML elements": [() => `<a>${"<b/>".repeat(3 * MEGABYTE)}</a>`, /too many elements/],
  "snake file": [
    () => `10 10\n1 1 1 1\n0${"\n".repeat(31 * MEGABYTE)}`,
    /a snake file is at most 4 MB/,
  ],
  "SkLine file": [
    () => `{"rank_list": ${"[".repeat(31 * MEGABYTE)}`,
    /a SkLine file is at most 1 MB/,
  ],
  "wall": [() => `hitbricks wall${"\n#".repeat(15 * MEGABYTE)}`, /a wall is at most 0.1 MB/],
  "replay's lines": [() => `quadrille-replay 1${"\n".repeat(31 * MEGABYTE)}`, /too many lines/],
  "replay's ticks": [() => forged(/^ticks 1/m, "ticks 20000001"), /from 0 to 20000000/],
  "replay's inputs": [
    () => forged(/^inputs .*/m, `inputs 1${"Aa".repeat(2 * MEGABYTE)}`),
    /past the limit of 1048576 inputs/,
  ],
  "save's entities": [
    () => forged(/"generations":\[[^\]]*/, '"generations":[{"run":2000000,"of":0},0'),
    /from 0 to 2000000/,
  ],
};
