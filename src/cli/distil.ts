import type { Command } from "commander";
import type { DistilOptions, DistilResult } from "../app/distil/distil.js";
import { decimal, names, type Printing, withAskingFlags } from "./flags.js";
import { playLive } from "./playing.js";
import { commandLine, formatFileGroup, print } from "./print.js";

function printDistilled(result: DistilResult, flags: Printing): void {
  const { summary, pause, model, files } = result;
  print(flags, result, [
    ...summary,
    ...(pause ? ["", pause.reason, pause.remedy] : []),
    ...(model ? ["", `To use it: ${commandLine(`deliberate "QUESTION" --model ${JSON.stringify(model)}`)}`] : []),
    ...formatFileGroup("Files:", files),
  ]);
}

export function addDistil(root: Command): void {
  withAskingFlags(
    root
      .command("distil")
      .description(
        "train a small model on stored debates, and test it; --model is the teacher that it is tested against",
      )
      .argument("<id...>", "ids of runs or studies, or their first characters")
      .requiredOption("--out <dir>", "the folder for the model, which --model local:DIR then plays")
      .option("--base <source>", "the model to train: a hub repo or a folder (SmolLM2-360M-Instruct by default)")
      .option("--steps <n>", "how many steps of one example (by default, three passes over them all)", decimal)
      .option("--hold-out <ids>", "the runs to test on (by default, a fifth of the questions)", names)
      .option("--no-test", "leave the student untested, and ask the teacher nothing")
      .option("--data-only", "write the examples, as for a hosted provider's fine-tuning, and train nothing"),
  ).action(async (ids: string[], flags: DistilOptions & Printing) => {
    const { distil } = await import("../app/distil/distil.js");
    await playLive(flags, (signal, watcher) => distil(ids, { ...flags, signal }, watcher), printDistilled);
  });
}
