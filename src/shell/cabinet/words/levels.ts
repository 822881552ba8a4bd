/** What the level picker says. */
export const LEVEL_WORDS = {
  pickerHeading: "Levels",
  pickerSet: "Level set",
  pickerBuiltIn: "Built-in levels",
  pickerCount: { one: "{count} level, {solved} solved", other: "{count} levels, {solved} solved" },
  pickerFind: "Find level",
  pickerFindHint: "Number or title",
  pickerNoMatch: "No such level.",
  pickerHelp: "You can also drop a level file on the page.",
  pickerNew: "New level",
  pickerEditCopy: "Edit a copy",
  pickerEdit: "Edit",
  pickerCopyWhich: "Choose a level, to edit a copy of it.",
  tileName: "Level {number}: {title}",
  tileBroken: "cannot be played",
  tileSolved: "solved {counts}",
  // A game gives its labels in the plural only.
  tileCount: { one: "{unit}: {count}", other: "{count} {unit}" },
  tileSolvedWithHelp: "solved with help",
  tileUnfinished: "unfinished",
  tileFigure: "{label}: {count}",
};
