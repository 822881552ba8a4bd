/** @jsxRuntime automatic */
/** @jsxImportSource preact */
import type { VNode } from "preact";
import { useContext, useEffect, useRef } from "preact/hooks";
import { wantsLessMotion } from "../../host/motion.ts";
import { mount, type Mounted } from "../../host/mount.ts";
import type { AnySettings } from "../../host/game.ts";
import { type Cabinet, type Card, titleOf } from "../cabinet/cabinet.ts";
import { controlsOf } from "../cabinet/control_names.ts";
import { createWording, type Words } from "../cabinet/wording.ts";
import { KeyList } from "../views/control_list.tsx";
import { Button, WordsContext } from "../views/widgets/panel.tsx";
import { PixelText } from "../views/widgets/pixels.tsx";

const DEMO_REST_MS = 1500;

/** A game's demo, playing only while it is in view. */
function Preview({ cabinet: { game, demoSettings } }: { cabinet: Card }): VNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    let mounted: Mounted<AnySettings> | undefined, rest: ReturnType<typeof setTimeout> | undefined;
    const observer = new IntersectionObserver((entries) => {
      mounted!.paused = !entries.at(-1)!.isIntersecting || wantsLessMotion();
    });
    const element = canvas.current!;
    const opening = mount(game, element, {
      demo: true,
      muted: true,
      paused: true,
      settings: demoSettings,
      onEnd: () => rest = setTimeout(() => mounted!.restart(), DEMO_REST_MS),
    }).then((opened) => {
      mounted = opened;
      observer.observe(element);
    });
    return () =>
      void opening.then(() => {
        clearTimeout(rest);
        observer.disconnect();
        mounted!.destroy();
      });
  }, [game]);
  return <canvas ref={canvas} aria-hidden="true" />;
}

/** A card that shows a still picture, so that none of its game is fetched for the first page. */
export interface Poster extends Pick<Card, "blurb" | "credit" | "controls"> {
  /** Its game's `name`. */
  readonly name: string;
  /** The card's heading. */
  readonly title: string;
  /** The address of the picture, which is cropped to fill about 364 by 190 CSS pixels. */
  readonly picture: URL | string;
  /** Fetches the cabinet, usually by a dynamic `import`. */
  load(): Promise<Cabinet>;
}

interface CardProps extends Pick<Poster, "name" | "title" | "blurb" | "credit" | "controls"> {
  readonly preview: VNode;
}

function GameCard({ name, title, blurb, credit, preview, controls }: CardProps): VNode {
  const word = useContext(WordsContext);
  return (
    <article class="q-card">
      <div class="q-preview">{preview}</div>
      <div class="q-card-text">
        <h2>
          <PixelText text={title} />
        </h2>
        <p>{blurb}</p>
        <KeyList pairs={controls ?? []} />
        <p class="q-small">{credit}</p>
        <a class="q-button" href={`#/${name}`}>
          <PixelText text={word("play")} />
          <span class="q-unseen">{title}</span>
        </a>
      </div>
    </article>
  );
}

export interface LobbyProps {
  readonly title: string;
  readonly tagline?: string;
  readonly cabinets: readonly Card[];
  readonly posters?: readonly Poster[];
  readonly pages?: readonly { name: string; title: string }[];
  readonly words?: Words;
  readonly notice: string;
  onDismiss(): void;
}

export function Lobby(
  { title, tagline, cabinets, posters = [], pages = [], words, notice, onDismiss }: LobbyProps,
): VNode {
  const word = createWording(words);
  return (
    <WordsContext.Provider value={word}>
      <header>
        <h1>
          <PixelText text={title} />
        </h1>
        {tagline && <p>{tagline}</p>}
      </header>
      <div class="q-cards">
        {cabinets.map((cabinet) => (
          <GameCard
            key={cabinet.game.name}
            name={cabinet.game.name}
            title={titleOf(cabinet)}
            blurb={cabinet.blurb}
            credit={cabinet.credit}
            preview={<Preview cabinet={cabinet} />}
            controls={controlsOf(cabinet, word, cabinet.game.settings)}
          />
        ))}
        {posters.map((poster) => (
          <GameCard
            key={poster.name}
            {...poster}
            preview={<img src={String(poster.picture)} alt="" loading="lazy" />}
          />
        ))}
      </div>
      {pages.length > 0 && (
        <nav class="q-row" aria-label={word("morePages")}>
          {pages.map(({ name, title }) => (
            <a key={name} class="q-button" href={`#/${encodeURIComponent(name)}`}>
              <PixelText text={title} />
            </a>
          ))}
        </nav>
      )}
      <div class="q-notice" role="alert">
        {notice && (
          <div>
            <p tabIndex={0}>{notice}</p>
            <Button label={word("dismiss")} icon="close" onPress={onDismiss} />
          </div>
        )}
      </div>
    </WordsContext.Provider>
  );
}

/** A heading and a way back, over the element that one of the arcade's further pages fills. */
export function PageFrame(
  { title, words, onExit }: { title: string; words?: Words; onExit(): void },
): VNode {
  return (
    <>
      <header class="q-toolbar">
        <Button label={createWording(words)("allGames")} icon="back" onPress={onExit} />
        <h1>
          <PixelText text={title} />
        </h1>
      </header>
      <div class="q-page" />
    </>
  );
}
