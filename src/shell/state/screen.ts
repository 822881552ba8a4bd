export type Screen =
  | "loading"
  | "splash"
  | "title"
  | "playing"
  | "paused"
  | "ending"
  | "results"
  | "watching"
  | "failed";
/** Opens over a screen, and goes back to it. */
export type Dialog = "ranking" | "levels" | "library" | "help" | "editor";
