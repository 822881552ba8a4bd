/** What `work` writes to `console.warn`. */
export function warningsOf(work: () => void) {
  const { warn } = console, warnings: string[] = [];
  console.warn = (text) => warnings.push(text);
  try {
    work();
  } finally {
    console.warn = warn;
  }
  return warnings;
}
