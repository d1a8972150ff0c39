import { describeUnread } from "../../../../core/document.js";
import type { DraftedCard, DraftOutline, OutlinedBrief, ScenarioDraft } from "../../../../core/draft.js";
import { folded } from "../../../../core/names.js";
import { findFigures } from "../../../../mind/figures.js";
import { excerpt, list } from "../../../../report/prose.js";
import { listSharedPaths } from "../../../../scenario/draft/material.js";
import { describeTable } from "../../../../scenario/draft/outline.js";
import { createScreen } from "../../../../scenario/draft/screen.js";
import { parseWithFormat } from "../../../../scenario/parse.js";
import type { ConferenceScenario } from "../../schema.js";
import { conferenceFormat } from "../format.js";
import { asAuthored, scenarioToYaml } from "../write.js";
import { buildActor, listGuarded, screenCard } from "./actor.js";
import { type Claim, listClaims, markClaim } from "./grounds.js";
import { leaveRoom } from "./leave-room.js";

const LONGEST_TITLE = 100;
const LONGEST_QUOTED = 90;
const CHAIRS = ["Chair", "Mediator", "Facilitator", "Presiding officer"];

/** Reads the draft as any file is read, so that it is known to be valid. */
function readBack(authored: object): ConferenceScenario {
  return parseWithFormat(JSON.stringify(authored, null, 1), "the draft", conferenceFormat);
}

/** The scenario as far as the outline settles it. Its actors have only their names. */
function buildTable(
  { title, parties, topics, totals, rule, chair }: DraftOutline,
  language: string,
): ConferenceScenario {
  const chairs = [...(chair ? [chair.text] : []), ...CHAIRS];
  const needs = rule?.needs;
  return readBack({
    ...{ title, language, situation: topics.map(({ question }) => question).join(" ") },
    rule: typeof needs === "number" && (needs < 1 || needs > parties.length) ? undefined : needs,
    chair: chairs.find((each) => parties.every(({ name }) => folded(name) !== folded(each))) ?? false,
    ...(totals.length > 0 && {
      totals: Object.fromEntries(totals.map(({ name, atLeast, atMost }) => [name, { atLeast, atMost }])),
    }),
    topics: topics.map(({ id, question, options, range }) => {
      const amounts = totals.flatMap(({ name, amounts: { [id]: values } }) =>
        values ? [[name, range ? values[0] : Object.fromEntries(options.map((words, at) => [words, values[at]]))]] : [],
      );
      return {
        id,
        question,
        ...(range ? { range } : { options }),
        ...(amounts.length > 0 && { amounts: Object.fromEntries(amounts) }),
      };
    }),
    actors: parties.map(({ name }) => ({ name, stance: name })),
  });
}

function describeMark({ source, isGuess }: Claim): string {
  if (!source) return "Guessed.";
  return `${isGuess ? "Guessed from" : "From"} ${source.place}: “${excerpt(source.text, LONGEST_QUOTED)}”`;
}

function listNotes(brief: OutlinedBrief, { actors, topics }: ConferenceScenario, own: readonly string[]): string[] {
  const { user } = brief.outline;
  const unscored = actors.filter(({ scores }) => !scores).map(({ name }) => name);
  const isDisputed = topics.some(
    ({ id }) => new Set(actors.flatMap(({ positions }) => positions?.[id] ?? [])).size > 1,
  );
  return [
    ...describeUnread(brief.documents),
    ...brief.outline.notes,
    ...(own.length > 0 && !brief.isSharingSettled
      ? [
          `${user === null ? "No actor" : `Only ${user}`} reads ${list(own)}. If everyone has a document, give it as shared.`,
        ]
      : []),
    ...(unscored.length > 0
      ? [`The model gave no usable scores for ${list(unscored)}, who would sign almost anything.`]
      : []),
    ...(isDisputed || unscored.length > 0 ? [] : ["The actors start in agreement, so there is little to rehearse."]),
  ];
}

/** Everyone is told a total, so one whose bound the user keeps back is left out. */
function dropPrivateTotals(brief: OutlinedBrief, cards: readonly DraftedCard[]): OutlinedBrief {
  const { totals, notes } = brief.outline;
  const own = listGuarded(brief, cards)
    .flatMap(findFigures)
    .map(({ value }) => value);
  const shared = listSharedPaths(brief);
  const open = brief.documents
    .flatMap(({ passages }, at) => (shared.includes(brief.paths[at] ?? "") ? passages : []))
    .flatMap(({ text }) => findFigures(text).map(({ value }) => value));
  const hidden = own.filter((value) => !open.includes(value));
  const dropped = totals.filter(({ atLeast, atMost }) => hidden.some((value) => value === atLeast || value === atMost));
  const said = dropped.map(({ name }) => `The total "${name}" is left out: its bound is among your own limits.`);
  const kept = totals.filter((total) => !dropped.includes(total));
  return { ...brief, outline: { ...brief.outline, totals: kept, notes: [...notes, ...said] } };
}

export function assembleDraft(whole: OutlinedBrief, drafted: readonly DraftedCard[]): ScenarioDraft {
  const brief = dropPrivateTotals(whole, drafted);
  const { outline } = brief;
  const table = buildTable(outline, brief.language);
  const room = createScreen(brief, describeTable(outline), listGuarded(brief, drafted));
  const cards = drafted.map((card) => screenCard(card, brief, room));
  const shared = listSharedPaths(brief);
  const own = brief.paths.filter((path) => !shared.includes(path));
  const cast = outline.parties.map((party) => ({
    ...buildActor(
      party,
      cards.find(({ actor }) => actor === party.name),
      { brief, topics: table.topics, room },
    ),
    ...(party.name === outline.user && own.length > 0 && { documents: own }),
  }));
  const { actors, rule, notes } = leaveRoom({ ...table, actors: cast }, !outline.rule && outline.user === null);
  const claims = listClaims({ ...table, actors, rule }, outline, cards);
  const grounds = claims.map(markClaim);
  const isGuessed = (name: string): boolean =>
    grounds.some(({ actor, part, mark }) => actor === name && part === "scores" && mark === "guessed");
  const scenario = readBack(
    asAuthored({
      ...table,
      rule,
      title: excerpt(room.prose(outline.title) || (table.topics[0]?.question ?? ""), LONGEST_TITLE),
      situation: room.prose(outline.situation) || table.situation,
      ...(shared.length > 0 && { documents: shared }),
      actors: actors.map((actor) => (isGuessed(actor.name) ? { ...actor, derived: ["scores"] } : actor)),
      ...{ user: outline.user ?? undefined, grounds },
    }),
  );
  return {
    scenario: JSON.parse(JSON.stringify(asAuthored(scenario))),
    yaml: scenarioToYaml(
      scenario,
      claims.map((claim) => ({ path: claim.path, text: describeMark(claim) })),
    ),
    origins: claims.map(({ path, source, isGuess }) => ({ path, source: isGuess ? null : source })),
    grounds: scenario.grounds,
    notes: [...listNotes(brief, scenario, own), ...notes],
  };
}
