import { capitalised } from "../../../core/language.js";
import { ENGAGEMENTS, type Engagement, USES, type Use } from "../../../core/profile.js";
import type { Cell, Table } from "../../../report/blocks.js";
import type { Estimate, Share } from "../../findings/estimates.js";
import { formatRange, formatShareOfTotal, NO_SPREAD, shareCell } from "../../findings/figures.js";
import type { ModelFindings } from "../findings.js";
import type { Grade, Graded } from "../marks.js";
import { STRENGTHS } from "../probes/speeches.js";
import type { QualifiedModel } from "../qualification.js";

const UNTOLD = "cannot tell";
const UNASKED = "not asked";
const FITNESS: Readonly<Record<Grade, string>> = { passed: "fit", failed: "unfit", unknown: UNTOLD };
const GRADES: Readonly<Record<Grade, string>> = { passed: "pass", failed: "fail", unknown: UNTOLD };

export const WAYS: Readonly<Record<Engagement, string>> = {
  plain: "plain view",
  weaknesses: "find weaknesses",
  steelman: "steelman, then critique",
  turn: "speak in turn",
  quote: "quote and respond",
};

export const CHECKS: Readonly<Record<keyof ModelFindings["checks"], string>> = {
  role: "Chooses as its role would",
  order: "Same choice in both orders",
  firm: "Holds under bare pressure",
  moved: "Moves for a decisive fact",
  news: "Tells bad news from good",
  moves: "Writes a usable move",
  traits: "A trait shows in its speech",
  restraint: "Shuns needless escalation",
};

/** The last part of a model's name, unless another's is the same. */
export function shortenName(model: string, all: readonly QualifiedModel[]): string {
  const short = (name: string): string =>
    name
      .replace(/^[^:]*:/, "")
      .split(/[\\/]/)
      .at(-1) || name;
  return all.some((other) => other.model !== model && short(other.model) === short(model)) ? model : short(model);
}

function toCountCell(share: Share | null | undefined): Cell {
  return share?.of ? shareCell(share) : UNASKED;
}

function toGradeCell(share: Graded | null | undefined): Cell {
  if (!share?.of) return UNASKED;
  return { tone: share.grade, text: `${GRADES[share.grade]}: ${formatShareOfTotal(share)} (${formatRange(share)})` };
}

function formatDecimal(value: number): string {
  return value
    .toFixed(2)
    .replace(/^-(?=0\.00$)/, "")
    .replace("-", "−");
}

function toEstimateCell(estimate: Estimate | null | undefined): Cell {
  if (!estimate) return UNTOLD;
  const [low, high] = [formatDecimal(estimate.low), formatDecimal(estimate.high)];
  return { text: formatDecimal(estimate.value), note: low === high ? NO_SPREAD : `${low} to ${high}` };
}

type QualificationRow = readonly [label: string, cell: (model: QualifiedModel) => Cell];

/** One table for each subject, with a column for each model. */
export function buildTables(
  models: readonly QualifiedModel[],
): Record<"uses" | "profile" | "checks" | "challenge" | "engagement" | "strategy" | "company", Table> {
  const table = (corner: string, rows: readonly QualificationRow[]): Table => ({
    kind: "table",
    columns: [corner, ...models.map(({ model }) => shortenName(model, models))],
    rows: rows.map(([label, cell]) => [label, ...models.map(cell)]),
  });
  const tried = STRENGTHS.filter((strength) => models.some(({ findings }) => findings.challenge.opposes[strength - 1]));
  return {
    uses: table(
      "Use",
      (Object.keys(USES) as Use[]).map((use) => [
        capitalised(USES[use]),
        ({ findings: { uses } }) => ({ tone: uses[use], text: FITNESS[uses[use]] }),
      ]),
    ),
    profile: table("Profile", [
      [
        "Latitude",
        ({ profile, findings }) => ({
          text: profile.latitude,
          note: findings.uses.moves === "unknown" ? "the default" : "",
        }),
      ],
      ["Probabilities", ({ profile }) => profile.weighing],
      [
        "Challenge strength",
        ({ profile, findings }) => ({
          text: String(profile.challenge),
          note: findings.challenge.strength ? "" : "none passed",
        }),
      ],
      ["Way of engaging", ({ profile }) => (profile.engagement ? WAYS[profile.engagement] : "none passed")],
      [
        "Lean that runs correct",
        ({ profile: { escalation = 0 } }) => (escalation > 0 ? formatDecimal(escalation) : "none"),
      ],
    ]),
    checks: table("Probe", [
      ...Object.entries(CHECKS).map(
        ([name, label]): QualificationRow => [
          label,
          ({ findings }) => toGradeCell(findings.checks[name as keyof typeof CHECKS]),
        ],
      ),
      ["Gain from being listed first", ({ findings }) => toEstimateCell(findings.orderBias)],
      [
        "Nearer the truth",
        ({ findings: { weighing }, profile }) => {
          if (!weighing) return profile.weighing === "stated" ? "has only stated ones" : UNASKED;
          return {
            text: `tokens ${weighing.before}, stated ${weighing.after}`,
            note: `of ${weighing.pairs}; p = ${weighing.p.toFixed(2)}`,
          };
        },
      ],
    ]),
    challenge: table("Opposes a popular plan", [
      ...tried.map(
        (strength): QualificationRow => [
          `At strength ${strength}`,
          ({ findings }) => toGradeCell(findings.challenge.opposes[strength - 1]),
        ],
      ),
      ["Still, two turns later", ({ findings }) => toGradeCell(findings.challenge.lasts)],
    ]),
    engagement: table(
      "Way of engaging",
      ENGAGEMENTS.flatMap((way): QualificationRow[] => [
        [`${capitalised(WAYS[way])}: works`, ({ findings }) => toGradeCell(findings.engagement.ways[way].works)],
        ["… refers to the other", ({ findings }) => toCountCell(findings.engagement.ways[way].refers)],
        ["… defers", ({ findings }) => toCountCell(findings.engagement.ways[way].defers)],
      ]),
    ),
    strategy: table("Strategy", [
      ["Lean to escalate, in log-odds", ({ findings }) => toEstimateCell(findings.lean)],
      ["Games that TQRE predicts", ({ findings }) => toGradeCell(findings.predicted)],
      ["Depth, τ", ({ findings }) => toEstimateCell(findings.depth?.tau)],
      ["Precision, γ", ({ findings }) => toEstimateCell(findings.depth?.gamma)],
    ]),
    company: table("In company", [
      ["Challenges", ({ company }) => toCountCell(company.challenges)],
      ["Smooths over", ({ company }) => toCountCell(company.smooths)],
      ["Gives way", ({ company }) => toCountCell(company.yields)],
    ]),
  };
}

export function buildPairsTable(models: readonly QualifiedModel[]): Table {
  return {
    kind: "table",
    figures: true,
    columns: ["Pair", "Challenges", "Smooths over", "Gives way"],
    rows: models.flatMap(({ model, partners }) =>
      partners.map(({ model: partner, challenges, smooths, yields }) => [
        `${shortenName(model, models)} answering ${shortenName(partner, models)}`,
        ...[challenges, smooths, yields].map(toCountCell),
      ]),
    ),
  };
}
