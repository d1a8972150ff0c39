import type { Command } from "commander";
import type { FollowUpOptions } from "../app/prepare/follow-up.js";
import type { PrepareOptions } from "../app/prepare/prepare.js";
import { DissensusError } from "../core/errors.js";
import { decimal, type Printing, repeated, withPlayFlags } from "./flags.js";
import { playAndPrint } from "./playing.js";

interface PrepareFlags extends PrepareOptions, FollowUpOptions, Printing {
  readonly doc?: string[];
  readonly sharedDoc?: string[];
  readonly yes?: boolean;
  readonly from?: string;
  readonly play?: boolean;
}

/** A flag that would be ignored is refused, since the user would take it to have had its effect. */
function checkFlags(situation: string | undefined, flags: PrepareFlags): void {
  const { from, ask, propose, correct, play, as, doc, sharedDoc, scenario, language } = flags;
  const count = (...given: readonly unknown[]): number => given.filter((each) => each !== undefined).length;
  function refuse(message: string, remedy: string): never {
    throw new DissensusError("input.usage", message, remedy);
  }
  const steps = "--ask, --propose, --correct and --play";
  if (from === undefined) {
    if (count(ask, propose, correct, play) > 0) refuse(`${steps} go on from a brief.`, "Add --from with its id.");
    if (count(situation, scenario) === 0)
      refuse("No meeting is described.", 'For example: dissensus prepare "On Thursday I meet our landlord about…"');
  } else if (count(situation, as, doc, sharedDoc, scenario, language) > 0) {
    refuse(
      "--from keeps the situation, the cast and the documents of its brief.",
      "Leave them out, or leave out --from.",
    );
  } else if (count(ask, propose, correct, play) !== 1) refuse("--from takes one step.", `Give one of ${steps}.`);
}

export function addPrepare(root: Command): void {
  withPlayFlags(
    root
      .command("prepare")
      .description("rehearse your own meeting, and write a two-page brief for it")
      .argument("[situation]", "the meeting in a paragraph, in quotes: who will be there, and what you want")
      .option("--as <actor>", "who you are at the meeting")
      .option("--doc <file>", "a document that only you have; may be repeated", repeated)
      .option("--shared-doc <file>", "a document that every party has; may be repeated", repeated)
      .option("--yes", "ask no questions, and say what was assumed")
      .option("--runs <n>", "how many spoken rehearsals to play (3, or 2 on a small model)", decimal)
      .option("--language <name>", "the language to write in, such as German; the situation's by default")
      .option("--scenario <file>", "rehearse this scenario, in place of drafting one")
      .option("--from <id>", "go on from a brief, with one of the next four")
      .option("--ask <question>", "ask a follow-up question")
      .option("--propose <terms>", "test your own proposal")
      .option("--correct <fact>", "correct a guess, and rehearse again")
      .option("--play", "take your own seat"),
  ).action(async (situation: string | undefined, flags: PrepareFlags) => {
    checkFlags(situation, flags);
    const { followUp, prepare, takeSeat } = await import("../app/prepare/prepare.js");
    const { from, play, doc: documents, sharedDoc: sharedDocuments } = flags;
    await playAndPrint(flags, (signal, watcher) => {
      if (from === undefined)
        return prepare(situation ?? "", { ...flags, documents, sharedDocuments, signal }, watcher);
      return (play ? takeSeat : followUp)(from, { ...flags, signal }, watcher);
    });
  });
}
