import { localPlayer, type World } from "@quadrille/core";

/** Each player's colour. Their sprites, such as `head1` and `mark1`, differ in shape as well. */
const COLORS = [0x4cc3ff, 0xff6fa8, 0xffe27a, 0xb79bff];

export function colorOf(player: number): number {
  return COLORS[player - 1];
}

export function nameOf(world: World, player: number): string {
  return player === localPlayer(world) ? "You" : `P${player}`;
}
