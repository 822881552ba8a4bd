/** @jsxRuntime automatic */
/** @jsxImportSource preact */
import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import { FULL_VOLUME, type VolumeName } from "../../storage/volumes.ts";
import { keyHint } from "../input/bindings.ts";
import { useActions } from "../widgets/focus.ts";
import { Button, Panel, sideways, type View } from "../widgets/panel.tsx";
import { PixelText } from "../widgets/pixels.tsx";

function VolumeSlider({ shell, name }: View & { name: VolumeName }): VNode {
  const { volumes } = shell.data, level = volumes.levels[name].value;
  const label = shell.word(`${name}Volume`), slider = useRef<HTMLDivElement>(null);
  const percent = shell.word("percent", { percent: level * 100 / FULL_VOLUME });
  function set(wanted: number): void {
    const before = volumes.levels[name].peek();
    volumes.set(name, wanted);
    if (name !== "sound" || volumes.levels[name].peek() === before) return;
    shell.playSound("sample");
  }
  function slide({ clientX, pointerId, currentTarget }: PointerEvent): void {
    const track = currentTarget as HTMLElement, { left, width } = track.getBoundingClientRect();
    if (track.hasPointerCapture(pointerId)) set((clientX - left) / width * FULL_VOLUME);
  }
  useActions(slider, sideways((step) => set(volumes.levels[name].peek() + step)));
  return (
    <div
      class="q-choice q-volume"
      role="slider"
      tabIndex={0}
      aria-label={label}
      aria-valuemin={0}
      aria-valuemax={FULL_VOLUME}
      aria-valuenow={level}
      aria-valuetext={percent}
      data-first
      ref={slider}
      onKeyDown={(event) => {
        if (event.key !== "Home" && event.key !== "End") return;
        event.preventDefault();
        set(event.key === "End" ? FULL_VOLUME : 0);
      }}
    >
      <PixelText text={label} />
      <PixelText text={percent} />
      <span
        class="q-track"
        style={{ "--filled": `${level * 100 / FULL_VOLUME}%` }}
        onPointerDown={(event) => {
          event.currentTarget.setPointerCapture(event.pointerId);
          slide(event);
        }}
        onPointerMove={slide}
      />
    </div>
  );
}

export function VolumeMenu({ shell }: View): VNode {
  const { cabinet, word } = shell, close = (): void => shell.stage.send({ type: "close" });
  return (
    <Panel title={word("volume")} actions={{ back: close }}>
      <div class="q-menu">
        <VolumeSlider shell={shell} name="sound" />
        {cabinet.game.music && <VolumeSlider shell={shell} name="music" />}
        <Button
          label={word(shell.muted.value ? "unmute" : "mute")}
          hint={keyHint(shell.bound, "mute")}
          onPress={() => shell.toggleMuted()}
        />
        <Button label={word("back")} onPress={close} />
      </div>
    </Panel>
  );
}
