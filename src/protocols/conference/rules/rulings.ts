import { sortByKey } from "../../../core/groups.js";
import type { Random } from "../../../core/random.js";
import { getModel } from "../../../core/settings.js";
import { measureShortfall } from "../moves/totals.js";
import type { ConferenceScenario } from "../schema.js";
import { changed, drawn } from "./briefs.js";
import type { ConferenceEvent } from "./events.js";
import { passes } from "./ratification.js";
import type { Conference } from "./state.js";
import { findNamedClaims, reckon } from "./tested-claims.js";
import { countTurnsLeft, getDraftAllowance, getTopicAllowance } from "./turn-allowance.js";

function getScenario(state: Conference): ConferenceScenario {
  if (!state.scenario) throw new RangeError("The log has no first event.");
  return state.scenario;
}

/** Publishes the setting, and deals each actor its own brief. */
export function open(state: Conference, random: Random): ConferenceEvent[] {
  const { title, situation, language, topics, actors, chair, agenda, rule, rounds, minRounds, turns, injects } =
    getScenario(state);
  const { totals, proposal } = getScenario(state);
  const { settings } = state;
  const off = settings?.off;
  const isMinuted = settings?.profiles[getModel(settings, chair.name)]?.latitude === "free";
  const recommendations = isMinuted ? getScenario(state).recommendations : undefined;
  const least = topics.map(({ id }) => {
    const arrivals = injects.filter((inject) => (inject.topic ?? topics[0]?.id) === id).map((inject) => inject.round);
    return [id, Math.max(minRounds, ...arrivals)];
  });
  const setting = {
    title,
    situation,
    language,
    topics: topics.map(({ id, question, options, closed, range, severity, amounts }) => ({
      id,
      question,
      options,
      ...(closed || range ? { closed: true } : {}),
      ...(range && { range }),
      ...(severity && { severity }),
      ...(amounts && { amounts }),
    })),
    seats: actors.map(({ name, stance, veto, votes = 1 }) => ({
      name,
      stance,
      veto: veto ?? false,
      ...(votes !== 1 && { votes }),
    })),
    chair: {
      name: chair.name,
      ...(chair.style === undefined ? {} : { style: chair.style }),
      ...(chair.absent && { absent: chair.absent }),
    },
    ...(agenda === "together" && { agenda }),
    rule,
    rounds,
    ...(turns === undefined ? {} : { turns }),
    ...(totals && { totals }),
    ...(proposal && { proposal }),
    ...(recommendations === undefined ? {} : { recommendations }),
  };
  const dealt = new Map(sortByKey(actors, ({ name }) => name).map((brief) => [brief, drawn(brief, random)]));
  return [
    { type: "opened", audience: "all", setting },
    ...actors.map(
      (brief) =>
        ({
          type: "briefed",
          audience: [brief.name],
          actor: brief.name,
          brief: dealt.get(brief) ?? brief,
          ...(off && { off }),
        }) as const,
    ),
    {
      type: "scheduled",
      audience: [chair.name],
      least: Object.fromEntries(least),
      ...(chair.goal && { goal: chair.goal }),
    },
  ];
}

export function declare({ sealed }: Conference): ConferenceEvent[] {
  return [
    { type: "declared", audience: "all", positions: [...sealed].map(([actor, positions]) => ({ actor, positions })) },
  ];
}

export function beginRound(state: Conference, random: Random): ConferenceEvent[] {
  const events = openRound(state, random);
  const news = events.flatMap((event) => (event.type === "injected" ? [event.point.id] : []));
  return [...events, ...reckon(state, news)];
}

