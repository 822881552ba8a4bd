import { loadFile, nameOfFile } from "../../core/files.ts";

/** The rate of most devices. A buffer plays at any other too. */
export const USUAL_SAMPLE_RATE = 48000;

/** By address. Every game on the page shares them. */
const sounds = new Map<string, Promise<AudioBuffer>>();

/** Needs no key press or tap, so it can be done before sound is allowed. */
export async function decodeFile(file: URL, sampleRate = USUAL_SAMPLE_RATE): Promise<AudioBuffer> {
  const { buffer } = await loadFile(file);
  try {
    return await new OfflineAudioContext(1, 1, sampleRate).decodeAudioData(buffer as ArrayBuffer);
  } catch (cause) {
    throw new Error(
      `${nameOfFile(file)} cannot be played: it is damaged, or this browser lacks its format`,
      { cause },
    );
  }
}

/** A sound, decoded once. One that fails is tried again when it is next asked for. */
export function loadSound(file: URL): Promise<AudioBuffer> {
  const key = `${file}`;
  let sound = sounds.get(key);
  if (!sound) {
    sounds.set(key, sound = decodeFile(new URL(key, globalThis.document?.baseURI)));
    sound.catch(() => sounds.delete(key));
  }
  return sound;
}
