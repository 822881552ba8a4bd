// Saves with bodies past ±90,000 cells. The first release wrote them, but could not open them.
import { drift, sweptDrift } from "./bodies.ts";
import driftSave from "./drift_far.save" with { type: "text" };
import sweptDriftSave from "./swept_drift_far.save" with { type: "text" };
import type { Files } from "./stored.ts";

/** The outcomes are those of the run that each was saved from. */
export const FAR_SAVES: Files[] = [
  {
    game: drift,
    replayText: driftSave,
    saveText: driftSave,
    outcome: {
      replayed: "912884acc5162994 1384",
      resumed: "912884acc5162994 1384",
      playedOn: "8c3b9689b8518700 2384",
    },
  },
  {
    game: sweptDrift,
    replayText: sweptDriftSave,
    saveText: sweptDriftSave,
    outcome: {
      replayed: "3521410427bcedee 1388",
      resumed: "3521410427bcedee 1388",
      playedOn: "c996018032a38135 2388",
    },
  },
];
