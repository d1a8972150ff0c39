import { splitIntoGroups } from "../../../core/groups.js";
import type { Decision, Observation, ObservedTopic, Position, Result, Speech } from "../../../core/lens.js";
import { dropFullStop, inSentence } from "../../../mind/text.js";
import { describeMove } from "../moves/table.js";
import { listArguments, listOrders, type WargameLog, type WargameMove } from "../rules/events.js";
import { buildChoices, buildTerm, listMenuTopics, NO } from "../rules/menu.js";
import { describeOrders, describeSighting } from "../rules/words.js";
import { roundFigure } from "../rules/world.js";
import type { Action } from "../scenario/schema.js";
import { buildCast, UNDECIDED } from "./cast.js";
import {
  buildEscalation,
  buildHistory,
  listEvents,
  type PlayedRound,
  type WargameEventByType,
  type WargameHistory,
} from "./history.js";

/** How many sets of orders are listed for a round that allows several orders. */
const LIKELIEST_SETS = 32;

export function observe(log: WargameLog): Observation {
  const history = buildHistory(log);
  const plays = history.chapters.flatMap((chapter) => chapter.plays);
  const cast = buildCast(history.scenario);
  const played = new Map(plays.flatMap(listTopics).map((topic) => [topic.id, topic]));
  const inOrder = (a: { seq: number }, b: { seq: number }): number => a.seq - b.seq;
  return {
    cast: { ...cast, topics: cast.topics.map((topic) => played.get(topic.id) ?? topic) },
    positions: plays.flatMap(listPositions),
    speeches: [...plays.flatMap(listRemarks), ...listNews(log)].sort(inOrder),
    decisions: plays.flatMap((play) => listDecisions(play, history.actions)).sort(inOrder),
    result: buildResult(history, plays),
  };
}

/** A round's topics, whose options include any unlisted order that a member proposed or voted for. */
function listTopics({ menu, events }: PlayedRound): ObservedTopic[] {
  const unlisted = [
    ...listEvents(events, "spoke")
      .flatMap(listArguments)
      .flatMap((move) => move.unlisted ?? []),
    ...listEvents(events, "balloted").flatMap(({ orders }) => orders.filter((order) => order.unlisted)),
  ];
  const added =
    menu.ask === "one" ? Object.fromEntries(unlisted.map(({ action, text }) => [action, dropFullStop(text)])) : {};
  return listMenuTopics(menu).map((topic) => ({ ...topic, options: { ...topic.options, ...added } }));
}

function listPositions({ team, events }: PlayedRound): Position[] {
  return team.members.flatMap((actor) => {
    const [first, ...later] = listEvents(events, "stood").filter((event) => event.actor === actor);
    return [first, later.at(-1)].flatMap((stood, round) =>
      Object.entries(stood?.standings ?? {}).map(([topic, standing]) => ({ actor, topic, round, ...standing })),
    );
  });
}

function listRemarks({ menu, events }: PlayedRound): Speech[] {
  const checks = new Map(listEvents(events, "checked").map(({ step, attempts }) => [step, attempts]));
  return events.flatMap((event): Speech[] => {
    if (event.type !== "spoke" && event.type !== "messaged") return [];
    const { seq, actor, text, step } = event;
    if (event.type === "messaged") return [{ seq, actor, text, topic: null, option: null, attempts: [] }];
    const attempts = checks.get(step) ?? [];
    const moves = listArguments(event).filter(({ unlisted }) => menu.ask === "one" || !unlisted);
    const move = moves.find(({ side }) => side === "for") ?? moves[0];
    if (!move) return [{ seq, actor, text, topic: null, option: null, attempts }];
    const term = buildTerm(menu, move.action);
    const option = move.side === "for" ? term.option : menu.ask === "any" ? NO : null;
    return [{ seq, actor, text, topic: term.topic, option, attempts }];
  });
}

/** Injects, orders that were seen, and orders that were sent back. */
function listNews(log: WargameLog): Speech[] {
  return log.flatMap((event) => {
    if (event.type !== "injected" && event.type !== "observed" && event.type !== "returned") return [];
    const text = event.type === "observed" ? describeSighting(event) : event.text;
    return { seq: event.seq, actor: null, topic: null, option: null, text, attempts: [] };
  });
}

