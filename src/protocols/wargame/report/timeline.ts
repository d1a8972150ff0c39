import { aside, type Block, type Cell, heading, present, type Section, text } from "../../../report/blocks.js";
import { count, list, quoted } from "../../../report/prose.js";
import { listEvents, type PlayedRound, type RoundHistory, type WargameHistory } from "../lens/history.js";
import { describeOrder } from "../rules/words.js";
import type { Variable } from "../scenario/schema.js";
import { describeChanges, describeDice, describeGrounds, nameRound, quoteOrder } from "./words.js";

function listRows({ team, orders, events, overruled, holds }: PlayedRound, variables: readonly Variable[]): Cell[][] {
  const name = { text: team.name, note: overruled.length > 0 ? `Voted otherwise: ${list(overruled, 4)}` : "" };
  if (orders === null) return [[name, { tone: "failed", text: "Refused to play" }, "", ""]];
  const resolved = listEvents(events, "resolved");
  if (resolved.length === 0) return [[name, orders?.length === 0 ? "No order" : "Not resolved yet", "", ""]];
  const sightings = listEvents(events, "observed");
  return resolved.map((result, at) => {
    const { order, severity, changes } = result;
    const put = holds.some(({ fate, milder }) => fate === "replace" && milder.order?.action === order.action);
    const notes = [
      `severity ${severity}`,
      sightings[at]?.hidden && "secret",
      order.unlisted && "not listed",
      put && "in place of a held order",
    ];
    const words = { text: describeOrder(order), note: notes.filter(Boolean).join(", ") };
    return [at === 0 ? name : team.name, words, describeDice(result), describeChanges(variables, changes)];
  });
}

function listBlocks(chapter: RoundHistory, variables: readonly Variable[]): Block[] {
  const [narrated] = listEvents(chapter.events, "narrated").filter(({ wording }) =>
    ["model", "retry", "person"].includes(wording),
  );
  const rulings = listEvents(chapter.events, "reasoned").map(
    (each) => `The umpire, on an order by ${each.team}: ${quoted(each.text)}.${describeGrounds(each)}`,
  );
  return present(
    heading(nameRound(chapter)),
    chapter.began.text !== undefined && text(chapter.began.text),
    {
      kind: "table",
      columns: ["Team", "Order", "Result", "Effects"],
      rows: chapter.plays.flatMap((play) => listRows(play, variables)),
    },
    ...rulings.map(aside),
    narrated && aside(`The umpire's bulletin: ${narrated.text}`),
  );
}

export function buildTimelineSection({ chapters, scenario }: WargameHistory): Section {
  const resolved = chapters.flatMap(({ events }) => listEvents(events, "resolved"));
  const failed = resolved.filter(({ success }) => !success).length;
  return {
    id: "timeline",
    kicker: "Timeline",
    heading: `${count(resolved.length, "order")} in ${count(chapters.length, "round")}, of which ${failed || "none"} failed`,
    blocks: chapters.flatMap((chapter) => listBlocks(chapter, scenario.variables)),
  };
}

interface Knowledge {
  readonly round: number;
  readonly what: string;
  readonly text: string;
  readonly knew: readonly string[];
}

function listKnowledge({ began: { round }, events }: RoundHistory): Knowledge[] {
  return events.flatMap((event): Knowledge[] => {
    if (event.type === "injected") {
      const what = `News${event.only ? ` for ${list(event.only)} only` : ""}, before orders`;
      return [{ round, what, text: event.text, knew: event.to }];
    }
    if (event.type === "messaged") {
      const what = `Back channel from ${event.team}, before orders`;
      return [{ round, what, text: quoted(event.text), knew: [event.team, event.to] }];
    }
    if (event.type !== "observed" || !event.hidden) return [];
    return [
      { round, what: `Secret order by ${event.team}, after orders`, text: quoteOrder(event.order), knew: event.to },
    ];
  });
}

export function buildKnowledgeSection({ chapters, scenario: { teams, variables } }: WargameHistory): Section {
  const names = teams.map(({ name }) => name);
  const items = chapters.flatMap(listKnowledge);
  const missing = (knew: readonly string[]): string[] => names.filter((name) => !knew.includes(name));
  const partial = items.filter(({ knew }) => missing(knew).length > 0).length;
  const rows = items.map(({ round, what, text, knew }) => [
    `Round ${round}`,
    { text, note: what },
    missing(knew).length === 0 ? "Every team" : list(knew),
    list(missing(knew)),
  ]);
  const unseen = variables.filter(({ seenBy }) => missing(seenBy).length > 0);
  const seers = unseen.map(({ name, seenBy }) => `${name}, seen by ${seenBy.length > 0 ? list(seenBy) : "no team"}`);
  return {
    id: "knowledge",
    kicker: "Who knew what, and when",
    heading:
      partial === 0
        ? "No news, message or order was kept from any team"
        : `${count(partial, "thing")} never reached every team`,
    blocks: present(
      { kind: "table", columns: ["When", "What", "Knew", "Did not know"], rows },
      aside("Every team saw each public order once its round was resolved. None saw another's brief, talk or ballots."),
      seers.length > 0 && aside(`Variables that were not public: ${seers.join("; ")}.`),
    ),
  };
}
