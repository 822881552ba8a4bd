import { isBuiltin } from "node:module";
import { formatMessages, type Message } from "esbuild";

export function notInBrowsers(module: string): string {
  return `"${module}" is a part of Node and Deno that browsers lack, so a page cannot import it`;
}

/** A failed build's errors, as text. */
export async function reportErrors(errors: readonly Message[]): Promise<string> {
  const messages = errors.map((each) => {
    const missing = each.text.match(/^Could not resolve "(.*)"$/)?.[1];
    // esbuild's advice is about its own options, and a plugin's error has our own stack trace.
    return missing && isBuiltin(missing)
      ? { ...each, text: notInBrowsers(missing), notes: [] }
      : { ...each, pluginName: "", notes: each.detail ? [] : each.notes };
  });
  return (await formatMessages(messages, { kind: "error" })).join("");
}

/**
 * Our own warnings, as text, and esbuild's of an import that it leaves out. Its others are about code
 * that does the same in the page as in Deno.
 */
export async function reportWarnings(warnings: readonly Message[]): Promise<string> {
  const ours = warnings.filter(({ pluginName, id }) => pluginName || id === "ignored-bare-import")
    .map((each) => ({ ...each, pluginName: "", notes: [] }));
  return (await formatMessages(ours, { kind: "warning" })).join("");
}
