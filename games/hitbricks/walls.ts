// The built-in walls: `#` is a brick, `2` and `3` take that many hits, `o` frees a ball, `X` is steel.

/** A wall for each shape of field. The two have the same bricks, so their scores compare. */
export interface Walls {
  wide(): readonly string[];
  tall(): readonly string[];
}

const solid = (across: number, down: number) => (): string[] =>
  new Array(down).fill("#".repeat(across));

export const THE_WALL: Walls = { wide: solid(10, 3), tall: solid(5, 6) };

export const HARD_CRUST: Walls = {
  wide: () => [
    "....2222....",
    "..22#oo#22..",
    ".2########2.",
    "2##########2",
  ],
  tall: () => [
    "..22..",
    ".2##2.",
    "2#oo#2",
    "2####2",
    "2####2",
    "######",
    "2#..#2",
  ],
};

export const JUGGLER: Walls = {
  wide: () => [
    "o##o####o##o",
    "############",
    "..2..oo..2..",
    "############",
    "#o#......#o#",
  ],
  tall: () => [
    "o#oo#o",
    "######",
    "######",
    "2.oo.2",
    "######",
    "######",
    "######",
    "#o##o#",
  ],
};

export const THE_KEEP: Walls = {
  wide: () => [
    "..3.3..3.3..",
    "..2o2222o2..",
    "..2##oo##2..",
    "..2######2..",
    "XX.2o22o2.XX",
    ".....XX.....",
  ],
  tall: () => [
    "3.33.3",
    "2o22o2",
    "2#oo#2",
    "2####2",
    "2####2",
    "2o22o2",
    "X.XX.X",
  ],
};

export const GREAT_WALL: Walls = { wide: solid(500, 200), tall: solid(400, 250) };
