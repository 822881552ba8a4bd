/** What the level picker says. */
export const LEVEL_WORDS = {
  pickerSet: "Level set",
  pickerBuiltIn: "Built-in levels",
  pickerCount: { one: "{count} level, {solved} solved", other: "{count} levels, {solved} solved" },
  pickerFind: "Find level",
  pickerFindHint: "Number or title",
  pickerNoMatch: "No such level.",
  pickerHelp: "You can also drop a level file on the page.",
  pickerNew: "New level",
  pickerCopyWhich: "Choose a level, to edit a copy of it.",
  levelName: "Level {number}: {title}",
  levelBroken: "cannot be played",
  levelSolved: "solved {counts}",
  // A game gives its labels in the plural only.
  levelBest: { one: "{unit}: {count}", other: "{count} {unit}" },
  levelSolvedWithHelp: "solved with help",
  levelUnfinished: "unfinished",
  levelFigure: "{label}: {count}",
};
