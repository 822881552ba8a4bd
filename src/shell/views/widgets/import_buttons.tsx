/** @jsxRuntime automatic */
/** @jsxImportSource preact */
import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import { pickFiles } from "../../files/browser_files.ts";
import type { Shell } from "../../state/shell.ts";
import { offerFiles, pastedFile } from "../input/drops.ts";
import { Button, type View } from "./panel.tsx";

/** A field, since many browsers do not let a page read the clipboard, and a phone can paste into one. */
async function askForText({ questions, word }: Shell): Promise<File[]> {
  const text = await questions.ask({
    title: word("paste"),
    field: { label: word("pasteField"), long: true },
    options: [word("import")],
  });
  return text?.trim() ? [pastedFile(text)] : [];
}

/** Import and Paste. What they bring goes where a drop would go. */
export function ImportButtons({ shell }: View): VNode {
  const anchor = useRef<HTMLSpanElement>(null);
  const bring = (get: () => Promise<File[]>) => (): void => {
    const root = anchor.current!.closest(".q-shell")!;
    shell.attempt(async () => offerFiles(root, await get()));
  };
  return (
    <span class="q-import" ref={anchor}>
      <Button label={shell.word("import")} onPress={bring(() => pickFiles())} />
      <Button label={shell.word("paste")} onPress={bring(() => askForText(shell))} />
    </span>
  );
}