function openRound(state: Conference, random: Random): ConferenceEvent[] {
  const { room } = state;
  const topic = room.chairMove && "topic" in room.chairMove ? room.chairMove.topic : null;
  const round = topic === room.round.topic ? room.round.round + 1 : 1;
  const plan = room.chairMove && "plan" in room.chairMove ? room.chairMove.plan : undefined;
  if (plan) {
    const last = topic === null && plan.turns + (plan.vote ? room.setting.seats.length : 0) >= countTurnsLeft(room).all;
    return [
      { type: "round", audience: "all", topic, round, ...plan },
      ...listNewsDue(state, topic, last ? Number.POSITIVE_INFINITY : round, random),
    ];
  }
  if (topic === null) {
    const { turns, vote, last } = getDraftAllowance(room);
    const calls = room.chairMove?.kind === "draft" ? room.chairMove.calls : undefined;
    return [
      { type: "round", audience: "all", topic, round, turns: calls?.length ?? turns, vote },
      ...listNewsDue(state, topic, last ? Number.POSITIVE_INFINITY : round, random),
    ];
  }
  const allowance = getTopicAllowance(room);
  const last = room.setting.turns !== undefined && !isTopicUnfinished(state, allowance);
  return [
    { type: "round", audience: "all", topic, round, ...allowance },
    ...listNewsDue(state, topic, last ? Number.POSITIVE_INFINITY : round, random),
  ];
}

/** Whether any of the topic's share of turns will be left after this round. */
function isTopicUnfinished({ room }: Conference, { turns, vote }: { turns: number; vote: boolean }): boolean {
  const used = turns + (vote ? room.setting.seats.length : 0);
  return getTopicAllowance({ ...room, turns: room.turns + used }).turns > 0;
}

/**
 * When a cap on turns ends a topic early, its later news comes in its last round rather than never. A round on packages
 * is a round on every topic. A change of mandate reaches its actor alone, as a new brief.
 */
function listNewsDue(state: Conference, topic: string | null, round: number, random: Random): ConferenceEvent[] {
  const scenario = getScenario(state);
  const { injects, topics } = scenario;
  const briefs = new Map(state.briefs);
  return injects.flatMap((inject, index): ConferenceEvent[] => {
    const id = `inject/${index + 1}`;
    const about = inject.topic ?? topics[0]?.id;
    if (about === undefined || about !== (topic ?? about) || inject.round > round || state.delivered.has(id)) return [];
    const option = inject.for ?? inject.against;
    const side = option === undefined ? {} : ({ option, side: inject.for === undefined ? "against" : "for" } as const);
    return [
      {
        type: "injected",
        audience: inject.to ?? "all",
        point: { id, topic: about, ...side, text: inject.text, source: null },
        ...(inject.refutes && { refutes: findNamedClaims(scenario, inject.refutes).map(({ point }) => point) }),
      },
      ...sortByKey(Object.entries(inject.set ?? {}), ([actor]) => actor).flatMap(
        ([actor, change]): ConferenceEvent[] => {
          const before = briefs.get(actor);
          if (!before) return [];
          const brief = drawn(changed(before, change), random);
          briefs.set(actor, brief);
          return [{ type: "briefed", audience: [actor], actor, brief }];
        },
      ),
    ];
  });
}

export function tally({ room, ballots }: Conference): ConferenceEvent[] {
  const topic = room.topics.find(({ id }) => id === room.round.topic);
  const cast = [...ballots].flatMap(([actor, option]) => (room.departed.includes(actor) ? [] : [option]));
  // In the topic's own order of options, since the order of ballots would tell whose they were.
  const counts = Object.keys(topic?.options ?? {}).map((option) => [
    option,
    cast.filter((each) => each === option).length,
  ]);
  return [
    {
      type: "tallied",
      audience: [room.setting.chair.name],
      topic: topic?.id ?? "",
      counts: Object.fromEntries(topic?.range ? counts.filter(([, count]) => count) : counts),
    },
  ];
}

export function count(state: Conference): ConferenceEvent[] {
  const { room } = state;
  const { seats, rule } = room.setting;
  const accepted = seats.map(({ name }) => name).filter((name) => room.votes.get(name));
  return [
    ...reckon(state),
    {
      type: "counted",
      audience: "all",
      package: room.draft ?? {},
      ...(room.attached.length > 0 && { riders: room.attached }),
      accepted,
      passed: passes(rule, seats, accepted) && measureShortfall(room, room.draft ?? {}) === 0,
    },
  ];
}
