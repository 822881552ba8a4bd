// What an arcade shows of the game. It imports nothing, so a first page does not wait for the rest.
export const card = {
  name: "wick",
  title: "Wick",
  blurb:
    "You are the last candle alight. Hold off the swarm until midnight, and slay the Moth Queen.",
  controls: [["WASD", "move"], ["mouse", "aim"], ["Space / click", "dash"], [
    "arrows, Enter",
    "player 2",
  ]],
  picture: new URL("./assets/poster.png", import.meta.url),
} as const;
