// Sokoban: the `push` system is the rule, and `turnBased` brings undo and redo with it.
import * as q from "@quadrille/core";

const LEVEL = [
  "#########",
  "#   #   #",
  "# $   . #",
  "#@ $# . #",
  "# $   . #",
  "#   #   #",
  "#########",
];
const SOLUTION = "urrrrurdlllllddrrrrllulurrr";

export const Player = q.defineComponent("Player");
export const Goal = q.defineComponent("Goal");

const sheet = q.textSheet(`
  o = e0a04a
  d = 8a5526
  g = 55c96f
  [crate    goal]
  dddddddd  ........
  dooooddd  ........
  doooddod  ..g..g..
  dooddood  ...gg...
  doddoood  ...gg...
  dddooood  ..g..g..
  ddoooood  ........
  dddddddd  ........
`);

function setup(world: q.World): void {
  for (const [y, row] of LEVEL.entries()) {
    for (const [x, letter] of [...row].entries()) {
      const at = q.Position.at(x, y);
      if (letter === "#") world.spawn(at, q.Tile({ solid: true }), q.Sprite("wall"));
      if (letter === "$") world.spawn(at, q.Tile({ pushable: true }), q.Sprite("crate"));
      if (letter === ".") world.spawn(at, Goal(), q.Sprite("goal", { layer: -1 }));
      if (letter === "@") world.spawn(at, Player(), q.Sprite("hero"));
    }
  }
}

function walk(world: q.World): void {
  for (const direction of world.input.presses(q.DIRECTIONS)) {
    world.emit(q.Step, { entity: world.only(Player), direction });
  }
}

function goalsLeft(world: q.World): number {
  const isBare = (goal: q.Entity) => q.tilesAt(world, world.get(goal, q.Position)).length === 0;
  return [...world.each(Goal)].filter(isBare).length;
}

function judge(world: q.World): void {
  if (goalsLeft(world) === 0) world.end("won");
}

export default q.defineGame({
  name: "crates",
  field: { width: LEVEL[0].length, height: LEVEL.length },
  turnBased: true,
  rate: 10,
  actions: q.arrows,
  setup,
  systems: [walk, q.push, judge],
  sprites: [sheet],
  glyphs: { wall: "#", crate: "$", goal: "x", hero: "@" },
  hud(world, pen) {
    pen.rect({ x: 0, y: 0, width: 3, height: 1 }, 0x1a1c2c);
    pen.text(`${goalsLeft(world)} TO GO`, 0.25, 0.25, { size: 0.5 });
  },
  feedback(world, effects) {
    for (const { pushed } of world.events(q.Stepped)) {
      effects.play({ notes: [pushed ? 160 : 320], seconds: 0.04, wave: "triangle" });
    }
  },
  demo: (world) => q.DIRECTIONS.filter((way) => way[0] === SOLUTION[world.tick]),
});
