// A cabinet among other things on a page, with the page's own words and colours.
import { play } from "@quadrille/core/shell";
import { tallyCabinet } from "../support/shell/cabinets.ts";

const { game, commands } = tallyCabinet();
const actions = { point: { keys: ["Space"] }, win: { keys: ["KeyK"] }, lose: { keys: ["KeyL"] } };
const bare = location.hash === "#bare";

document.body.innerHTML = `<p id="prose">Some prose.</p>
  <div id="game" style="height: 540px; --quadrille-accent: #ff00ff; --quadrille-font: serif"></div>`;

const playing = play({
  game: { ...game, actions },
  commands: [...commands!, {
    label: "Ask",
    perform: async ({ ask, say }) => say(await ask("Note", "Text") ?? ""),
  }],
  scoreLabel: "Coins",
  endDelay: 0,
  ...location.hash === "#broken" && { results: () => JSON.parse("{") },
  ...bare && { rewind: false, library: false, words: { play: "Spielen", paused: "Pause!" } },
}, document.querySelector<HTMLElement>("#game")!);

export const page = { playing };
