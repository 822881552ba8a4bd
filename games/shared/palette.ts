/** The colours that the arcade's games share, so that they look like one family. */
export const PALETTE = {
  night: 0x14152b,
  floor: 0x1b1d3a,
  floorLight: 0x202345,
  slate: 0x59618a,
  mist: 0x9aa3c7,
  paper: 0xf4f1e8,
  gold: 0xffd45e,
  green: 0x5fe08a,
  red: 0xff5468,
  pink: 0xf06be0,
  sky: 0x41a6f6,
} as const;
