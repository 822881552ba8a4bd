/** How many rounds to time: `usual`, unless the page was asked for fewer. */
export function rounds(usual: number): number {
  return Math.min(usual, Number(new URLSearchParams(location.search).get("rounds")) || usual);
}
