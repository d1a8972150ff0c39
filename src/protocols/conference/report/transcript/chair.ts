import { groupBy } from "../../../../core/groups.js";
import { type Block, present } from "../../../../report/blocks.js";
import { list } from "../../../../report/prose.js";
import { type ChairMove, changesFrom, listTerms } from "../../moves/move.js";
import { listTrades } from "../findings/compromises.js";
import {
  describeRider,
  getOptionText,
  getQuestion,
  hasTerm,
  quoteOption,
  quoteTerm,
  quoteTerms,
  shorten,
  WORDING_MARKS,
} from "../findings/naming.js";
import { writeAnswer } from "../findings/outcome.js";
import type { ConferenceEventByType } from "../record/log.js";
import { getSides } from "../record/positions.js";
import type { Proceedings } from "../record/proceedings.js";

type LoggedChairTurn = ConferenceEventByType<"chaired">;
type Tabling = Extract<ChairMove, { kind: "draft" | "put" }>;

/** Where a chair's turn stands in the meeting. */
export interface ChairPlace {
  readonly opensDrafting: boolean;
  /** The chair's last package before this turn. */
  readonly earlier: Tabling | undefined;
  readonly level: 2 | 3;
}

function listCamps({ positions, setting }: Proceedings, topic: string): string[] {
  return [...groupBy(getSides(positions.first, topic), ([, option]) => option)].map(
    ([option, camp]) => `${quoteOption(setting, topic, option)}: ${list(camp.map(([actor]) => actor))}`,
  );
}

function noteFirstPositions(items: readonly string[]): Block[] {
  return items.length > 0 ? [{ kind: "note", text: "First positions, sealed before anyone spoke:", items }] : [];
}

function listAllCamps(proceedings: Proceedings): string[] {
  return proceedings.setting.topics.flatMap(({ id, question }) => {
    const camps = listCamps(proceedings, id);
    return camps.length > 0 ? [`${question} ${camps.join("; ")}`] : [];
  });
}

/** A standing trade that a package breaks, which the chair may not have mentioned. */
function listBrokenTrades(proceedings: Proceedings, { seq }: LoggedChairTurn, move: Tabling): string[] {
  return listTrades(proceedings).flatMap(({ actor, partner, give, get, speech, withdrawal }) => {
    const missing = [give, get].filter((term) => !hasTerm(move.package, term));
    if (speech.seq > seq || (withdrawal && withdrawal.seq < seq) || missing.length === 0) return [];
    return [`It leaves out ${quoteTerms(proceedings.setting, missing)}, on which ${actor} and ${partner} had agreed.`];
  });
}

function listOmissions(proceedings: Proceedings, event: LoggedChairTurn, move: Tabling): string[] {
  const { riders, speeches } = proceedings;
  const omitted = riders
    .filter(({ id, fate, speech }) => {
      const isStanding = fate !== "withdrawn" && speech !== undefined && (speeches[speech - 1]?.seq ?? 0) < event.seq;
      return isStanding && !move.riders?.includes(id);
    })
    .map(({ id, actor }) => `${id} (${actor})`);
  return [
    ...(omitted.length > 0 ? [`Not in it: ${list(omitted)}`] : []),
    ...listBrokenTrades(proceedings, event, move),
  ];
}

