/** Under `dev`, the page keeps the author's tools under this key. No other build holds them. */
export const DEV_HOOK = Symbol.for("quadrille.dev");

export function isUnderDev(): boolean {
  return DEV_HOOK in globalThis;
}
