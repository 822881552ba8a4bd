import type { AnySettings } from "../../host/game.ts";
import { type Command, type CommandContext, isEnabled } from "../cabinet/commands.ts";
import { download, pickFiles, readText } from "./browser_files.ts";
import type { TextFile } from "../cabinet/editor_types.ts";
import type { Shell } from "../state/shell.ts";
import { withHelp } from "../cabinet/origin.ts";

function contextFor(shell: Shell, { role }: Command<AnySettings>): CommandContext<AnySettings> {
  const { questions, notices, games, stage, viewer } = shell,
    game = games.current.value!,
    { run } = game;
  return {
    run,
    tap(...actions): void {
      if (role === "hint") games.markHelped("hints");
      stage.display.value!.tap(...actions);
    },
    start: (settings) => games.startWith({ ...run.settings, ...settings }),
    watch(other): void {
      const origin = withHelp(game.origin, role === "hint" ? "hints" : "replay");
      viewer.open({ ...game, run: other, origin });
    },
    say: (text) => notices.say(text),
    ask: (title, label) => questions.ask({ title, field: { label, long: true }, options: ["OK"] }),
    pick: (title, options) => questions.ask({ title, options }),
    pickFile: () => pickFiles(false).then(([file]) => file && readText(file)),
    download,
    busy: (title, work) => questions.busy(title, work),
    show: (screen) =>
      stage.send(screen === "help" ? { type: "open", dialog: screen } : { type: screen }),
  };
}

export function perform(shell: Shell, command: Command<AnySettings>, file?: TextFile): void {
  shell.attempt(() => {
    shell.stage.display.value!.catchUp();
    return isEnabled(command, shell.stage.run)
      ? command.perform({ ...contextFor(shell, command), file })
      : undefined;
  });
}
