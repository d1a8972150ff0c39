import type { Deliverable } from "../../core/descriptor.js";
import type { DraftQuestion } from "../../core/draft.js";
import type { RunRecord, Store } from "../../core/store.js";
import { getSource } from "../../drawings/markup.js";
import { getSettings } from "../../engine/journal.js";
import type { Brief } from "../../lab/prepare/brief.js";
import { describeTerms } from "../../lab/prepare/facts.js";
import { buildBriefReport, buildEvidence, describeTrust } from "../../lab/prepare/report.js";
import { renderMarkdown } from "../../report/markdown.js";
import { renderHandout } from "../../report/page.js";
import { runFolder } from "../folders.js";
import { writeDeliverables } from "../out-folder.js";
import { type RunResult, toRun } from "../result.js";
import { isBaseline } from "../settings.js";
import { listOpenQuestions } from "./cast.js";
import { relateDocuments } from "./document-paths.js";
import { findPrepared } from "./play.js";

export interface PrepareResult extends RunResult<Brief> {
  /** What it waits to be told, if it has paused for that. */
  readonly questions: readonly DraftQuestion[];
}

export const BRIEF_FILES = ["brief.md", "brief.html", "brief.docx", "evidence.md"] as const;

async function buildFiles(brief: Brief, yaml?: string): Promise<Deliverable[]> {
  const [markdown, page, word, evidenceFile] = BRIEF_FILES;
  const [report, evidence] = [buildBriefReport(brief), buildEvidence(brief)];
  const { renderWord } = await import("../../report/word.js");
  return [
    { name: markdown, content: renderMarkdown(buildBriefReport(brief, evidenceFile)) },
    { name: page, content: getSource(renderHandout(report, evidence)) },
    { name: word, content: await renderWord(report), encoding: "base64" },
    { name: evidenceFile, content: renderMarkdown({ ...report, blocks: evidence }) },
    ...(yaml ? [{ name: "scenario.yaml", content: yaml, editable: true }] : []),
  ];
}

function listTerms({ findings, ladder, opening, settle, labels }: Brief): string[] {
  const describe = (step: "open" | "aim", nearest: Brief["settle"]): string =>
    ladder.map((rung) => `${rung.term}: ${rung[step]}`).join("; ") ||
    (nearest ? describeTerms(findings, nearest.terms) : "");
  const rows = [
    [labels.opening, describe("open", opening)],
    [labels.settle, describe("aim", settle)],
  ];
  return rows.flatMap(([label, terms]) => (terms ? `  ${label}: ${terms}` : []));
}

function listAssumed({ answers, labels }: Brief): string[] {
  const assumed = answers.flatMap(({ text, answer, assumption }) => (answer === null ? `  ${text} ${assumption}` : []));
  return assumed.length > 0 ? [labels.assumed, ...assumed] : [];
}

function summarise(id: string, brief: Brief): string[] {
  const { claims, labels, sources } = brief;
  const isAnswer = claims.some(({ section }) => section === "answer");
  const lines = claims
    .filter(({ section }) => section === (isAnswer ? "answer" : "summary"))
    .map(({ lead, quote, text, say }) => {
      const quoted = quote && `“${quote.text}” (${sources.find((source) => source.id === quote.source)?.place})`;
      return [lead && `${lead.replace(/[.:]$/, "")}:`, quoted, text, say && `${labels.say}: “${say}”`]
        .filter(Boolean)
        .join(" ");
    });
  return [
    ...lines,
    ...(isAnswer ? [] : [...listTerms(brief), ...listAssumed(brief)]),
    describeTrust(brief),
    "",
    `Next: dissensus prepare --from ${id} with --ask "…", --propose "…", --correct "…" or --play.`,
  ];
}

/** Made from the store each time. There are no files until the brief has been written. `out` is the user's folder for them. */
export async function readBriefFiles(
  store: Store,
  run: RunRecord,
  out?: string,
): Promise<{ summary: string[]; warnings: string[]; artifacts: Deliverable[] }> {
  const [brief, prepared] = [run.outcome as Brief | null, await findPrepared(store, run.id)];
  if (!brief || !prepared) return { summary: [], warnings: [], artifacts: [] };
  const warnings = [...(brief.caveats ?? []), ...(brief.notes ?? [])];
  const summary = [...warnings, ...(warnings.length > 0 ? [""] : []), ...summarise(run.id, brief)];
  const { yaml } = prepared.cast;
  return { summary, warnings, artifacts: await buildFiles(brief, yaml && out ? relateDocuments(yaml, out) : yaml) };
}

export async function buildPrepareResult(store: Store, run: RunRecord, folder: string): Promise<PrepareResult> {
  const settings = getSettings(await store.log(run.id));
  const out = folder === runFolder(run.id) ? undefined : folder;
  const { summary, artifacts, warnings: own } = await readBriefFiles(store, run, out);
  const warnings = [...(settings.warnings ?? []), ...own];
  return {
    ...toRun(run),
    ...(warnings.length > 0 && { warnings }),
    outcome: run.outcome as Brief | null,
    questions: await listOpenQuestions(store, run),
    baseline: isBaseline(settings),
    summary,
    files: artifacts.length > 0 ? await writeDeliverables(run.id, folder, artifacts) : [],
  };
}
