import { knownToAll } from "../../../core/view.js";
import { withholding } from "../../../core/withhold.js";
import { type Block, heading, type PlainReport, type Section, text } from "../../../report/blocks.js";
import { count } from "../../../report/prose.js";
import type { WargameHistory } from "../lens/history.js";
import type { WargameLog } from "../rules/events.js";
import { describeSighting } from "../rules/words.js";
import type { Variable } from "../scenario/schema.js";
import { listPassages, type TranscriptPassage, toBlock } from "./transcript.js";

/** The variables that every team is shown. */
export function listPublicVariables({ scenario: { variables, teams } }: WargameHistory): Variable[] {
  return variables.filter(({ seenBy }) => teams.every(({ name }) => seenBy.includes(name)));
}

/** The rounds, the news and the orders that every actor knew of. */
export function listPublicPassages(log: WargameLog, { scenario }: WargameHistory): TranscriptPassage[] {
  const actors = scenario.actors.map(({ name }) => name);
  const withhold = withholding(scenario.actors.flatMap(({ secrets = [] }) => secrets));
  const passages = knownToAll(actors, log).flatMap((event): TranscriptPassage[] => {
    // Each side may have found out a secret order without the other knowing that it had.
    if (event.type === "observed") return event.hidden ? [] : [{ kind: "note", text: describeSighting(event) }];
    return ["round", "injected", "ended"].includes(event.type) ? listPassages(event) : [];
  });
  return passages.map((passage) => ({ ...passage, text: withhold(passage.text) }));
}

export function buildPublicTranscript(
  passages: readonly TranscriptPassage[],
  { scenario }: WargameHistory,
  label: string,
): PlainReport {
  const blocks = [text(`${label}.`), text(scenario.situation), ...passages.map((passage) => toBlock(passage))];
  return { title: scenario.title, sharing: "shareable", blocks };
}

export function buildPublicTimeline(passages: readonly TranscriptPassage[], { chapters }: WargameHistory): Section {
  return {
    id: "timeline",
    kicker: "Timeline",
    heading: `What every team saw, over ${count(chapters.length, "round")}`,
    blocks: passages.map((passage): Block => (passage.kind === "heading" ? heading : text)(passage.text)),
  };
}
