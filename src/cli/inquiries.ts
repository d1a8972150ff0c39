import type { Command } from "commander";
import type { ExplainOptions } from "../app/inquiries/explain.js";
import type { ForkOptions } from "../app/inquiries/fork.js";
import type { InterviewOptions } from "../app/inquiries/interview.js";
import type { Inquiry } from "../app/inquiries/side-run.js";
import { playAndRetry } from "./coach.js";
import { type Printing, repeated, withAskingFlags, withPlayFlags } from "./flags.js";
import { playLive } from "./playing.js";
import { print } from "./print.js";
import { describeUsage } from "./text.js";

const RUN_ID = "the id of a run, or its first characters";

function printInquiry(result: Inquiry, flags: Printing): void {
  const { id, run, status, pause, usage, summary } = result;
  print(flags, result, [
    ...summary,
    ...(id === run ? [] : ["", `Side run ${id} ${status}: ${describeUsage(usage)}. Run ${run} is unchanged.`]),
    ...(pause ? [pause.reason, pause.remedy] : []),
  ]);
}

export function addInquiries(root: Command): void {
  withPlayFlags(root.command("fork"))
    .description("play a run again from any turn, with news, a card, the model or the seed changed, and compare")
    .argument("<id>", RUN_ID)
    .option("--turn <n>", "the first turn to play again (0, the start, by default; 1 with --inject)")
    .option("--inject <text>", "news that arrives just before that turn")
    .option("--to <actor>", "who learns the news (everyone by default); may be repeated", repeated)
    .option("--for <option>", "the option that the news speaks for")
    .option("--against <option>", "the option that the news speaks against")
    .option("--topic <id>", "the topic that the news bears on (its option's, or the one in hand, by default)")
    .option("--card <yaml>", 'a change of card, as in "Ferry Company: { walkAway: 30 }"; may be repeated', repeated)
    .option("--change <file>", "a YAML or JSON file of changes to the scenario, written as a variant is")
    .action(async (id: string, flags: ForkOptions & Printing) => {
      const { fork } = await import("../app/inquiries/fork.js");
      await playAndRetry(flags, (signal, watcher) => fork(id, { ...flags, signal }, watcher));
    });

  withAskingFlags(root.command("interview"))
    .description("question an actor, who knows only what it knew at that moment; changes nothing")
    .argument("<id>", RUN_ID)
    .argument("<question...>", "each in quotes; later ones follow up on the answers")
    .option("--actor <name>", "whom to question (whoever acted in --turn by default)")
    .option("--turn <n>", "ask just after this turn; 0 is before the first (the end by default)")
    .action(async (id: string, questions: string[], flags: InterviewOptions & Printing) => {
      const { interview } = await import("../app/inquiries/interview.js");
      await playLive(flags, (signal, watcher) => interview(id, questions, { ...flags, signal }, watcher), printInquiry);
    });

  withAskingFlags(root.command("explain"))
    .description("show why an actor made a move, test its causes by removing them, and trace them back")
    .argument("<id>", RUN_ID)
    .option("--turn <n>", "the turn to explain (the last change of position by default)")
    .option("--actor <name>", "look only at this actor's turns")
    .option("--list", "list the turns with their numbers, and explain none")
    .action(async (id: string, flags: ExplainOptions & Printing & { list?: boolean }) => {
      const { explain, listTurns } = await import("../app/inquiries/explain.js");
      if (!flags.list) {
        await playLive(flags, (signal, watcher) => explain(id, { ...flags, signal }, watcher), printInquiry);
        return;
      }
      const turns = await listTurns(id, flags);
      const rows = turns.map(({ turn, move, probability }) => {
        const chance = probability === null ? "" : `${Math.round(100 * probability)}%`;
        return `${turn.padEnd(7)} ${chance.padStart(6)}  ${move}`;
      });
      print(flags, turns, rows.length > 0 ? ["TURN    CHANCE  MOVE", ...rows] : ["No turn has been taken."]);
    });
}
