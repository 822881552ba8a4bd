import assert from "node:assert/strict";
import { DivergenceError, replay, resume, simulate, SystemError, textSheet } from "@quadrille/core";
import { readWall } from "../../games/hitbricks/editor.ts";
import hitbricks from "../../games/hitbricks/game.ts";
import { readConfig, readRanking } from "../../games/skline/files.ts";
import skline from "../../games/skline/game.ts";
import { readLurd } from "../../games/sokoban/files/lurd.ts";
import { readLevels } from "../../games/sokoban/files/read.ts";
import { writeCollection } from "../../games/sokoban/files/write.ts";
import sokoban from "../../games/sokoban/game.ts";
import { builtInLevels } from "../../games/sokoban/settings.ts";
import { decodeText } from "../../src/core/decode.ts";
import { linkTo, replayInLink } from "../../src/shell/files/link.ts";
import { GAMES } from "../support/games/games.ts";
import { mutations, resealed } from "../support/files/mutate.ts";
import { latin1, SKLINE_CONFIG, SKLINE_RANKING, SLC } from "../support/files/samples.ts";

const art = `// A comment.
k = 14152b
b = 41a6f6
y = ffd45e
o = e8912d
g = 8b94b8
d = 59618a

[square]
#

[disc    hero     coin     wall]
..####.. ..bbbb.. ..yyyy.. gggkgggg
.######. .bbbbbb. .y#yyyo. dddkgddd
######## bb#kb#kb y#yooyyo dddkgddd
######## bb#kb#kb y#yooyyo kkkkkkkk
######## bbbbbbbb yyyooyyo gggggggk
######## bbbbbbbb yyyooyyo gddddddk
.######. .bbbbbb. .yyyyyo. gddddddk
..####.. .bb..bb. ..oooo.. kkkkkkkk
`;

/** A level that a reader lets through must be playable. */
function openLevels(text: string) {
  for (const { rows, error } of readLevels(text, "the-file").levels) {
    if (error) throw new Error(error);
    simulate(sokoban, { settings: { board: rows.join("\n") } }).turns("right");
  }
}

const config = readConfig(SKLINE_CONFIG, "config.json").config;

/** The snakes' files are fuzzed beside their other tests, and the library file beside its own. */
const READERS: Record<string, [sample: string, open: (text: string) => unknown, error?: RegExp]> = {
  "SLC": [SLC.replace("#@$. ", "#@$.#"), openLevels],
  "SOK": [
    writeCollection({ ...builtInLevels(), levels: builtInLevels().levels.slice(0, 3) }, true),
    openLevels,
  ],
  "run-length": ["5#|#@$.#|2(2#)#", openLevels],
  "compact": ["0000F01C02D", openLevels],
  "grid": ["[[1,1,1],[5,4,3]]", openLevels],
  "LURD": ["2(dd2u)rR3l", readLurd, /^The moves /],
  "SkLine config": [
    SKLINE_CONFIG,
    (text) => simulate(skline, { settings: readConfig(text, "the-file") }).step(40),
  ],
  "SkLine ranking": [SKLINE_RANKING, (text) => readRanking(text, "the-file")],
  "wall": [
    "hitbricks wall\n###\n2o3\nX.X",
    (text) => simulate(hitbricks, { settings: { wall: readWall(text, "the-file") } }),
  ],
  "sprite sheet": [art, (text) => textSheet(text, "the-file")()],
  "encoded text": ['<?xml encoding="latin1"?>é', (text) => decodeText(latin1(text), "the-file")],
};

for (const [name, [sample, open, expected = /^the-file/]] of Object.entries(READERS)) {
  Deno.test(`${name}: a mutated file opens, or gets an error of ours`, () => {
    open(sample);
    let refused = 0;
    for (const text of mutations(sample, 400)) {
      try {
        open(text);
      } catch (error) {
        assert.match((error as Error).message, expected, `${error}\n${text}`);
        refused++;
      }
    }
    assert.ok(refused > 0 && refused < 400, `${refused} refused`);
  });
}

for (const game of GAMES) {
  Deno.test(`${game.name}: a mutated save is refused, and so is a forged one unless it plays`, () => {
    const save = simulate(game, { settings: game === skline ? { config } : {} }).autoplay(2).save();
    const heading = save.slice(0, save.indexOf("snapshot"));
    const forgeries = [
      ...mutations(save, 100),
      ...[...mutations(heading, 200)].map((text) => `${text}\nend`),
    ];
    let opened = 0;
    for (const text of forgeries) {
      if (text.replace(/\s/g, "") !== save.replace(/\s/g, "")) {
        assert.throws(() => resume(game, text, { fileName: "f" }), /^Error: f /);
      }
      try {
        const run = resume(game, resealed(text), { fileName: "f", tick: 0 });
        run.seek(Math.min(run.length, 100)).hash();
        opened++;
      } catch (error) {
        const isOurs = error instanceof DivergenceError || error instanceof SystemError ||
          /^f\b/.test((error as Error).message);
        assert.ok(isOurs, `${(error as Error).stack}\n${text.slice(0, 600)}`);
      }
    }
    assert.ok(opened > 0 && opened < forgeries.length / 2, `${opened} opened`);
  });
}

Deno.test("a link gives back its replay, and a mutated one gives that or an error of ours", async () => {
  const text = simulate(sokoban).autoplay(3).record(),
    link = await linkTo("http://localhost/#/old", "sokoban", text);
  const [start, code] = new URL(link).hash.split("=");
  assert.equal(await replayInLink("sokoban", `${start}=${code}`), text);
  for (const changed of mutations(code, 100)) {
    const result = await replayInLink("sokoban", `${start}=${changed}`)
      .then((found = text) => replay(sokoban, found).record()).catch((error) => error.message);
    assert.ok(result === text || /^The replay (in this link )?(is|has been) /.test(result), result);
  }
});
