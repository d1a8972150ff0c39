import type { Assumption, Sensitivity, StudyRecord, Trial } from "../../lab/study/record.js";
import { capitalised, count, figure, list, percent } from "../prose.js";
import { aside, type Block, type Cell, present, type Section, text } from "./blocks.js";
import { outOf } from "./figures.js";

const ORIGINS = ["authored", "cited", "derived"] as const;
const MOST_DOUBTS = 8;

function trialCell(trial: Trial | null, otherwise: string): Cell {
  if (!trial) return otherwise;
  const size = trial.size === null ? "" : ` The change is ${percent(trial.size)} of that actor’s range.`;
  return {
    text: trial.size === null ? (trial.flipped ? "Flipped" : "Held") : trial.change,
    note: `Held in ${outOf({ count: trial.kept, of: trial.runs })}; most often: ${trial.result}.${size}`,
  };
}

export function sensitivityHeading({ findings, tried }: Sensitivity): string {
  const flipped = findings.find(({ smallest, rederived }) => smallest || rederived?.flipped);
  if (flipped) {
    const cause = flipped.smallest ? "One changed assumption" : "Deriving the cast again";
    return `${cause} is enough to ${flipped.of === "ending" ? "flip the ending" : "change the terms"}`;
  }
  return tried === 0
    ? "No assumption could be varied"
    : `The result survived ${count(tried, "change")} to its assumptions`;
}

export function sensitivitySection({ sensitivity, plan }: StudyRecord): Section {
  const section = { id: "sensitivity", kicker: "Sensitivity" };
  if (!sensitivity) {
    const next = plan.sensitivity
      ? "The trials were asked for, and the study stopped before they were over."
      : "Study it with --sensitivity to find the smallest change to a score or threshold that flips the result.";
    return {
      ...section,
      heading: "It is not known how much the result rests on the numbers typed in",
      blocks: [text(next)],
    };
  }
  const rederived = sensitivity.findings.some((finding) => finding.rederived);
  const rows = sensitivity.findings.map((finding): Cell[] => [
    `The ${finding.of}`,
    { text: capitalised(finding.result), note: `In ${outOf({ count: finding.count, of: finding.runs })}` },
    trialCell(finding.smallest, "None that was tried"),
    ...(rederived ? [trialCell(finding.rederived, "–")] : []),
  ]);
  const columns = [
    "Result",
    "Unchanged",
    "Smallest change that flips it",
    ...(rederived ? ["Cast derived again"] : []),
  ];
  return {
    ...section,
    heading: sensitivityHeading(sensitivity),
    blocks: present({ kind: "list", items: sensitivity.summary }, { kind: "table", columns, rows }),
  };
}

function originsOf(assumptions: readonly Assumption[]): string {
  return list(
    ORIGINS.flatMap((origin) => {
      const { length } = assumptions.filter((each) => each.origin === origin);
      return length > 0 ? [`${figure(length)} ${origin}`] : [];
    }),
  );
}

function rowOf({ part, text: words, origin, source, doubtful }: Assumption): Cell[] {
  return [
    capitalised(part),
    source ? { text: words, note: source } : words,
    doubtful ? { tone: "unknown", text: "Derived, doubtful" } : capitalised(origin),
  ];
}

export function assumptionsSection({ assumptions }: StudyRecord): Section | null {
  if (assumptions.length === 0) return null;
  const owners = [...new Set(assumptions.map(({ actor }) => actor))];
  const folded = owners.map((owner): Block => {
    const its = assumptions.filter(({ actor }) => actor === owner);
    return {
      kind: "folded",
      summary: `${owner ?? "The whole scenario"}: ${originsOf(its)}`,
      blocks: [{ kind: "table", columns: ["Part", "Assumption", "Origin"], rows: its.map(rowOf) }],
    };
  });
  const doubts = assumptions.filter(({ doubtful }) => doubtful).slice(0, MOST_DOUBTS);
  return {
    id: "assumptions",
    kicker: "Assumptions",
    heading: `The result rests on ${count(assumptions.length, "assumption")}: ${originsOf(assumptions)}`,
    blocks: present(
      text(
        doubts.length > 0
          ? "Check these with the real people first. A model filled them in, and was unsure:"
          : "Check them with the real people, beginning with the limits of whoever held out.",
      ),
      {
        kind: "list",
        items: doubts.map(({ actor, part, text: words }) => `${actor ?? "The scenario"}, ${part}: ${words}`),
      },
      ...folded,
      aside(
        "Authored: typed into the scenario. Cited: given with a source, which nothing here has verified. Derived: filled in by a model. The words of secrets are left out.",
      ),
    ),
  };
}
