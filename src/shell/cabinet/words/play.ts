/** What the shell says over a game: of rewinding, and of the way through its levels. */
export const PLAY_WORDS = {
  secondsRewound: "-{seconds} s",
  getReady: "Get ready",
  // {control} is shown as a key, or as the toolbar's button.
  rewindOffer: "Hold {control} to rewind",
  undoOffer: "Press {control} to undo",
  levelOfSet: "{number} of {count}",
  controlNextLevel: "next level",
  controlPreviousLevel: "previous level",
  noNextLevel: "There is no level after this one.",
  noPreviousLevel: "There is no level before this one.",
};
