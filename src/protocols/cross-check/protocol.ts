import type { EngineEvent } from "../../core/event.js";
import type { Protocol, Step } from "../../core/protocol.js";
import type { CrossCheckFinding, CrossCheckOutcome, CrossCheckScenario, Paper } from "./accounts/schema.js";
import { findRisks } from "./checks/risks.js";
import { askModel } from "./policies/ask-model.js";
import { type FileReading, readPapers } from "./reading/executor.js";
import type { ReadTable } from "./reading/figures.js";
import { type FiguresReview, review } from "./rules/reviewer.js";

export type CrossCheckEvent =
  | {
      readonly type: "dealt";
      readonly audience: readonly string[];
      readonly company: string;
      readonly papers: readonly Paper[];
    }
  | ({ readonly type: "read"; readonly audience?: never; readonly company: string } & FileReading)
  | ({ readonly type: "reviewed"; readonly audience?: never; readonly company: string } & FiguresReview)
  | { readonly type: "aggregated"; readonly audience?: never; readonly risks: readonly CrossCheckFinding[] };

export interface CrossCheckState {
  scenario?: CrossCheckScenario;
  readonly dealt: Map<string, readonly Paper[]>;
  readonly readings: Map<string, FileReading>;
  readonly reviews: Map<string, FiguresReview>;
  risks?: readonly CrossCheckFinding[];
}

export interface CrossCheckStep extends Step {
  readonly does: "deal" | "read" | "review" | "aggregate";
  readonly company?: string;
}

/** How many companies are read at once. A pause keeps every batch before it. */
const AT_ONCE = 8;

const getExecutor = (company: string): string => `Executor for ${company}`;

function fold(state: CrossCheckState, event: CrossCheckEvent | EngineEvent<CrossCheckScenario>): void {
  if (event.type === "started") state.scenario = event.scenario;
  if (event.type === "dealt") state.dealt.set(event.company, event.papers);
  if (event.type === "read") state.readings.set(event.company, event);
  if (event.type === "reviewed") state.reviews.set(event.company, event);
  if (event.type === "aggregated") state.risks = event.risks;
}

function next({ scenario, dealt, readings, reviews, risks }: CrossCheckState): CrossCheckStep[] {
  if (dealt.size === 0) return [{ id: "deal", does: "deal" }];
  const steps = (scenario?.companies ?? []).flatMap(({ name: company }, at): CrossCheckStep[] => {
    if (!readings.has(company)) return [{ id: `read/${at + 1}`, does: "read", company, actor: getExecutor(company) }];
    return reviews.has(company) ? [] : [{ id: `review/${at + 1}`, does: "review", company }];
  });
  if (steps.length > 0) return steps.filter(({ does }) => does === steps[0]?.does).slice(0, AT_ONCE);
  return risks ? [] : [{ id: "aggregate", does: "aggregate" }];
}

function rule({ does, company }: CrossCheckStep, { scenario, readings, reviews }: CrossCheckState): CrossCheckEvent[] {
  const companies = scenario?.companies ?? [];
  if (does === "deal") {
    return companies.map(({ name, papers }) => ({
      type: "dealt",
      audience: [getExecutor(name)],
      company: name,
      papers,
    }));
  }
  if (does === "aggregate")
    return [{ type: "aggregated", risks: findRisks([...reviews.values()].flatMap(({ figures }) => figures)) }];
  const [reviewed, reading] = [companies.find(({ name }) => name === company), readings.get(company ?? "")];
  return reviewed && reading ? [{ type: "reviewed", company: reviewed.name, ...review(reviewed, reading) }] : [];
}

function outcome({ scenario, reviews, risks = [] }: CrossCheckState): CrossCheckOutcome {
  const figures = [...reviews.values()].flatMap((each) => each.figures);
  const used = new Set(figures.map(({ file }) => file));
  const unused = (scenario?.companies ?? [])
    .flatMap(({ name, papers }) => (reviews.has(name) ? papers : []))
    .filter(({ file }) => !used.has(file))
    .map(({ file }) => ({
      file,
      reason: "it has no statement under a row of dates, and no sentence that gives a known figure",
    }));
  const findings = [...[...reviews.values()].flatMap((each) => each.findings), ...risks];
  return { figures, findings, unread: [...(scenario?.unread ?? []), ...unused] };
}

/**
 * Each executor is dealt one company's papers and never its XBRL, so that its reading is independent of the source
 * that checks it. Reviewing and aggregating are arithmetic, and so are rulings.
 */
export const crossCheck: Protocol<
  CrossCheckScenario,
  CrossCheckState,
  CrossCheckEvent,
  CrossCheckStep,
  CrossCheckOutcome
> = {
  name: "cross-check",
  initial: () => ({ dealt: new Map(), readings: new Map(), reviews: new Map() }),
  fold,
  next,
  async act({ company = "" }, view, { voice }) {
    const findMoreRows = (table: ReadTable) => askModel(table, voice);
    return [{ type: "read", company, ...(await readPapers(company, view.dealt.get(company) ?? [], findMoreRows)) }];
  },
  rule,
  outcome,
};
