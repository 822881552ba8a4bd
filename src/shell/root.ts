import styles from "./shell.css" with { type: "text" };

/** Adds the shell's own element, with its styles, to `parent`, until `signal` aborts. */
export function createRoot(parent: HTMLElement, kind: string, signal: AbortSignal): HTMLElement {
  const root = Object.assign(document.createElement("div"), {
    className: `q-shell ${kind}`,
    tabIndex: -1,
  });
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(styles);
  document.adoptedStyleSheets.push(sheet);
  parent.append(root);
  signal.addEventListener("abort", () => {
    document.adoptedStyleSheets = document.adoptedStyleSheets.filter((other) => other !== sheet);
    root.remove();
  });
  return root;
}
