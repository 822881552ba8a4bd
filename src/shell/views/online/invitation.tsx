/** @jsxRuntime automatic */
/** @jsxImportSource preact */
import type { VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import { titleOf } from "../../cabinet/cabinet.ts";
import { copyText } from "../../files/browser_files.ts";
import type { Room } from "../../online/room.ts";
import { Button, type View } from "../widgets/panel.tsx";

/** The room's link, with the ways to pass it on. */
export function Invitation({ shell, room }: View & { room: Room }): VNode {
  const { word } = shell, field = useRef<HTMLInputElement>(null);
  const [copied, setCopied] = useState<boolean>();
  const hasSeats = room.status.value.players.includes(undefined);
  async function copy(): Promise<void> {
    try {
      await copyText(Promise.resolve(room.link));
      setCopied(true);
    } catch {
      field.current?.focus();
      field.current?.select();
      setCopied(false);
    }
  }
  async function share(): Promise<void> {
    try {
      await navigator.share({ title: titleOf(shell.cabinet), url: room.link });
    } catch (error) {
      // An abort is the player's own cancel. A frame that may not share still has the function.
      if ((error as Error).name !== "AbortError") await copy();
    }
  }
  return (
    <div class="q-invitation">
      <label class="q-field">
        <span aria-live="polite">
          {copied === undefined
            ? word(hasSeats ? "roomInvite" : "roomInviteToWatch")
            : word(copied ? "linkCopied" : "roomCopyByHand")}
        </span>
        <input
          readOnly
          value={room.link}
          ref={field}
          onFocus={(event) => event.currentTarget.select()}
        />
      </label>
      <Button plain label={word("copyLink")} onPress={copy} />
      {"share" in navigator && <Button plain label={word("roomShare")} onPress={share} />}
    </div>
  );
}
