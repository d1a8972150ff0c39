import type { Sharing } from "../../../../../core/sharing.js";
import { type Call, type RunRecord, usageByActor } from "../../../../../core/store.js";
import type { Usage } from "../../../../../core/usage.js";
import { type Markup, markup } from "../../../../../drawings/markup.js";
import { page, section } from "../../../../../report/page.js";
import { costWords, count, figure, list } from "../../../../../report/prose.js";
import { listTerms } from "../../../policies/guided/bargain.js";
import type { Checklists } from "../../checks/checklists.js";
import { capped } from "../../findings/finding.js";
import { describeMethod } from "../../findings/method.js";
import { getQuestion, optionWords } from "../../findings/naming.js";
import { listNextSteps } from "../../findings/next-steps.js";
import { computeTallies, describeStop, getLabel, tabledTitle, writeAnswer } from "../../findings/outcome.js";
import { findAlliances, type SeatedAlliance } from "../../findings/seating.js";
import type { Trust } from "../../findings/trust.js";
import type { Proceedings } from "../../record/proceedings.js";
import { bargainingSection } from "./bargaining.js";
import { checksSection, inputsTable, trustSection } from "./checks.js";
import { findingList } from "./findings.js";
import { networkSection } from "./network.js";
import { positionsSection } from "./positions.js";
import { compromisesSection, recommendationsSection } from "./resolution.js";
import { CONFERENCE_STYLE } from "./style.js";
import { transcriptSection } from "./transcript.js";

export interface ReportParts {
  readonly proceedings: Proceedings;
  readonly checklists: Checklists;
  readonly trust: Trust;
  readonly seating: Markup;
  readonly run: RunRecord;
  readonly calls: readonly Call[];
}

const CONTENTS = [
  "Trust",
  "Recommendations",
  "Compromises",
  "Positions",
  "Bargaining",
  "Credence",
  "Alliances",
  "Checks",
  "Transcript",
  "Method",
];

/** The sections that the public record has nothing for. */
const PRIVATE_CONTENTS = ["Bargaining", "Credence"];

const SCOPES: Readonly<Record<Sharing, string>> = {
  shareable:
    "Of what the room did not see, this report gives only how the checks came out and how often a model failed.",
  private:
    "This report shows secret ballots, private reasons, scores, caucuses and private news, which the room did not see.",
};

function opening({ proceedings, run, trust }: ReportParts): Markup {
  const { setting, tabled, sharing, capitulations } = proceedings;
  const { headline, detail } = writeAnswer(proceedings);
  const stop = describeStop(proceedings, run);
  const contents = CONTENTS.filter((name) => sharing === "private" || !PRIVATE_CONTENTS.includes(name));
  const rows = listTerms(tabled ?? {}).map(
    (term) =>
      markup`<tr><th scope="row">${getQuestion(setting, term.topic)}</th><td>${optionWords(setting, term)}</td></tr>\n`,
  );
  return markup`<header><p class="kicker">${getLabel(proceedings)}</p>
<h1>${setting.title}</h1>
<div class="answer${capitulations.length > 0 && " doubted"}"><h2>${headline}</h2><p>${detail}</p>${stop && markup`<p>${stop}</p>`}${trust.broken && markup`<p class="failed"><b>${trust.verdict}.</b></p>`}</div>
${rows.length > 0 && markup`<table class="terms"><thead><tr><th scope="col">Question</th><th scope="col">${tabledTitle(proceedings)}</th></tr></thead><tbody>${rows}</tbody></table>`}
<p class="situation">${setting.situation}</p>
<ul class="tiles" aria-label="Simulated counts">${computeTallies(proceedings).map(({ value, label }) => markup`<li><b>${figure(value)}</b> ${label}</li>`)}</ul>
<nav>${contents.map((name) => markup`<a href="#${name.toLowerCase()}">${name}</a>`)}</nav></header>\n`;
}

function alliancesSection({ proceedings, seating }: ReportParts): Markup {
  const alliances = findAlliances(proceedings);
  const pair = ({ between }: SeatedAlliance): string => list(between.map((seat) => proceedings.actors[seat] ?? ""));
  const findings = alliances.map((alliance) => {
    const deed = {
      trade: `struck ${count(alliance.strength, "trade")}`,
      support: `were allies in ${count(alliance.strength, "speech", "speeches")}`,
      shared: `took the same side on ${count(alliance.strength, "divided topic")}`,
    }[alliance.kind];
    return { text: `${pair(alliance)} ${deed}.`, speeches: alliance.speeches.slice(0, 6) };
  });
  const pairs = new Set(alliances.map(({ between }) => between.join())).size;
  const heading = pairs > 0 ? `${count(pairs, "pair")} of actors made common cause` : "No alliance formed";
  return section("alliances", "The table", heading, [
    markup`<figure>${seating}</figure>`,
    markup`<div class="moves">${findingList(capped(findings, 12))}</div>`,
  ]);
}

function usageRow(name: string, usage: Usage): Markup {
  const cells = [usage.requests, usage.inputTokens, usage.outputTokens].map(
    (value) => markup`<td>${figure(value)}</td>`,
  );
  return markup`<tr><th scope="row">${name}</th>${cells}<td>${costWords(usage)}</td></tr>\n`;
}

function methodSection({ proceedings, run, calls }: ReportParts): Markup {
  // An actor's share of the tokens would tell how much it has that the others have not seen.
  const usages = usageByActor(proceedings.sharing === "private" ? calls : []);
  const order = [...new Set([...proceedings.actors, ...usages.keys()])];
  const rows = order.flatMap((actor) => {
    const usage = usages.get(actor);
    return usage ? [usageRow(actor, usage)] : [];
  });
  const tokens = count(run.usage.inputTokens + run.usage.outputTokens, "token");
  const cost = run.usage.cost === null ? "at an unknown price" : `and cost ${costWords(run.usage)}`;
  const heading = run.usage.requests === 0 ? "The run made no request to a model" : `The run used ${tokens} ${cost}`;
  const columns = ["Actor", "Requests", "Tokens in", "Tokens out", "Cost"];
  return section("method", "Method and cost", heading, [
    markup`<p>Each actor knew only its own card and what it heard. It chose a move, and its speech put that move into words. Code computed every number here from the run’s log, and copied every quotation from it. ${SCOPES[proceedings.sharing]}</p>
<p>${describeMethod(proceedings, run)}</p>`,
    rows.length > 0 &&
      markup`<div class="scroll"><table class="figures"><thead><tr>${columns.map((name) => markup`<th scope="col">${name}</th>`)}</tr></thead>
<tbody>${rows}</tbody><tfoot>${usageRow("Whole run", run.usage)}</tfoot></table></div>`,
  ]);
}

export function reportPage(parts: ReportParts): Markup {
  const { proceedings, checklists, trust } = parts;
  return page(
    `${proceedings.setting.title}: ${proceedings.baseline ? "baseline report" : "report"}`,
    CONFERENCE_STYLE,
    [
      opening(parts),
      trustSection(trust, checklists),
      recommendationsSection(proceedings),
      compromisesSection(proceedings),
      positionsSection(proceedings),
      proceedings.sharing === "private" && [bargainingSection(proceedings), networkSection(proceedings)],
      alliancesSection(parts),
      section("next", "What could change the answer", "Check these before relying on it", [
        findingList(listNextSteps(proceedings)),
        inputsTable(proceedings),
      ]),
      checksSection(checklists),
      transcriptSection(proceedings),
      methodSection(parts),
    ],
    proceedings.sharing,
  );
}
