/** The bytes in use once garbage is collected, typed arrays included. It needs V8's `--expose-gc`. */
export async function bytesInUse(): Promise<number> {
  // Typed arrays are freed a little after they are found dead.
  for (let round = 0; round < 3; round++) {
    (Reflect.get(globalThis, "gc") as () => void)();
    await new Promise((resolve) => setTimeout(resolve, 20));
  }
  const { heapUsed, external } = Deno.memoryUsage();
  return heapUsed + external;
}
