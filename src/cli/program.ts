import { Command } from "commander";
import type { CheckOptions, PlayOptions, RunOptions, SeatOptions } from "../app/options.js";
import { ABOUT } from "../server/version.js";
import { addClasses } from "./classes.js";
import { addCoach, playAndRetry } from "./coach.js";
import { addCrossCheck } from "./cross-check.js";
import { addDelete } from "./delete.js";
import { addDeliberate } from "./deliberate.js";
import { addDistil } from "./distil.js";
import { addDraft } from "./draft.js";
import { addExport } from "./export.js";
import { type Printing, withEscalation, withJson, withOut, withPlayFlags } from "./flags.js";
import { addInquiries } from "./inquiries.js";
import { addLab } from "./lab.js";
import { addPrepare } from "./prepare.js";
import { formatCheck, print, printResult, printRuns } from "./print.js";
import { addReview } from "./review.js";
import { addServe } from "./serve.js";
import { addSolve } from "./solve.js";
import { toJsonLine } from "./text.js";

const SCENARIO =
  "a YAML or JSON file, or summit, risk-rehearsal, red-team, requirements-review, supplier, cartons, salary, roastery, coalition, strait or trade-dispute";
const RUN_ID = "the id of a run or a study, or its first characters";

const AFTERWORD = `
Examples:
  dissensus prepare "On Thursday…"      a brief for your own meeting
  dissensus serve                       the whole product, in a browser
  dissensus run summit --model none     a baseline, in seconds
  dissensus run summit --out out        on the embedded model, downloaded on first use
  dissensus study summit --runs 20 --silent --controls none
  dissensus check lease.yaml --model openai:gpt-4o-mini

Exit status: 0 finished, 1 failed, 2 bad input, 3 paused.`;

/** Each action imports its use case when it runs, so that help and usage errors come at once. */
export function program(): Command {
  const root = new Command("dissensus")
    .description(ABOUT.description)
    .version(ABOUT.version)
    .addHelpText("after", AFTERWORD)
    .configureOutput({ outputError() {} })
    .exitOverride();

  addPrepare(root);

  withEscalation(withPlayFlags(root.command("run")))
    .description("play a scenario and write its deliverables")
    .argument("<file>", SCENARIO)
    .option("--variant <name>", "apply one of the scenario's variants")
    .option("--play <actor>", "take this seat yourself, and get a debrief")
    .option("--difficulty <level>", "how hard the others bargain with you: cooperative, firm or hardball")
    .action(async (file: string, flags: RunOptions & Printing & SeatOptions) => {
      const { run } = await import("../app/run.js");
      await playAndRetry(flags, (signal, watcher) => run(file, { ...flags, signal }, watcher));
    });

  addDeliberate(root);
  addSolve(root);
  addCrossCheck(root);
  addDraft(root);

  withPlayFlags(root.command("check"))
    .description("validate a scenario, say whether a deal is possible, and estimate a run; calls no model")
    .argument("<file>", SCENARIO)
    .option("--variant <name>", "apply one of the scenario's variants")
    .action(async (file: string, flags: CheckOptions & Printing) => {
      const { check } = await import("../app/check.js");
      const result = await check(file, flags);
      print(flags, result, formatCheck(result));
    });

  withEscalation(withPlayFlags(root.command("resume")))
    .description("go on with a paused run or study, with its stored settings unless flags change them")
    .argument("<id>", RUN_ID)
    .action(async (id: string, flags: PlayOptions & Printing) => {
      const { resumeJob } = await import("../app/jobs.js");
      await playAndRetry(flags, (signal, watcher) => resumeJob(id, { ...flags, signal }, watcher));
    });

  withJson(root.command("runs"))
    .description("list the stored runs and studies, newest first")
    .action(async (flags: Printing) => {
      const { listRuns } = await import("../app/records.js");
      printRuns(await listRuns(), flags);
    });

  root
    .command("log")
    .description("print a run's events as JSON Lines, private ones included")
    .argument("<id>", RUN_ID)
    .option("--calls", "print its calls to models instead, with their prompts, replies and usage")
    .option("--json", "print an error as JSON too")
    .action(async (id: string, { calls }: { calls?: boolean }) => {
      const { readCalls, readLog } = await import("../app/records.js");
      for (const record of await (calls ? readCalls(id) : readLog(id))) process.stdout.write(toJsonLine(record));
    });

  withJson(withOut(root.command("report")))
    .description("write a run's or a study's deliverables again, finished or not; calls no model")
    .argument("<id>", RUN_ID)
    .action(async (id: string, flags: { out?: string } & Printing) => {
      const { reportJob } = await import("../app/jobs.js");
      printResult(await reportJob(id, flags), flags);
    });

  addDelete(root);
  addReview(root);
  addInquiries(root);
  addCoach(root);
  addClasses(root);
  addLab(root);
  addExport(root);
  addDistil(root);
  addServe(root);

  return root;
}
