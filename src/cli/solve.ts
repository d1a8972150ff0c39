import type { Command } from "commander";
import type { SolveOptions } from "../app/solve/options.js";
import { decimal, type Printing, repeated, withPlayFlags } from "./flags.js";
import { playAndPrint } from "./playing.js";
import { EXIT } from "./print.js";

interface SolveFlags extends SolveOptions, Printing {
  readonly constraint?: string[];
  readonly milestone?: string[];
}

const AFTERWORD = `
Examples:
  dissensus solve --config bug-fix                  a bundled task, on the embedded model
  dissensus solve "Fix the rounding" --workspace shop --verify "npm test" --apply
  dissensus solve --from RUN_ID --answer "Round half up."

Bundled tasks: bug-fix, lint, missing-tests, interface, batch-config, dashboard, chain.
Exit status: 0 verified, 1 not verified or not applied, 2 bad input, 3 paused.`;

export function addSolve(root: Command): void {
  withPlayFlags(
    root
      .command("solve")
      .description("work on a copy of a folder until a command verifies the goal, and give a patch")
      .argument("[goal]", "what is to be done, in quotes")
      .option("--workspace <dir>", "the folder to work on (the current one by default)")
      .option("--verify <command>", "succeeds only when the goal is met")
      .option("--config <file>", "a team or a whole task in a file, or a bundled task")
      .option("--variant <name>", "apply one of the config's variants")
      .option("--apply", "write a verified result to the workspace")
      .option("--undo", "with --from, take back what --apply wrote")
      .option("--from <id>", "with a goal, follow up this run; without, go on with it or apply it")
      .option("--answer <text>", "answer the run's question, or give it a late instruction")
      .option("--constraint <text>", "repeated in every prompt; may be repeated", repeated)
      .option("--protect <path>", "may not change, like the tests; may be repeated", repeated)
      .option("--allow <path>", "may change although it is protected; may be repeated", repeated)
      .option("--milestone <name>", "stop and ask at: plan, follow-up, a subtask or a failing check", repeated)
      .option("--lint <command>", "count its warnings, and let a reviewer refuse new ones")
      .option("--setup <command>", "repairs the environment if the verifier fails at the start")
      .option("--rounds <n>", "the most attempts at one task (12 by default)", decimal)
      .option("--timeout <seconds>", "the most that one command may take (120 by default)", decimal)
      .option("--network", "let commands use the network")
      .option("--env <name>", "let commands see this variable; may be repeated", repeated)
      .option(
        "--read <path>",
        "let commands read this folder, or a file left out of the copy; may be repeated",
        repeated,
      )
      .option("--no-sandbox", "run commands with all of your rights")
      .option("--unattended", "end where it would ask a person")
      .option("--fallback <model>", "takes over when a quota is spent or a service is down")
      .option("--intervention-price <usd>", "what it costs each time that a person steps in", decimal)
      .addHelpText("after", AFTERWORD),
  ).action(async (goal: string | undefined, flags: SolveFlags) => {
    const { solve } = await import("../app/solve/solve.js");
    const options = { ...flags, constraints: flags.constraint, milestones: flags.milestone };
    const { refusal } = await playAndPrint(flags, (signal, watcher) => solve(goal, { ...options, signal }, watcher));
    if (refusal !== undefined) process.exitCode = EXIT.failed;
  });
}
