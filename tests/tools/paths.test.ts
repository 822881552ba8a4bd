import assert from "node:assert/strict";
import { posix, win32 } from "node:path";
import { foldersUp, formerPath, lonePath } from "../../src/tools/bundler/former_paths.ts";
import { foldersFrom, isInside, packageAround, pathKey, wayTo } from "../../src/tools/paths.ts";

const GAME = "C:\\Users\\Me\\game";

Deno.test("on Windows a path is inside its folder in any spelling, and nowhere else", () => {
  for (const folder of [GAME, `${GAME}\\`, "c:/users/me/GAME"]) {
    for (const path of [GAME, `${GAME}\\src\\a.ts`, "c:/USERS/me/game/..dots/a.ts"]) {
      assert.ok(isInside(folder, path, win32), path);
    }
    for (
      const path of [`${GAME}2\\a.ts`, `${GAME}\\..\\a.ts`, `D${GAME.slice(1)}`, "\\\\nas\\game\\a"]
    ) assert.ok(!isInside(folder, path, win32), path);
  }
  assert.equal(pathKey("c:/users/ME/x/../game", win32), pathKey(GAME, win32));
  assert.equal(wayTo(GAME, "c:\\users\\me\\game\\src\\Part.ts", win32), "src/Part.ts");
  assert.deepEqual(foldersFrom("C:\\a\\b", win32), ["C:\\a\\b", "C:\\a", "C:\\"]);
});

Deno.test("elsewhere case and backslashes are part of a name", () => {
  assert.ok(!isInside("/game", "/Game/a.ts", posix));
  assert.ok(!isInside("/game", "/game\\a.ts", posix));
  assert.notEqual(pathKey("/a", posix), pathKey("/A", posix));
});

Deno.test("a file's package is the nearest, with either slash", () => {
  const folder = `${GAME}\\node_modules\\a\\node_modules\\@s\\b`;
  assert.deepEqual(packageAround(`${folder}\\lib\\c.js`), {
    folder,
    name: "@s/b",
    file: "lib/c.js",
  });
  assert.equal(packageAround("/game/node_modules/a/b.js")?.folder, "/game/node_modules/a");
  assert.equal(packageAround(`${GAME}\\my_node_modules\\a\\b.js`), undefined);
});

Deno.test("a carried file keeps its neighbours on Windows: above the project, or on another drive", () => {
  const paths = (...files: string[]) =>
    files.map((file) => formerPath(GAME, file, foldersUp(GAME, files, win32), win32));
  assert.deepEqual(paths(`${GAME}\\maps\\a.tmx`, "c:\\users\\me\\game\\b.png"), [
    "/0/maps/a.tmx",
    "/0/b.png",
  ]);
  assert.deepEqual(paths(`${GAME}\\a.tmx`, "C:\\Users\\Me\\art\\b.png"), [
    "/1/game/a.tmx",
    "/1/art/b.png",
  ]);
  assert.deepEqual(paths("D:\\art\\a.tmx", "D:\\b.png"), ["/0/D:/art/a.tmx", "/0/D:/b.png"]);
  assert.deepEqual(paths("\\\\nas\\art\\a.tmx"), ["/0/nas/art/a.tmx"]);
  assert.equal(lonePath(GAME, `${GAME}\\art\\b.png`, win32), "/0/art/b.png");
  for (const outside of ["D:\\private\\b.png", "C:\\private\\b.png"]) {
    assert.equal(lonePath(GAME, outside, win32), "/0/b.png");
  }
});
