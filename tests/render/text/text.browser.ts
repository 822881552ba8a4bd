import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { ROOT } from "../../support/tools/dev_server.ts";
import { browserTest } from "../../support/browser/page.ts";
import { deno } from "../../support/tools/project.ts";
import { FONT_FILES, mismatch } from "../../support/render/words.ts";
import type { draw } from "./text_page.ts";

const LINES = [
  ["Größe AVATAR office Ελλάδα Мир", FONT_FILES.dejavu],
  ["مَرْحَبًا (النقاط: 120) لا Bob!", FONT_FILES.dejavu],
  ["Hi שָׁלוֹם (עולם) 12, Bob", FONT_FILES.dejavu],
  ["हिन्दी क्षत्रिय किताब धर्म", FONT_FILES.hindi],
  ["你好，世界！", FONT_FILES.chinese],
  ["Tý Größe", FONT_FILES.otf],
  ["中文 OK", `${ROOT}tests/render/text/fonts/pixel.woff2`],
  ["Größe", undefined],
] as const;

browserTest(
  "a page draws each script as a headless picture does, and has the system's fonts for the rest",
  { entry: "tests/render/text/text_page.ts", gpu: "software", context: { deviceScaleFactor: 2 } },
  async ({ page, go, read }) => {
    const fetched: string[] = [];
    page.on("request", (request) => fetched.push(request.url()));
    for (const path of new Set(LINES.flatMap(([, path]) => path ?? []))) {
      await page.route(
        ({ pathname }) => pathname === encodeURI(path),
        (to) => to.fulfill({ path }),
      );
    }
    await go();
    type Drawn = Awaited<ReturnType<typeof draw>>;
    const pictureOf = ({ pixels, width }: Drawn) => (
      { width: 512, height: 96, data: Buffer.from(pixels, "base64"), cells: width }
    );
    const inPage = async (...given: Parameters<typeof draw>) =>
      pictureOf(await read(`main.draw(...${JSON.stringify(given)})`) as Drawn);

    const { code, out, err } = await deno([
      "run",
      "-R",
      "tests/render/text/text_headless.ts",
      JSON.stringify(LINES),
    ]);
    assert.equal(code, 0, err);
    const expected = (JSON.parse(out) as Drawn[]).map(pictureOf);
    for (const [i, [text, path]] of LINES.entries()) {
      const headless = expected[i];
      const shown = await inPage(i === 1 ? "webgpu" : "canvas2d", text, path);
      assert.ok(mismatch(shown, headless) < 0.01, `${text}: ${mismatch(shown, headless)}`);
      assert.ok(Math.abs(shown.cells - headless.cells) < 0.02, text);
    }

    // Boxes would all look alike.
    for (const path of [undefined, FONT_FILES.otf]) {
      const [snake, one] = [
        await inPage("canvas2d", "蛇", path),
        await inPage("canvas2d", "一", path),
      ];
      assert.ok(mismatch(snake, one) > 0.3);
    }
    // In a line that runs right to left, the number is at the left.
    const [score, number] = [await inPage("canvas2d", "نقاط: 12"), await inPage("canvas2d", "12")];
    const leftEnd = (data: Uint8Array) => data.filter((_, i) => (i >> 2) % 512 < 80).join();
    assert.ok(leftEnd(score.data) === leftEnd(number.data));
    assert.deepEqual(fetched.filter((url) => url.includes("shaper")), []);
  },
);
