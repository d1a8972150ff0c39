import type { Logged } from "../../core/event.js";
import type { Cast, Result, Speech } from "../../core/lens.js";
import type { Message } from "../../core/model.js";
import { getModel, NO_MODEL } from "../../core/settings.js";
import { getSettings } from "../../engine/journal.js";
import { createLeakTest } from "../../mind/discretion.js";
import type { Briefed } from "../../mind/events.js";
import { newMind } from "../../mind/mind.js";
import type { VerdictName } from "../verdict/verdict.js";
import { type ExportSource, isPublic } from "./source.js";

/** A question, a debate's reasoning and its answer, for distilling many actors into one model (AgentArk, 2602.03955). */
interface TrainingExample {
  readonly messages: readonly Message[];
  readonly label: Pick<Result, "choices"> & { readonly result: string };
  /** No person has checked either kind: a label is how one simulated run ended. */
  readonly label_source: "simulated-with-model" | "simulated-without-model";
  readonly source: {
    readonly run: string;
    readonly study: string | null;
    readonly arm: string | null;
    /** Of the run's arm, so that a collapsed debate can be left out. Null when none was given. */
    readonly verdict: VerdictName | null;
    readonly seed: number;
    readonly models: readonly string[];
    /** The `seq` of each event that the reasoning quotes. */
    readonly events: readonly number[];
    /** How many of those a model worded. The rest are templates and news. */
    readonly worded_by_model: number;
    /** Public speeches that were left out for giving away a secret. */
    readonly withheld: number;
  };
}

/** Why a run gives no example. */
export type Omission = "unseen" | "control" | "unfinished" | "speechless";

const INSTRUCTION =
  "Work out how these parties would decide. First argue the matter in each one's voice, then give the outcome.";

/** The secrets, secret concerns, fallbacks and walk-away values in a log. Every protocol keeps them under these keys. */
function findPrivate(value: unknown): unknown[] {
  if (typeof value !== "object" || value === null) return [];
  if ("secret" in value && value.secret === true && "text" in value) return [value.text];
  return Object.entries(value).flatMap(([key, part]) =>
    ["secrets", "fallback", "walkAway"].includes(key) ? part : findPrivate(part),
  );
}

function writeQuestion({ title, situation, topics, actors }: Cast): string {
  return [
    title,
    ...(topics.some(({ question }) => question.includes(situation)) ? [] : [situation]),
    ["Parties:", ...actors.map(({ name, stance }) => `- ${name}: ${stance}`)].join("\n"),
    ["To decide:", ...topics.map(({ question }) => `- ${question}`)].join("\n"),
  ].join("\n\n");
}

function writeAnswer({ topics }: Cast, { label, choices }: Result): string {
  const chosen = new Map(Object.entries(choices));
  const terms = topics.flatMap(({ id, question, options }) => {
    const option = chosen.get(id);
    return option === undefined ? [] : [`- ${question} ${new Map(Object.entries(options)).get(option) ?? option}`];
  });
  return [`Outcome: ${label}.`, ...terms].join("\n");
}

/** The engine checks a speech only for its own speaker's secrets. This checks everyone's, and covers people, templates and news too. */
function dropLeaks(
  speeches: readonly Speech[],
  { log, privateDocuments: documents }: ExportSource,
  cast: Cast,
): Speech[] {
  const kept = [...new Set(findPrivate(log))];
  const cards = log.flatMap((event) =>
    event.type === "briefed" && "brief" in event ? (event as Logged<Briefed>).brief : [],
  );
  const concerns = cards.flatMap((card) => newMind(card, [], documents).concerns.map(({ text }) => text));
  const leaks = createLeakTest({
    unsayable: kept.filter((each) => typeof each === "string"),
    limits: kept.filter((each) => typeof each === "number"),
    documents,
    sayable: [writeQuestion(cast), ...concerns].join("\n"),
    options: cast.topics.flatMap(({ options }) => Object.values(options)).join("; "),
  });
  return speeches.filter(({ text }) => !leaks(text));
}

/** Made only of what the whole room knew, or a conclusion was drawn from: never a brief, a reason, a private belief, a caucus or private news. */
export function buildExample(source: ExportSource): TrainingExample | Omission {
  const { run, log, observation, membership } = source;
  if (!observation) return "unseen";
  if (membership?.control) return "control";
  const { cast, result, conclusion } = observation;
  if (!result || conclusion?.text.trim() === "") return "unfinished";
  const question = writeQuestion(cast);
  const shown = (seq: number): boolean => isPublic(source, seq) || (conclusion?.from.includes(seq) ?? false);
  const heard = observation.speeches.filter(({ seq, text }) => shown(seq) && text.trim() !== "");
  const kept = dropLeaks(heard, source, cast);
  if (kept.length === 0) return "speechless";
  const settings = log.filter((event) => "settings" in event).map((event) => getSettings([event]));
  const models = [...new Set(settings.flatMap((each) => cast.actors.map(({ name }) => getModel(each, name))))];
  const debate = kept.map(({ actor, text }) => `${actor ?? "News"}: ${text}`);
  return {
    messages: [
      { role: "system", content: INSTRUCTION },
      { role: "user", content: question },
      {
        role: "assistant",
        content: [...debate, conclusion ? `Conclusion: ${conclusion.text}` : writeAnswer(cast, result)].join("\n\n"),
      },
    ],
    label: { result: result.label, choices: result.choices },
    label_source: models.every((model) => model === NO_MODEL) ? "simulated-without-model" : "simulated-with-model",
    source: {
      run: run.id,
      study: membership?.study ?? null,
      arm: membership?.arm ?? null,
      verdict: membership?.verdict ?? null,
      seed: getSettings(log).seed,
      models,
      events: kept.map(({ seq }) => seq),
      worded_by_model: kept.filter(({ attempts }) => attempts.at(-1)?.faults.length === 0).length,
      withheld: heard.length - kept.length,
    },
  };
}
