import { decodeText } from "../../../src/core/decode.ts";

const DATA = new URL("../../../../shared/data/", import.meta.url);

export const dataPath = (name: string) => decodeURIComponent(new URL(name, DATA).pathname);
export const readData = (name: string) => Deno.readFileSync(dataPath(name));
export const readText = (name: string) => decodeText(readData(name), name);
export const readJson = (name: string) => JSON.parse(readText(name));

const hasData = await Deno.stat(DATA).then(() => true, () => false);
if (!hasData) console.warn(`${dataPath("")} is absent, so the tests that read it are skipped.`);

/** A test that reads the reference data, and is reported as skipped without it. */
export function dataTest(name: string, fn: () => void | Promise<void>) {
  Deno.test({ name, ignore: !hasData, fn });
}
