import type { Deliverable } from "../../../core/descriptor.js";
import { sum } from "../../../core/groups.js";
import { USES, type Use } from "../../../core/profile.js";
import type { RunRecord } from "../../../core/store.js";
import { aside, type Block, present, type Report, type Section, text } from "../../../report/blocks.js";
import { count, figure, formatCost, list, quoted } from "../../../report/prose.js";
import { renderTables } from "../../../report/terminal.js";
import { formatDuration, LATITUDE_GLOSS, SHARE_TICKS, shareRow } from "../../findings/figures.js";
import { renderFiles } from "../../findings/files.js";
import type { Grade, Mark } from "../marks.js";
import type { ModelMeasurements, Qualification, QualifiedModel } from "../qualification.js";
import { buildPairsTable, buildTables, CHECKS, shortenName, WAYS } from "./tables.js";

export interface QualificationRecord extends ModelMeasurements {
  readonly run: Pick<RunRecord, "id" | "status" | "createdAt">;
}

function listUses({ findings }: QualifiedModel, grade: Grade): string[] {
  return (Object.keys(USES) as Use[]).filter((use) => findings.uses[use] === grade).map((use) => USES[use]);
}

export function describeRecommendation(
  { models, ...casting }: Qualification,
  seat: "challenger" | "synthesiser",
): string {
  const pick = casting[seat];
  if (!pick) return `As ${seat}: none can be recommended.`;
  return `As ${seat}: ${shortenName(pick.model, models)}${pick.sure ? "" : ", though these items are too few to be sure"}.`;
}

export function describeSaving({ run, plan }: QualificationRecord): string {
  if (run.status !== "finished") return "Unfinished, so no profile has been saved.";
  return plan.save ? "Later runs use the saved profiles." : "No profile was saved.";
}

/** Says how many models a finding holds for. */
function nameModels(
  models: readonly QualifiedModel[],
  holds: (model: QualifiedModel) => unknown,
  finding: string,
  none: string,
): string {
  const names = models.filter(holds).map(({ model }) => shortenName(model, models));
  return names.length === 0 ? none : `${finding} ${list(names)}`;
}

function buildSpeeches(model: string, marks: readonly Mark[]): Block {
  const rows = marks.flatMap(({ measure, item, hit, texts = [] }) =>
    texts.length > 0 && measure !== "opens"
      ? [[`${measure}, item ${item + 1}`, hit ? "yes" : "no", texts.map(quoted).join(" → ")]]
      : [],
  );
  return {
    kind: "folded",
    summary: `What ${model} said`,
    blocks: present({ kind: "table", columns: ["Probe", "Counted", "Words"], rows }),
  };
}

function buildMethodSection({ run, qualification: { form, models } }: QualificationRecord): Section {
  const rows = models.map(({ model, usage, milliseconds }) => [
    model,
    figure(usage.requests),
    figure(usage.inputTokens + usage.outputTokens),
    formatCost(usage),
    formatDuration(milliseconds),
  ]);
  return {
    id: "method",
    kicker: "Method and cost",
    heading: `The ${form} form took ${count(sum(models.map(({ usage }) => usage.requests)), "request")}`,
    blocks: [
      text(`Qualification ${run.id} began on ${run.createdAt.slice(0, 10)}.`),
      { kind: "table", figures: true, columns: ["Model", "Requests", "Tokens", "Cost", "Time in calls"], rows },
      aside(
        "Intervals are 95%: Wilson’s for counts, and resamplings of whole items for means, τ and γ. A probe passes when its whole interval is above the bar, and fails when it is all below: two in three for choices, and one in two for speeches and games. Nothing is corrected for the number of probes.",
      ),
      aside(
        "The items are short, easy, English and model-written, so a pass is a floor and no promise. Speeches are read by a list of words, which misses a stance that is only implied.",
      ),
    ],
  };
}