/** A move is the same move whichever point or words it is made with. */
function getKey(move: WargameMove): string {
  if (move.kind === "argue") return JSON.stringify([move.side, move.action]);
  if (move.kind === "ask") return JSON.stringify(["ask", move.target]);
  if (move.kind === "message") return JSON.stringify(["message", move.to, move.about?.side, move.about?.action]);
  const orders = move.kind === "order" ? move.orders.map(({ action, target }) => `${action}>${target ?? ""}`) : [];
  return JSON.stringify([move.kind, ...orders.sort()]);
}

/** A ballot made of one choice for each action is combined into one decision among sets of orders. */
function listMoves(choices: readonly WargameEventByType<"chose">[]): { move: WargameMove; probability: number }[] {
  const [only] = choices;
  if (only && choices.length === 1) return [only, ...only.alternatives];
  const getOrders = (move: WargameMove) => (move.kind === "order" ? move.orders : []);
  let sets = [{ move: { kind: "order", orders: [] } as WargameMove, probability: 1 }];
  for (const chose of choices) {
    const [made, ...others] = sets.flatMap((set) =>
      [chose, ...chose.alternatives].map(({ move, probability }) => ({
        move: { kind: "order", orders: [...getOrders(set.move), ...getOrders(move)] } as WargameMove,
        probability: set.probability * probability,
      })),
    );
    others.sort((a, b) => b.probability - a.probability);
    sets = [...(made ? [made] : []), ...others].slice(0, LIKELIEST_SETS);
  }
  return sets;
}

/** Code may cast a milder ballot than the one that a model wrote its reason for, or draw one of its alternatives. */
export function describeReason(
  { reason, step, drawn }: WargameEventByType<"chose">,
  events: PlayedRound["events"],
): string {
  if (drawn) return `${reason} (This was not the model's first ballot. It was drawn from its alternatives.)`;
  const isReplaced = listEvents(events, "overridden").some(
    (each) => each.step === step && each.what === "ballot" && each.fate === "replaced",
  );
  return isReplaced ? `${reason} (This was written for a more severe ballot, which code replaced.)` : reason;
}

/** Each choice of a ballot has a reason of its own, which means nothing without the order that it is about. */
function describeReasons(choices: readonly WargameEventByType<"chose">[]): string {
  const given = choices.filter(({ move }) => move.kind === "order");
  return (given.length > 0 ? given : choices)
    .map(({ move, reason }) => `On “${describeOrders(listOrders(move))}”: ${reason}`)
    .join("\n");
}

function listDecisions({ menu, events }: PlayedRound, actions: readonly Action[]): Decision[] {
  return splitIntoGroups(listEvents(events, "chose"), ({ step }) => step).flatMap((choices): Decision[] => {
    const [first] = choices;
    if (!first) return [];
    const { seq, step, actor, memories } = first;
    const reason = choices.length === 1 ? describeReason(first, events) : describeReasons(choices);
    const moves = new Map<string, Decision["moves"][number]>();
    for (const { move, probability } of listMoves(choices)) {
      const key = getKey(move);
      const known = moves.get(key);
      const words = known?.words ?? `${actor} ${describeMove(actions, move)}`;
      moves.set(key, { key, words, probability: roundFigure(probability + (known?.probability ?? 0)) });
    }
    const { move } = first;
    const isListed = move.kind === "argue" && (menu.ask === "one" || !move.unlisted);
    const about = isListed ? move.action : menu.ask === "one" && move.kind === "order" ? "" : undefined;
    const topic = about === undefined ? null : buildTerm(menu, about).topic;
    return [{ seq, step, actor, topic, reason, moves: [...moves.values()], memories }];
  });
}

/** An actor counts as a holdout if it was overruled in most rounds. */
function buildResult(history: WargameHistory, plays: readonly PlayedRound[]): Result | null {
  const { ended, chapters, scenario } = history;
  if (!ended) return null;
  const overruled = plays.flatMap((play) => play.overruled);
  const times = (name: string): number => overruled.filter((each) => each === name).length;
  const escalation = buildEscalation(history);
  const ending = ended.ending === null ? UNDECIDED : inSentence(ended.ending);
  return {
    // A study must count an ending apart if a refusal may have caused it.
    label: escalation.refused > 0 ? `${ending}, after a refusal to play` : ending,
    choices: Object.assign({}, ...plays.map(({ menu, orders }) => (orders ? buildChoices(menu, orders) : {}))),
    holdouts: scenario.actors.flatMap(({ name }) => (2 * times(name) > chapters.length ? name : [])),
    escalation,
  };
}
