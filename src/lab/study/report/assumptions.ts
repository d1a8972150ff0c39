import { capitalised } from "../../../core/language.js";
import type { Assumption } from "../../../core/premises.js";
import { aside, type Block, type Cell, present, type Section, text } from "../../../report/blocks.js";
import { count, countKinds, list, quoted } from "../../../report/prose.js";
import type { ActorConduct } from "../../findings/dissent.js";
import { formatShareOfTotal } from "../../findings/figures.js";
import type { Sensitivity, SensitivityTrial, StudyRecord } from "../record.js";
import { isStable } from "../sensitivity.js";

const ORIGINS = ["authored", "cited", "derived"] as const;
const MOST_DOUBTS = 5;
const MOST_HOLDOUTS = 2;
const OPEN_OWNERS = 8;

function toTrialCell(trial: SensitivityTrial | null, otherwise: string): Cell {
  if (!trial) return otherwise;
  return {
    text: trial.size === null ? (trial.flipped ? "Flipped" : "Held") : capitalised(trial.change),
    note: `It then held in ${formatShareOfTotal({ count: trial.kept, of: trial.runs })}. Most often: ${trial.result}.`,
  };
}

export function describeSensitivity({ findings, tried }: Sensitivity): string {
  const flipped = findings.find(({ smallest, rederived }) => smallest || rederived?.flipped);
  if (flipped) {
    const effect = flipped.of === "ending" ? "The ending flips" : "The terms change";
    return `${effect} if ${flipped.smallest?.change ?? "the cast is derived again"}`;
  }
  const stable = findings.filter(isStable);
  if (findings.length > 0 && stable.length === 0) return "No result was steady enough to put to the test";
  if (tried === 0) return "No assumption could be varied";
  return `The ${stable.length < findings.length ? "ending" : "result"} survived ${count(tried, "change")} to the assumptions`;
}

export function buildSensitivitySection({ sensitivity, plan, assumptions }: StudyRecord): Section | null {
  const section = { id: "sensitivity", kicker: "What would change the answer" };
  if (!sensitivity) {
    if (assumptions.length === 0) return null;
    const next = plan.sensitivity
      ? "The trials were asked for, and the study stopped before they were over."
      : "A study of its sensitivity would find the smallest change to a score or threshold that flips the result.";
    return {
      ...section,
      heading: "It is not known how much the result rests on the numbers typed in",
      blocks: [text(next)],
    };
  }
  const rederived = sensitivity.findings.some((finding) => finding.rederived);
  const rows = sensitivity.findings.map((finding): Cell[] => [
    `The ${finding.of}`,
    { text: capitalised(finding.result), note: `In ${formatShareOfTotal({ count: finding.count, of: finding.runs })}` },
    toTrialCell(finding.smallest, isStable(finding) && sensitivity.tried > 0 ? "None that was tried" : "Not tested"),
    ...(rederived ? [toTrialCell(finding.rederived, "–")] : []),
  ]);
  const columns = [
    "Result",
    "Unchanged",
    "Smallest change that flips it",
    ...(rederived ? ["Cast derived again"] : []),
  ];
  return {
    ...section,
    heading: describeSensitivity(sensitivity),
    blocks: present(
      { kind: "table", columns, rows },
      {
        kind: "folded",
        summary: "The trials, and what they left out",
        blocks: present({ kind: "list", items: sensitivity.summary }),
      },
    ),
  };
}

function describeOrigins(assumptions: readonly Assumption[]): string {
  const origins = assumptions.map(({ origin }) => origin);
  if (new Set(origins).size > 1) return list(countKinds(ORIGINS, origins));
  return `${origins.length === 1 ? "" : "all "}${origins[0]}`;
}

function toRow({ part, text: words, origin, source, doubtful }: Assumption): Cell[] {
  return [
    capitalised(part),
    source ? { text: words, note: source } : words,
    doubtful ? { tone: "unknown", text: "Derived, doubtful" } : capitalised(origin),
  ];
}

export function buildAssumptionsSection(
  { assumptions, sensitivity }: StudyRecord,
  conduct: readonly ActorConduct[],
): Section | null {
  if (assumptions.length === 0) return null;
  const owners = [...new Set(assumptions.map(({ actor }) => actor))];
  const folded = owners.map((owner): Block => {
    const its = assumptions.filter(({ actor }) => actor === owner);
    return {
      kind: "folded",
      summary: `${owner ?? "The whole scenario"}: ${count(its.length, "assumption")}, ${describeOrigins(its)}`,
      blocks: [{ kind: "table", columns: ["Part", "Assumption", "Origin"], rows: its.map(toRow) }],
    };
  });
  const doubts = assumptions.filter(({ doubtful }) => doubtful).slice(0, MOST_DOUBTS);
  const flips = new Set(sensitivity?.findings.flatMap(({ smallest }) => smallest?.change ?? []));
  const checks = [
    ...[...flips].map((change) => `Is it realistic that ${change}? That changes the result.`),
    ...conduct
      .slice(0, MOST_HOLDOUTS)
      .flatMap(({ actor, grievances: [first] }) =>
        first ? [`Would ${actor} really hold out for ${quoted(first.wanted)}?`] : [],
      ),
    ...doubts.map(
      ({ actor, part, text: words }) => `A model was unsure of this. ${actor ?? "The scenario"}, ${part}: ${words}`,
    ),
  ];
  return {
    id: "assumptions",
    kicker: "What to check with real people",
    heading: `The result rests on ${count(assumptions.length, "assumption")}: ${describeOrigins(assumptions)}`,
    blocks: present(
      text(
        checks.length > 0
          ? "Ask about these first:"
          : "Ask first about each actor’s limits, and what they would do with no deal.",
      ),
      { kind: "list", items: checks },
      ...folded.slice(0, OPEN_OWNERS),
      folded.length > OPEN_OWNERS && {
        kind: "folded",
        summary: count(folded.length - OPEN_OWNERS, "more actor"),
        blocks: folded.slice(OPEN_OWNERS),
      },
      aside(
        "Authored: typed into the scenario. Cited: given with a source, which nothing here has verified. Derived: filled in by a model. Secrets are not listed, but news or a concern may tell one in other words.",
      ),
    ),
  };
}
