import { type SoundName, SOUNDS } from "../state/sounds.ts";
import { pageStorage } from "../storage/page_storage.ts";
import { Volumes } from "../storage/volumes.ts";
import { createTonePlayer } from "../views/sounds.ts";

export type PlaySound = (name: SoundName) => Promise<void>;

/** The menus' sounds, where no game is open. A game or another tab may have changed the volume. */
export function createLobbySounds(life: AbortSignal): PlaySound {
  const storage = pageStorage(), volumes = new Volumes(storage), play = createTonePlayer(life);
  return async (name) => {
    const [muted] = await Promise.all([storage.get<boolean>("muted"), volumes.load()]);
    const volume = muted ? 0 : volumes.gain("sound");
    if (volume > 0 && !life.aborted) play(SOUNDS[name], volume);
  };
}
