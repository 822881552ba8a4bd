/** @jsxRuntime automatic */
/** @jsxImportSource preact */
import type { VNode } from "preact";
import { useId } from "preact/hooks";
import type { FormDraft } from "../../editor/draft.ts";
import type { View } from "../widgets/panel.tsx";
import { Picture, useSprites } from "../widgets/pixels.tsx";

/** A form's numbers, each with its picture and its note if it has them. */
export function FormFields({ shell, draft }: View & { draft: FormDraft }): VNode {
  const sprites = useSprites(shell.cabinet.game), id = useId();
  const fields = draft.editor.fields.map((field, i) => ({
    ...field,
    ...draft.editor.legend?.find((entry) => entry.field === i),
  }));
  return (
    <div class="q-form">
      {fields.map(({ label, sprite, note, min, max, step }, i) => (
        <div class={sprite ? "q-pictured" : undefined} key={label}>
          {sprite && sprites[sprite] && <Picture bitmap={sprites[sprite]} />}
          {note && <p id={`${id}-${i}`}>{note}</p>}
          <label class="q-field">
            {label}
            <input
              type="number"
              {...{ min, max, step }}
              aria-describedby={note && `${id}-${i}`}
              defaultValue={`${draft.value[i]}`}
              data-first={i === 0 || undefined}
              onInput={({ currentTarget: { valueAsNumber } }) =>
                shell.attempt(() =>
                  draft.change(draft.value.with(i, valueAsNumber))
                )}
            />
          </label>
        </div>
      ))}
    </div>
  );
}
