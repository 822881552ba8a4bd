// Files that the first release wrote, with what it made of them. Never make them again.
import { type Game, replay, resume, type Run } from "@quadrille/core";
import * as bodies from "./bodies.ts";
import * as senses from "./senses.ts";
import crowdReplay from "./crowd.replay" with { type: "text" };
import crowdSave from "./crowd.save" with { type: "text" };
import driftReplay from "./drift.replay" with { type: "text" };
import driftSave from "./drift.save" with { type: "text" };
import liftsReplay from "./lifts.replay" with { type: "text" };
import liftsSave from "./lifts.save" with { type: "text" };
import pushersReplay from "./pushers.replay" with { type: "text" };
import pushersSave from "./pushers.save" with { type: "text" };
import sweptDriftReplay from "./swept_drift.replay" with { type: "text" };
import sweptDriftSave from "./swept_drift.save" with { type: "text" };
import gatesReplay from "./gates.replay" with { type: "text" };
import gatesSave from "./gates.save" with { type: "text" };
import lookAfterReplay from "./look_after.replay" with { type: "text" };
import lookAfterSave from "./look_after.save" with { type: "text" };
import lookBeforeReplay from "./look_before.replay" with { type: "text" };
import lookBeforeSave from "./look_before.save" with { type: "text" };
import lookWithinReplay from "./look_within.replay" with { type: "text" };
import lookWithinSave from "./look_within.save" with { type: "text" };
import raysReplay from "./rays.replay" with { type: "text" };
import raysSave from "./rays.save" with { type: "text" };
import zeroTimersReplay from "./zero_timers.replay" with { type: "text" };
import zeroTimersSave from "./zero_timers.save" with { type: "text" };

export interface Files {
  game: Game;
  replayText: string;
  saveText: string;
  outcome: { replayed: string; resumed: string; playedOn: string };
}

export const hashAndScore = (run: Run<unknown>) => `${run.hash()} ${run.score}`;

/** The end of the replay, the save as it opens, and the save after 100 more ticks. */
export function outcomeOf({ game, replayText, saveText }: Files) {
  const run = resume(game, saveText);
  return {
    replayed: hashAndScore(replay(game, replayText)),
    resumed: hashAndScore(run),
    playedOn: hashAndScore(run.autoplay(100)),
  };
}

export const ENGINE_FILES: Files[] = [
  {
    game: bodies.crowd,
    replayText: crowdReplay,
    saveText: crowdSave,
    outcome: {
      "replayed": "9b180ec8dace8853 19406",
      "resumed": "b5a28e927e3b3318 8496",
      "playedOn": "e5c32ba594e021dc 13073",
    },
  },
  {
    game: bodies.drift,
    replayText: driftReplay,
    saveText: driftSave,
    outcome: {
      "replayed": "78796da3d6297f17 7508",
      "resumed": "eeeecff924b8bd55 0",
      "playedOn": "073bfb9757ff49be 754",
    },
  },
  {
    game: bodies.lifts,
    replayText: liftsReplay,
    saveText: liftsSave,
    outcome: {
      "replayed": "ea2d855d206e7b9f 13186",
      "resumed": "2e0bf3303741ab7d 4238",
      "playedOn": "b2a31b4dc2099b4a 7590",
    },
  },
  {
    game: bodies.pushers,
    replayText: pushersReplay,
    saveText: pushersSave,
    outcome: {
      "replayed": "99cd3bcb018241fe 32665",
      "resumed": "fa7b23f744f40acc 15652",
      "playedOn": "5c34fb625da24455 15978",
    },
  },
  {
    game: bodies.sweptDrift,
    replayText: sweptDriftReplay,
    saveText: sweptDriftSave,
    outcome: {
      "replayed": "033b813d41accc77 7516",
      "resumed": "79f42cb76d1db662 4",
      "playedOn": "7c21b5fea5a94675 758",
    },
  },
  {
    game: senses.gates,
    replayText: gatesReplay,
    saveText: gatesSave,
    outcome: {
      "replayed": "9e636ac430610bfb 3653",
      "resumed": "d4f455ea349286d1 1249",
      "playedOn": "65c14d3ea0bce115 2151",
    },
  },
  {
    game: senses.lookAfter,
    replayText: lookAfterReplay,
    saveText: lookAfterSave,
    outcome: {
      "replayed": "d54b6365e76b25c2 2496",
      "resumed": "c6781e7eb2ff84fb 839",
      "playedOn": "3ed7aa331af88216 1483",
    },
  },
  {
    game: senses.lookBefore,
    replayText: lookBeforeReplay,
    saveText: lookBeforeSave,
    outcome: {
      "replayed": "83da36510e3da6e9 2480",
      "resumed": "be9110f1c2e70578 823",
      "playedOn": "ebbe2da91c7a8dd4 1451",
    },
  },
  {
    game: senses.lookWithin,
    replayText: lookWithinReplay,
    saveText: lookWithinSave,
    outcome: {
      "replayed": "257afe5639e8632f 9200",
      "resumed": "6b7933b6eb8e3803 3127",
      "playedOn": "6c41722f811e06ef 5435",
    },
  },
  {
    game: senses.rays,
    replayText: raysReplay,
    saveText: raysSave,
    outcome: {
      "replayed": "54561f3a96b48a6e 3866",
      "resumed": "e28c46a6cc5b3db2 1409",
      "playedOn": "28665e001ea3fd6b 2365",
    },
  },
  {
    game: senses.zeroTimers,
    replayText: zeroTimersReplay,
    saveText: zeroTimersSave,
    outcome: {
      "replayed": "eaf610dcde265e48 2034",
      "resumed": "bed7784b631b1aaa 233",
      "playedOn": "2f22700321daf70b 660",
    },
  },
];