/** The exact terms. A free chair redrafts often, so its later packages are given by what changed. */
function noteTerms(
  proceedings: Proceedings,
  event: LoggedChairTurn,
  move: Tabling,
  earlier: Tabling | undefined,
): Block {
  const { setting, riders } = proceedings;
  const ids = move.riders ?? [];
  const describe = (id: string): string => {
    const rider = riders.find((each) => each.id === id);
    if (!rider) return `Rider ${id}`;
    const isNew = move.adds?.some((each) => each.id === id);
    return isNew
      ? `Rider ${id}, the chair’s own: ${describeRider(rider)}`
      : `Rider ${id} (${rider.actor}): ${shorten(rider.words)}`;
  };
  if (!event.inReply) {
    return {
      kind: "note",
      text: `On the table: ${quoteTerms(setting, listTerms(move.package))}.`,
      items: ids.map(describe),
    };
  }
  if (!earlier) {
    const terms = listTerms(move.package).map(
      (term) => `${getQuestion(setting, term.topic)} ${getOptionText(setting, term)}`,
    );
    const items = [...terms, ...ids.map(describe), ...listOmissions(proceedings, event, move)];
    return { kind: "note", text: "On the table:", items };
  }
  const before = earlier.riders ?? [];
  const changes = [
    ...changesFrom(earlier.package, move.package).map((term) => `Now ${quoteTerm(setting, term)}`),
    ...ids.filter((id) => !before.includes(id)).map((id) => `Added: ${describe(id)}`),
    ...before.filter((id) => !ids.includes(id)).map((id) => `Taken out: ${describe(id)}`),
  ];
  if (changes.length === 0) return { kind: "note", text: "On the table: the last draft, unchanged." };
  const items = [...changes, ...listOmissions(proceedings, event, move)];
  return { kind: "note", text: "On the table: the last draft, with these changes.", items };
}

/** Where a topic stood, by the parties' own moves, when a free chair left it. */
function noteStanding({ setting, positions }: Proceedings, topic: string): Block {
  const said = positions.standings.findLast((standing) => standing.topic === topic)?.said ?? new Map<string, string>();
  const camps = [...groupBy(said, ([, option]) => option)]
    .sort(([, a], [, b]) => b.length - a.length)
    .map(
      ([option, camp]) =>
        `${list(
          camp.map(([actor]) => actor),
          6,
        )} for ${quoteOption(setting, topic, option)}`,
    );
  return { kind: "note", text: `As it stands: ${camps.join("; ") || "nobody has a position"}.` };
}

export function buildChairTurn(proceedings: Proceedings, event: LoggedChairTurn, place: ChairPlace): Block[] {
  const { move, actor, text, wording } = event;
  const { setting, speeches, count } = proceedings;
  const { opensDrafting, earlier, level } = place;
  const direction = move.kind === "provoke" ? `in the chair, calls on ${move.target} to object` : "in the chair";
  const said: Block[] = text
    ? [{ kind: "speech", speaker: actor, text, direction, warning: WORDING_MARKS[wording] }]
    : [];
  // A model may word the positions and terms loosely, so a note with the exact ones follows. A template is exact.
  const exact = WORDING_MARKS[wording] !== undefined && text !== "";
  const firsts = opensDrafting && setting.agenda === "together" ? noteFirstPositions(listAllCamps(proceedings)) : [];
  const head = (words: string | false): Block[] => (words ? [{ kind: "heading", level, text: words }] : []);
  switch (move.kind) {
    case "introduce":
      return [
        ...head(getQuestion(setting, move.topic)),
        ...said,
        ...(exact ? [] : noteFirstPositions(listCamps(proceedings, move.topic))),
      ];
    case "bargain":
      return [...firsts, ...head(opensDrafting && "Offers and counter-offers"), ...said];
    case "summarise": {
      const isUntold = !text && !setting.chair.absent && speeches.some(({ during }) => during === move.topic);
      return isUntold ? [noteStanding(proceedings, move.topic)] : said;
    }
    case "caucus":
      return [...said, { kind: "note", text: `${actor} talks in private with ${list(move.members)}.` }];
    case "close":
      return [...said, ...present(!count && { kind: "note", text: writeAnswer(proceedings).headline })];
    case "draft":
    case "put": {
      const part = move.kind === "put" ? "The vote" : (opensDrafting || !earlier) && "The chair’s draft";
      const isTold = exact && !move.riders?.length;
      return [...firsts, ...head(part), ...said, ...(isTold ? [] : [noteTerms(proceedings, event, move, earlier)])];
    }
    default:
      return said;
  }
}
