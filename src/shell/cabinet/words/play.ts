export const PLAY_WORDS = {
  // Playing
  anotherLevel: "Another level",
  anotherItem: "(another)",
  unfinishedGame: "The unfinished game",
  unfinishedTitle: "Unfinished game",
  unfinishedText: "You have a game of {level} in progress.",
  continueIt: "Continue it",
  startAgain: "Start again",
  gameReplaced: "Your last game was put aside.",
  deletedGame: "Deleted an unfinished game.",
  undo: "Undo",
  working: "Working...",
  autosaveFailed: "This game is not being saved: {cause}",
};
