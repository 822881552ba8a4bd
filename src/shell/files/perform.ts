import type { AnySettings } from "../../host/game.ts";
import { type Command, type CommandContext, isEnabled } from "../cabinet/commands.ts";
import { download, pickFiles, readText } from "./browser_files.ts";
import type { TextFile } from "../cabinet/editor_types.ts";
import type { Session } from "../state/shell.ts";

function contextFor(session: Session): CommandContext<AnySettings> {
  const { prompts, run } = session;
  return {
    run,
    tap: (...actions) => session.mounted!.tap(...actions),
    start: (settings) => session.startWith({ ...run.settings, ...settings }),
    watch: (other) => session.watch(other),
    say: (text) => prompts.say(text),
    ask: (title, label) => prompts.ask({ title, field: { label, long: true }, options: ["OK"] }),
    pick: (title, options) => prompts.ask({ title, options }),
    pickFile: () => pickFiles(false).then(([file]) => file && readText(file)),
    download,
    busy: (title, work) => prompts.busy(title, work),
    show: (screen) => screen === "help" ? session.showDialog(screen) : session.showTitle(),
  };
}

export function perform(session: Session, command: Command<AnySettings>, file?: TextFile): void {
  session.attempt(() => {
    session.mounted!.catchUp();
    return isEnabled(command, session.run)
      ? command.perform({ ...contextFor(session), file })
      : undefined;
  });
}
