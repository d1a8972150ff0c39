import { sortByKey } from "../../../core/groups.js";
import { type Random, sample } from "../../../core/random.js";
import { getPriority } from "../../../mind/belief.js";
import type { Mind } from "../../../mind/mind.js";
import type { Term } from "../../../mind/topic.js";
import { findPledge, saidBy } from "../moves/talks.js";
import type { Recessed } from "./events.js";
import { listBackers, type Room } from "./room.js";
import type { Conference } from "./state.js";
import { getTopicAllowance, TURNS_IN_CAUCUS } from "./turn-allowance.js";

/** The topics on which an actor could seek an ally now: the one about to open, or any before whole packages. */
function listCaucusTopics({ chairMove, setting, round, topics }: Room): string[] {
  if (chairMove?.kind === "introduce") return [chairMove.topic];
  return setting.agenda === "together" && round.round === 0 ? sortByKey(topics.map(({ id }) => id)) : [];
}

/** Under a cap on turns, a caucus never takes the place of a speech or a vote. */
function canAffordCaucus(room: Room): boolean {
  if (room.setting.turns === undefined) return true;
  return !room.drafting && getTopicAllowance({ ...room, turns: room.turns + TURNS_IN_CAUCUS }).vote;
}

/** The actor's own terms that are worth an alliance, because somebody opposes them, with who else backs each. */
export function findCauses({ actor }: Mind, room: Room): { term: Term; friends: string[] }[] {
  return listCaucusTopics(room).flatMap((topic) => {
    const option = saidBy(room, actor.name, topic);
    if (option === undefined || findPledge(room, actor.name, topic)) return [];
    const opposed = room.setting.seats.some(({ name }) => (saidBy(room, name, topic) ?? option) !== option);
    const friends = sortByKey(listBackers(room, { topic, option })).filter((name) => name !== actor.name);
    return opposed && friends.length > 0 ? [{ term: { topic, option }, friends }] : [];
  });
}

export function findDearest<Cause extends { term: Term }>(mind: Mind, causes: readonly Cause[]): Cause | undefined {
  return causes.toSorted((a, b) => getPriority(mind, b.term.topic) - getPriority(mind, a.term.topic))[0];
}

export function hasBetrayed(room: Room, one: string, other: string): boolean {
  return room.alliances.some(({ members, ended }) => ended?.by === one && members.includes(other));
}

/** The share of the topics on which two actors stand together in public. */
export function computeKinship(room: Room, one: string, other: string): number {
  const shared = room.topics.filter(({ id }) => saidBy(room, one, id) === (saidBy(room, other, id) ?? null));
  return shared.length / room.topics.length;
}

/** As a topic opens, an actor with much at stake may take aside the backer of its option who is most often on its side. */
export function callRecess({ room, minds, settings }: Conference, random: Random): Recessed | undefined {
  if (room.departed.length > 0 || listCaucusTopics(room).length === 0 || !canAffordCaucus(room)) return undefined;
  const seekers = sortByKey(minds.values(), ({ actor }) => actor.name).flatMap((mind) => {
    const cause = findDearest(mind, findCauses(mind, room));
    const { name } = mind.actor;
    const friends = cause?.friends.filter((friend) => !hasBetrayed(room, friend, name)) ?? [];
    const urge = cause ? getPriority(mind, cause.term.topic) * (0.5 + mind.traits.assertiveness) : 0;
    return friends.length > 0 && !settings?.people?.includes(name) ? [{ name, friends, urge }] : [];
  });
  if (seekers.length === 0) return undefined;
  const { name, friends, urge } = sample(random, seekers, (seeker) => seeker.urge);
  if (random() >= urge) return undefined;
  const friend = sample(random, friends, (each) => computeKinship(room, name, each) ** 2);
  return { type: "recessed", audience: "all", members: [name, friend] };
}

/** Who hears the private talk that is under way. */
export function listAsideMembers({ aside }: Room): string[] {
  return [...new Set(aside?.speakers)];
}
