// Prints what text_page.ts returns, but drawn with no page. It is a process of its own because only
// one file of a test run may request an adapter.
import { Buffer } from "node:buffer";
import { pathToFileURL } from "node:url";
import { loadFont, measureText, simulate } from "../../../mod.ts";
import { poster } from "../../support/render/words.ts";

const drawn = [];
for (const [text, path] of JSON.parse(Deno.args[0])) {
  const font = path ? await loadFont(pathToFileURL(path)) : undefined;
  const run = simulate(poster((pen) => pen.text(text, 1, 1, { font })));
  const pixels = Buffer.from((await run.pixels({ scale: 32 })).data).toString("base64");
  drawn.push({ pixels, width: measureText(text, { font }).width });
}
console.log(JSON.stringify(drawn));
