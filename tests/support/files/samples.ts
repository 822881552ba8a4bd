// Small files of our own, in the originals' formats.
import { KINDS } from "../../../games/skline/settings.ts";

export const SNAKE_CONFIG = "5\n77\n1\n0.5 0.25 0.25\n";
export const SNAKE_MAP = "10 10\n1 1 0 0\n1\n2 7\n";
export const SNAKE_RECORD = "quick\ngarden\n8 6 2 \n0 0 0 d\n5 2 3 d\n0 0 0 w\n";

export const SKLINE_CONFIG = JSON.stringify(
  {
    difficulty: 1,
    tps: 20,
    diff_cfg: {
      1: {
        map_size: [24, 12],
        short_sight: [5, 3],
        init_velo: 0.25,
        triggers: {
          summon: Object.fromEntries(KINDS.map((kind) => [kind, kind === "myopia" ? 1 : 0])),
          last_for: {
            accelerate: 4,
            decelerate: 4,
            myopia: 2,
            bomb: { flash: 2, explode: 0.4 },
            invincibility: 8,
          },
        },
      },
    },
  },
  null,
  2,
);
export const SKLINE_RANKING = '{"rank_list": [["2025-01-02 03:04:05", 7.5]]}';

export const SLC = `<?xml version="1.0" encoding="ISO-8859-1"?>
<!DOCTYPE SokobanLevels SYSTEM "SokobanLev.dtd">
<SokobanLevels><Title>Café set</Title><Description>Two &amp; a bad one</Description>
<LevelCollection Copyright="The Quadrille authors">
<Level Id="Bend"><L>######</L><L>#   .#</L><L>#@$  #</L><L>#    #</L><L>######</L></Level>
<Level Id="Open"><L>#####</L>
<L>#@$. </L><L>#####</L></Level>
<Level Id="Line"><L>#####</L><L>#@$.#</L><L>#####</L></Level>
</LevelCollection></SokobanLevels>`;

export const latin1 = (text: string) => Uint8Array.from(text, (letter) => letter.charCodeAt(0));
