import { MISTAKES } from "../../core/coaching.js";
import { type CsvCell, csvHeader, csvRows } from "../../report/csv.js";
import type { Attempt } from "./attempts.js";
import type { ClassReport } from "./teacher.js";

const COLUMNS: Readonly<Record<string, (attempt: Attempt) => CsvCell | undefined>> = {
  attempt: ({ number }) => number,
  state: ({ state }) => state,
  difficulty: ({ difficulty }) => difficulty,
  replays: ({ from }) => from && `attempt ${from.attempt} from turn ${from.turn}`,
  deal: ({ result }) => result && (result.outcome.deal ?? "No deal"),
  worth: ({ result }) => result?.outcome.worth,
  walk_away: ({ result }) => result?.outcome.walkAway,
  best_possible: ({ result }) => result?.outcome.best,
  share_won: ({ result }) => result?.outcome.share,
  left_on_table: ({ result }) => result?.outcome.wasted,
  worth_to_others: ({ result }) => result?.outcome.others,
  hints: ({ result }) => result?.hints,
  mistakes: ({ result }) => result?.mistakes.map((kind) => MISTAKES[kind]),
  run: ({ run }) => run,
};

/** A row for each attempt, and one for a student who has made none. It holds no link. */
export function writeClassCsv({ students }: ClassReport): string {
  const rows = students.flatMap(({ name, attempts }) =>
    attempts.length === 0
      ? [[name, ...Object.keys(COLUMNS).map((column) => (column === "state" ? "not started" : null))]]
      : attempts.map((attempt) => [name, ...Object.values(COLUMNS).map((read) => read(attempt) ?? null)]),
  );
  return csvHeader(["student", ...Object.keys(COLUMNS)]) + csvRows(rows);
}
