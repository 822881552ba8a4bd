/** @jsxRuntime automatic */
/** @jsxImportSource preact */
import type { VNode } from "preact";
import { COUNT_IN_BEATS } from "../state/screen.ts";
import { type WayBack, wayBackOf } from "./input/actions.ts";
import type { View } from "./widgets/panel.tsx";
import { Icon, PixelText } from "./widgets/pixels.tsx";

function TapeMark({ shell }: View): VNode {
  const { word, games } = shell;
  const seconds = games.secondsRewound.toLocaleString(word("language"), {
    minimumFractionDigits: 1,
    maximumFractionDigits: 1,
  });
  return (
    <div class="q-banner">
      <div class="q-tape-mark">
        <Icon name="rewind" />
        <PixelText text={word("rewind")} />
        <span class="q-tape-time">
          <PixelText text={word("secondsRewound", { seconds })} />
        </span>
      </div>
    </div>
  );
}

export function CountIn({ shell, beat }: View & { beat: number }): VNode {
  return (
    <div class="q-banner">
      <div class="q-count-in" style={{ "--left": beat / COUNT_IN_BEATS }}>
        <span role="status">
          <PixelText text={shell.word("getReady")} />
        </span>
        <span class="q-beat" key={beat}>
          <PixelText text={`${beat}`} />
        </span>
      </div>
    </div>
  );
}

/** The gamepad's button or the key; or the toolbar's, on a touch screen or where the game has taken those. */
function Control({ shell, way: { action, key, bumper } }: View & { way: WayBack }): VNode {
  if (bumper && shell.onGamepad.value) return <kbd>{shell.word("leftBumper")}</kbd>;
  return (
    <>
      {key && <kbd class="q-offer-key">{key}</kbd>}
      <span class="q-offer-button">
        <Icon name={action} />
      </span>
    </>
  );
}

/** Tells a player who has lost how to take it back. */
export function RewindOffer({ shell }: View): VNode | null {
  const way = wayBackOf(shell);
  if (!way) return null;
  const [before, after] = shell.word(`${way.action}Offer`).split("{control}");
  return (
    <p class="q-offer" role="status">
      {before}
      <Control shell={shell} way={way} />
      {after}
    </p>
  );
}

/** What the strip says as time runs back, before it runs on, and just after a loss. */
export function RewindBanner({ shell }: View): VNode | null {
  const { name, rewinding, countIn } = shell.stage.screen.value;
  if (rewinding) return <TapeMark shell={shell} />;
  if (countIn) return <CountIn shell={shell} beat={countIn} />;
  return name !== "ending" || !wayBackOf(shell) ? null : (
    <div class="q-banner">
      <RewindOffer shell={shell} />
    </div>
  );
}
