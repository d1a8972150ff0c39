import { existsSync } from "node:fs";
import { join } from "node:path";
import { DissensusError, Pause } from "../../core/errors.js";
import type { Settings } from "../../core/settings.js";
import type { Stop } from "../../core/store.js";
import type { Watcher } from "../../core/watcher.js";
import { interruption, toStop, unlessInterrupted } from "../../engine/stop.js";
import type { Reason } from "../../lab/distil/candidates.js";
import { describeData, summarise, writeCard } from "../../lab/distil/card.js";
import type { Curriculum } from "../../lab/distil/curriculum.js";
import { writeDataFiles } from "../../lab/distil/data-files.js";
import type { Scores } from "../../lab/distil/scores.js";
import type { HubFile } from "../../models/local/hub.js";
import { fetchBase, surveyBase } from "../../models/training/base.js";
import { readNames } from "../options.js";
import { chooseExamples } from "./choose.js";
import { examine, resolveTeacher } from "./examine.js";
import { checkOptions, type DistilOptions } from "./options.js";
import {
  CARD_FILE,
  checkRecipe,
  explainWriting,
  holdFolder,
  prepareStudentOut,
  REPLIES_FILE,
  readStudent,
  recordRecipe,
  writeFiles,
} from "./student-folder.js";
import { admitTraining, buildRecipe, type Recipe, teach } from "./teach.js";

export type { DistilOptions };

export interface DistilResult {
  readonly status: "finished" | "paused" | "failed";
  readonly pause?: Stop;
  readonly failure?: Stop;
  /** The student's name, for `--model`. Null until it is trained. */
  readonly model: string | null;
  /** How many debates are trained on, questions held out, and pairs written. */
  readonly examples: Readonly<Record<"train" | "test" | "pairs", number>>;
  /** How many runs were left out, by reason. */
  readonly omitted: Readonly<Partial<Record<Reason, number>>>;
  /** Null until the student is tested. */
  readonly scores: Scores | null;
  /** The result in words, for people. */
  readonly summary: readonly string[];
  readonly files: readonly string[];
}

interface Plan {
  readonly ids: readonly string[];
  readonly curriculum: Curriculum;
  readonly recipe: Recipe;
  readonly out: string;
  /** The files of the base that have yet to be downloaded. */
  readonly missing: readonly HubFile[];
  /** Absent if there is to be no test. */
  readonly teacher: Settings | undefined;
}

const GO_ON = "Give the same command again to go on from where it stopped.";

function describeCurriculum(curriculum: Curriculum, files: readonly string[]): DistilResult {
  const { train, test, pairs, omitted } = curriculum;
  const examples = { train: train.length, test: test.length, pairs: pairs.length };
  return { status: "finished", model: null, examples, omitted, scores: null, summary: describeData(curriculum), files };
}

function describeStop(error: unknown, signal?: AbortSignal): Pick<DistilResult, "status" | "pause" | "failure"> {
  const interrupted = toStop(interruption());
  if (signal?.aborted || toStop(error).code === interrupted.code)
    return { status: "paused", pause: { ...interrupted, remedy: GO_ON } };
  if (!(error instanceof DissensusError) || error.code.startsWith("input.")) throw error;
  const { code, message: reason, remedy } = error;
  if (!(error instanceof Pause)) return { status: "failed", failure: { code, reason, remedy } };
  const advice = code.startsWith("model.") ? remedy : "Raise any limit, or leave it out.";
  return { status: "paused", pause: { code, reason, remedy: `${advice} ${GO_ON}` } };
}

async function trainAndTest(plan: Plan, options: DistilOptions, watcher?: Watcher): Promise<DistilResult> {
  const { ids, curriculum, recipe, out, missing, teacher } = plan;
  const { signal } = options;
  let result = describeCurriculum(curriculum, []);
  let release: (() => Promise<void>) | undefined;
  try {
    release = await holdFolder(out, signal, watcher?.progress);
    await unlessInterrupted(fetchBase(recipe.base, missing, watcher?.progress), signal, () => 0);
    await recordRecipe(out, recipe.hash, ids);
    const data = await writeFiles(out, writeDataFiles(curriculum));
    result = { ...result, files: data };
    const trained = await readStudent(out);
    const student = trained ?? (await teach(recipe, curriculum, out, signal, watcher?.progress));
    // A card that has scores already must not lose them.
    const isNew = !trained || !existsSync(join(out, CARD_FILE));
    if (isNew) await writeFiles(out, [{ name: CARD_FILE, content: writeCard(student, curriculum, null) }]);
    result = { ...result, model: `local:${out}`, files: [join(out, CARD_FILE), ...data] };
    if (!teacher) return { ...result, summary: [...result.summary, ...(isNew ? ["", ...summarise(null)] : [])] };

    const { scores, questions } = await examine(curriculum.test, { out, base: recipe.base, teacher }, options, watcher);
    const written = await writeFiles(out, [
      { name: CARD_FILE, content: writeCard(student, curriculum, scores) },
      { name: REPLIES_FILE, content: questions.map((each) => `${JSON.stringify(each)}\n`).join("") },
    ]);
    return { ...result, scores, summary: [...result.summary, "", ...summarise(scores)], files: [...written, ...data] };
  } catch (error) {
    return { ...result, ...describeStop(explainWriting(error, out), signal) };
  } finally {
    await release?.();
  }
}

/** Trains a small model on stored debates, and tests it on those held out. The same call goes on after any stop. */
export async function distil(ids: readonly string[], options: DistilOptions, watcher?: Watcher): Promise<DistilResult> {
  checkOptions(ids, options);
  const curriculum = await chooseExamples(ids, readNames("--hold-out", options.holdOut));
  if (options.dataOnly) {
    const out = await prepareStudentOut(options.out, true);
    await checkRecipe(out);
    return describeCurriculum(curriculum, await writeFiles(out, writeDataFiles(curriculum)));
  }

  const recipe = buildRecipe(curriculum, options);
  const isTested = options.test !== false && curriculum.test.length > 0;
  const teacher = isTested ? await resolveTeacher(curriculum, options) : undefined;
  const out = await prepareStudentOut(options.out);
  await checkRecipe(out, recipe.hash);
  const isTrained = (await readStudent(out)) !== undefined;
  const missing = isTrained ? (await surveyBase(recipe.base)).missing : await admitTraining(recipe.base, out);
  return trainAndTest({ ids, curriculum, recipe, out, missing, teacher }, options, watcher);
}
