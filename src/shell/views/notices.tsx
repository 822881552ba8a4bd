/** @jsxRuntime automatic */
/** @jsxImportSource preact */
import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { downloadLibrary } from "../files/file_actions.ts";
import { keepFocus, useFocusCatcher } from "./widgets/focus.ts";
import { Button, type View } from "./widgets/panel.tsx";

/** Says that things are not being stored, for as long as that is so. */
export function TroubleBar({ shell }: View): VNode | null {
  const { word } = shell;
  const causes = [
    shell.storage.failing.value && word("storageFailing"),
    shell.autosave.trouble.value,
  ]
    .filter(Boolean);
  return causes.length === 0 ? null : (
    <div class="q-trouble" role="alert" onMouseDown={keepFocus}>
      <p>{causes.join("\n")}</p>
      <Button
        plain
        label={word("exportAll")}
        onPress={() => shell.attempt(() => downloadLibrary(shell))}
      />
    </div>
  );
}

/** The message and the latest Undo, over a strip that is always there, so that nothing moves. */
export function NoticeStrip({ shell }: View): VNode {
  const { notices, questions, word } = shell;
  const message = notices.message.value, offer = notices.undoable.value.at(-1);
  const text = [offer?.text, message].filter(Boolean).join("\n");
  const strip = useRef<HTMLDivElement>(null), lines = useRef<HTMLParagraphElement>(null);
  const [isCut, setCut] = useState(false);
  useFocusCatcher(strip);
  useLayoutEffect(() => {
    const element = lines.current;
    if (!element) return setCut(false);
    const measure = (): void => setCut(element.scrollHeight > element.clientHeight + 1);
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    measure();
    return () => observer.disconnect();
  }, [text]);
  const readAll = (): void => void questions.ask({ title: word("notice"), text, options: [] });
  return (
    <div class="q-notice" role="alert" onMouseDown={keepFocus} ref={strip}>
      {text && (
        <div>
          <p ref={lines}>{text}</p>
          {isCut && (
            <Button
              label={word("readAll")}
              icon="down"
              disabled={!!questions.open}
              onPress={readAll}
            />
          )}
          {offer && (
            <Button
              plain
              label={word("undo")}
              onPress={() => shell.attempt(() => notices.undo(offer))}
            />
          )}
          <Button
            label={word("dismiss")}
            icon="close"
            onPress={() => message ? notices.say("") : notices.end("game")}
          />
        </div>
      )}
    </div>
  );
}