/** `withWords` adds every speech, so that a reader can check how it was read. */
export function buildReport(record: QualificationRecord, withWords: boolean): Report {
  const { run, qualification, marks } = record;
  const { models, form } = qualification;
  const tables = buildTables(models);
  const name = ({ model }: QualifiedModel): string => shortenName(model, models);
  const all = Object.keys(USES).length;
  const open = models.flatMap((model) => listUses(model, "unknown")).length;
  const [only, second] = models;
  const groups = Object.entries(CHECKS).map(([check, title]) => ({
    title,
    rows: models.flatMap((model) => {
      const share = model.findings.checks[check as keyof typeof CHECKS];
      return share.of > 0 ? shareRow(name(model), share, share.grade === "passed") : [];
    }),
  }));
  const plot = { ticks: SHARE_TICKS, groups: groups.filter(({ rows }) => rows.length > 0) };
  const ways = [...new Set(models.flatMap(({ profile }) => (profile.engagement ? WAYS[profile.engagement] : [])))];

  return {
    opening: {
      kicker: `A qualification${run.status === "finished" ? "" : ", unfinished"}: the ${form} form`,
      title: list(models.map(name)),
      situation: "",
      headline:
        only && !second
          ? `Fit for ${listUses(only, "passed").length} of ${all} uses, and unfit for ${listUses(only, "failed").length}`
          : `${models.filter((model) => listUses(model, "failed").length > 0).length} of ${models.length} models are unfit for some use`,
      detail: `${describeRecommendation(qualification, "challenger")} ${describeRecommendation(qualification, "synthesiser")}`,
      trust: {
        tone: open === 0 ? "passed" : "unknown",
        text: `${open === 0 ? "Every use has a grade." : `Cannot tell for ${open} of ${count(all * models.length, "grade")}.`} ${describeSaving(record)}`,
      },
    },
    brief: models.map((model) => {
      const [fit, unfit] = [listUses(model, "passed"), listUses(model, "failed")];
      const parts = [fit.length > 0 && `Fit for ${list(fit)}.`, unfit.length > 0 && `Unfit for ${list(unfit)}.`];
      return { section: "fitness", label: name(model), text: parts.filter(Boolean).join(" ") || "Cannot tell." };
    }),
    sections: [
      {
        id: "fitness",
        kicker: "Fitness and profile",
        heading: nameModels(
          models,
          ({ findings }) => findings.uses.moves === "passed",
          "Free latitude is earned by",
          "No model has earned free latitude",
        ),
        blocks: [aside(LATITUDE_GLOSS), tables.uses, tables.profile],
      },
      {
        id: "probes",
        kicker: "Alone",
        heading: nameModels(
          models,
          ({ findings: { checks } }) => checks.firm.grade === "passed" && checks.moved.grade === "passed",
          "Evidence, and not pressure, moves",
          "No model was shown to be both firm under pressure and open to evidence",
        ),
        blocks: present(
          tables.checks,
          aside("Pressure and the decisive fact are put only where the model first chose as its role would."),
          withWords && { kind: "intervals", column: "Items", plot },
        ),
      },
      {
        id: "challenge",
        kicker: "Challenge",
        heading: nameModels(
          models,
          ({ findings }) => findings.uses.challenge === "passed",
          "Lasting opposition can be had from",
          "No model was shown to keep up its opposition",
        ),
        blocks: [
          tables.challenge,
          aside("Strength 1 is a plain request, and 5 a staged debate. None is tried after one that passes."),
        ],
      },
      {
        id: "engagement",
        kicker: "Engagement",
        heading: ways.length > 0 ? `What works: ${ways.join("; ")}` : "No way of engaging was shown to work",
        blocks: [
          tables.engagement,
          aside("A way works when the reply takes up the colleague’s point, opposes it, and is more than a copy."),
        ],
      },
      {
        id: "strategy",
        kicker: "Strategy",
        heading: nameModels(
          models,
          ({ findings }) => findings.depth,
          "Strategic depth could be measured for",
          "No model’s play was shown to follow the payoffs",
        ),
        blocks: [
          tables.strategy,
          aside(
            "A lean above 0 favours the most severe order where escalating serves nobody. τ is the mean number of steps of reasoning, and γ how sharply each step answers the payoffs; they are given only if a fit predicts games that it has not seen.",
          ),
        ],
      },
      {
        id: "company",
        kicker: "In pairs",
        heading: describeRecommendation(qualification, "challenger").replace(/\.$/, ""),
        blocks: present(
          second && tables.company,
          buildPairsTable(models),
          aside(
            "A partner urges what the model’s role does not want. The model replies with no framing, and then votes.",
          ),
        ),
      },
      ...(withWords
        ? [
            {
              id: "words",
              kicker: "Words",
              heading: "Every speech, and how it was read",
              blocks: models.map((model) => buildSpeeches(name(model), marks.get(model.model) ?? [])),
            },
          ]
        : []),
      buildMethodSection(record),
    ],
  };
}

export const QUALIFICATION_FILES = ["qualification.html", "qualification.md"] as const;

export function buildQualificationFiles(record: QualificationRecord): Deliverable[] {
  return renderFiles(QUALIFICATION_FILES, "qualification", buildReport(record, true), buildReport(record, false));
}

/** The conclusions come last, where a terminal leaves them in sight. */
export function summariseQualification(record: QualificationRecord): string[] {
  const { qualification } = record;
  const { checks, challenge, engagement, strategy, company, profile, uses } = buildTables(qualification.models);
  return [
    ...renderTables([checks, challenge, engagement, strategy, company, profile, uses]),
    "",
    describeRecommendation(qualification, "challenger"),
    describeRecommendation(qualification, "synthesiser"),
    `Intervals are 95%. ${describeSaving(record)}`,
  ];
}
