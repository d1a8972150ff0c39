import { own } from "../../core/groups.js";
import type { Decision, Speech } from "../../core/lens.js";
import { getModel } from "../../core/settings.js";
import type { Call } from "../../core/store.js";
import type { Usage } from "../../core/usage.js";
import { getSettings } from "../../engine/journal.js";
import type { CsvCell } from "../../report/csv.js";
import { type ExportSource, isPublic } from "./source.js";

/** One record of a table. `nested` goes only into JSON Lines, since it would not fit a spreadsheet's cell. */
interface ExportRow {
  readonly cells: Readonly<Record<string, CsvCell>>;
  readonly nested?: Readonly<Record<string, unknown>>;
}

interface ExportTable {
  readonly name: string;
  readonly columns: readonly string[];
  /** What it holds that some actor did not know, in words; null for nothing. */
  readonly private: { readonly csv: string | null; readonly jsonl: string | null };
  rows(source: ExportSource): ExportRow[];
}

/** Every table begins with the run's id, by which they join. */
function table<Item>(
  name: string,
  secret: Partial<ExportTable["private"]>,
  items: (source: ExportSource) => readonly Item[],
  columns: Readonly<Record<string, (item: Item, source: ExportSource) => CsvCell | undefined>>,
  nested?: (item: Item) => ExportRow["nested"],
): ExportTable {
  const readers = Object.entries(columns);
  return {
    name,
    columns: ["run", ...Object.keys(columns)],
    private: { csv: secret.csv ?? null, jsonl: secret.jsonl ?? secret.csv ?? null },
    rows: (source) =>
      items(source).map((item) => ({
        cells: Object.fromEntries([
          ["run", source.run.id],
          ...readers.map(([column, read]) => [column, read(item, source) ?? null]),
        ]),
        nested: nested?.(item),
      })),
  };
}

function buildUsageColumns<Item>(getUsage: (item: Item) => Usage): Record<string, (item: Item) => CsvCell> {
  return {
    requests: (item) => getUsage(item).requests,
    input_tokens: (item) => getUsage(item).inputTokens,
    output_tokens: (item) => getUsage(item).outputTokens,
    cost: (item) => getUsage(item).cost,
  };
}

const runs = table("runs", {}, (source) => [source], {
  study: ({ membership }) => membership?.study,
  arm: ({ membership }) => membership?.arm,
  verdict: ({ membership }) => membership?.verdict,
  title: ({ run }) => run.title,
  protocol: ({ run }) => run.protocol,
  model: ({ log }) => getSettings(log).model,
  seed: ({ log }) => getSettings(log).seed,
  silent: ({ log }) => getSettings(log).silent ?? false,
  status: ({ run }) => run.status,
  stop: ({ run }) => (run.failure ?? run.pause)?.code,
  result: ({ observation }) => observation?.result?.label,
  holdouts: ({ observation }) => observation?.result?.holdouts,
  score: ({ observation }) => observation?.result?.score,
  ...buildUsageColumns(({ run }: ExportSource) => run.usage),
  created_at: ({ run }) => run.createdAt,
});

const outcomes = table("outcomes", {}, ({ observation }) => (observation?.result ? observation.cast.topics : []), {
  topic: ({ id }) => id,
  question: ({ question }) => question,
  option: ({ id }, source) => getChoice(source, id),
  option_words: ({ id, options }, source) => new Map(Object.entries(options)).get(getChoice(source, id) ?? ""),
});

function getChoice({ observation }: ExportSource, topic: string): string | undefined {
  return own(observation?.result?.choices, topic);
}

interface ExportedTurn {
  readonly seq: number;
  readonly decision?: Decision;
  readonly speech?: Speech;
}

/** A decision with the speech that rendered it. A vote has no speech, and news no decision. */
function listTurns({ observation, log }: ExportSource): ExportedTurn[] {
  const unspoken = new Map(observation?.decisions.map((decision) => [decision.step, decision]));
  const spoken = (observation?.speeches ?? []).map((speech): ExportedTurn => {
    const decision = unspoken.get(log[speech.seq]?.step ?? "");
    if (decision?.actor !== speech.actor) return { seq: speech.seq, speech };
    unspoken.delete(decision.step);
    return { seq: speech.seq, speech, decision };
  });
  const rendered = new Set(spoken.map(({ decision }) => decision));
  const silent = (observation?.decisions ?? []).filter((decision) => !rendered.has(decision));
  return [...spoken, ...silent.map((decision) => ({ seq: decision.seq, decision }))].sort((a, b) => a.seq - b.seq);
}

/** A run may change its model when it is resumed, so each turn has the one that was seated then. */
function listTurnsWithModels(
  source: ExportSource,
): (ExportedTurn & { readonly actor: string | null; readonly model: string | null })[] {
  const changes = source.log.filter((event) => "settings" in event);
  return listTurns(source).map((turn) => {
    const actor = (turn.speech ?? turn.decision)?.actor ?? null;
    const settings = getSettings(changes.filter(({ seq }) => seq <= turn.seq));
    return { ...turn, actor, model: actor === null ? null : getModel(settings, actor) };
  });
}

const turns = table("turns", { csv: "private reasons, caucuses and news" }, listTurnsWithModels, {
  seq: ({ seq }) => seq,
  step: ({ seq }, { log }) => log[seq]?.step,
  actor: ({ actor }) => actor,
  model: ({ model }) => model,
  topic: ({ speech, decision }) => speech?.topic ?? decision?.topic,
  option: ({ speech }) => speech?.option,
  move: ({ decision }) => decision?.moves[0]?.words,
  probability: ({ decision }) => decision?.moves[0]?.probability,
  reason: ({ decision }) => decision?.reason,
  text: ({ speech }) => speech?.text,
  public: ({ speech }, source) => speech && isPublic(source, speech.seq),
  attempts: ({ speech }) => speech?.attempts.length,
  faults: ({ speech }) => speech?.attempts.flatMap(({ faults }) => faults),
});

const positions = table(
  "positions",
  { csv: "what each actor privately held" },
  ({ observation }) => observation?.positions ?? [],
  {
    topic: ({ topic }) => topic,
    round: ({ round }) => round,
    actor: ({ actor }) => actor,
    said: ({ said }) => said,
    held: ({ held }) => held,
  },
  ({ leanings }) => ({ leanings: leanings ?? null }),
);

const calls = table(
  "calls",
  { jsonl: "whole prompts and replies, with every actor's secrets" },
  (source) => source.calls,
  {
    step: ({ step }) => step,
    occurrence: ({ occurrence }) => occurrence,
    actor: ({ actor }) => actor,
    model: ({ model }) => model,
    kind: ({ kind }) => kind,
    purpose: ({ purpose }) => purpose,
    questions: (call) => (call.kind === "weigh" ? call.request.length : null),
    cache_hits: (call) => (call.kind === "weigh" ? call.hits : null),
    ...buildUsageColumns(({ usage }: Call) => usage),
    started_at: ({ startedAt }) => startedAt,
    milliseconds: ({ milliseconds }) => milliseconds,
    failure: ({ failure }) => failure?.code,
  },
  ({ request, reply }) => ({ request, reply }),
);

export const TABLES: readonly ExportTable[] = [runs, outcomes, turns, positions, calls];
