import { isEnglish } from "../../../core/language.js";
import type { ActContext } from "../../../core/protocol.js";
import { type Random, sample } from "../../../core/random.js";
import { type Assent, askAssent } from "../../../mind/assent.js";
import { getHeldOption, getPriority } from "../../../mind/belief.js";
import type { Mind } from "../../../mind/mind.js";
import { speak } from "../../../mind/speak.js";
import { type Term, topicById } from "../../../mind/topic.js";
import { getTrust } from "../../../mind/trust.js";
import { phrase } from "../moves/gist.js";
import { allianceQuestion } from "../policies/free/prompt.js";
import { caucusScript } from "../policies/guided/speech-prompt.js";
import type { Caucused, ConferenceEvent, Recessed } from "./events.js";
import { findPledge, listBackers, type Room, saidBy } from "./room.js";
import { topicAllowance } from "./schedule.js";
import type { Conference } from "./state.js";

export const TURNS_IN_CAUCUS = 2;

/** The topics on which an actor could seek an ally now: the one about to open, or any before whole packages. */
function openTo({ chairMove, setting, round, topics }: Room): string[] {
  if (chairMove?.kind === "introduce") return [chairMove.topic];
  return setting.agenda === "together" && round.round === 0 ? topics.map(({ id }) => id) : [];
}

/** Under a cap on turns, a caucus never takes the place of a speech or a vote. */
function affordable(room: Room): boolean {
  if (room.setting.turns === undefined) return true;
  return !room.drafting && topicAllowance({ ...room, turns: room.turns + TURNS_IN_CAUCUS }).vote;
}

/** The actor's own terms that are worth an alliance, because somebody opposes them, with who else backs each. */
function findCauses({ actor }: Mind, room: Room): { term: Term; friends: string[] }[] {
  return openTo(room).flatMap((topic) => {
    const option = saidBy(room, actor.name, topic);
    if (option === undefined || findPledge(room, actor.name, topic)) return [];
    const opposed = room.setting.seats.some(({ name }) => (saidBy(room, name, topic) ?? option) !== option);
    const friends = listBackers(room, { topic, option }).filter((name) => name !== actor.name);
    return opposed && friends.length > 0 ? [{ term: { topic, option }, friends }] : [];
  });
}

function dearest<Cause extends { term: Term }>(mind: Mind, causes: readonly Cause[]): Cause | undefined {
  return causes.toSorted((a, b) => getPriority(mind, b.term.topic) - getPriority(mind, a.term.topic))[0];
}

function hasBetrayed(room: Room, one: string, other: string): boolean {
  return room.alliances.some(({ members, ended }) => ended?.by === one && members.includes(other));
}

/** The share of the topics on which two actors stand together in public. */
function kinship(room: Room, one: string, other: string): number {
  const shared = room.topics.filter(({ id }) => saidBy(room, one, id) === (saidBy(room, other, id) ?? null));
  return shared.length / room.topics.length;
}

/** As a topic opens, an actor with much at stake may take aside the backer of its option who is most often on its side. */
export function recess({ room, minds, settings }: Conference, random: Random): Recessed | undefined {
  if (openTo(room).length === 0 || !affordable(room)) return undefined;
  const seekers = [...minds.values()].flatMap((mind) => {
    const cause = dearest(mind, findCauses(mind, room));
    const { name } = mind.actor;
    const friends = cause?.friends.filter((friend) => !hasBetrayed(room, friend, name)) ?? [];
    const urge = cause ? getPriority(mind, cause.term.topic) * (0.5 + mind.traits.assertiveness) : 0;
    return friends.length > 0 && !settings?.people?.includes(name) ? [{ name, friends, urge }] : [];
  });
  if (seekers.length === 0) return undefined;
  const { name, friends, urge } = sample(random, seekers, (seeker) => seeker.urge);
  if (random() >= urge) return undefined;
  const friend = sample(random, friends, (each) => kinship(room, name, each) ** 2);
  return { type: "recessed", audience: "all", members: [name, friend] };
}

/** A turn in the caucus: the invitation, or the answer to it. */
export async function confer(mind: Mind, room: Room, context: ActContext): Promise<ConferenceEvent[]> {
  if (!room.caucus) throw new RangeError("No caucus is sitting.");
  const { members } = room.caucus;
  const [host, guest] = members;
  const term = room.caucus.term ?? dearest(mind, findCauses(mind, room))?.term;
  if (!term) throw new RangeError(`"${host}" has nothing to caucus about.`);
  const { name } = mind.actor;
  const other = name === host ? guest : host;
  const { agrees, by } = await askToPromise(mind, room, other, term, context);
  const kind: Caucused["kind"] = !agrees ? "refuse" : name === host ? "invite" : "join";
  const wanted = phrase(room.topics, term);
  const words = {
    invite: `${guest}, between ourselves: we both want ${wanted}. I will hold out for it if you will.`,
    join: `You have my word, ${host}. We hold out for ${wanted} together.`,
    refuse: `I want ${wanted} too, ${other}, but I will keep my hands free.`,
  }[kind];
  const asWritten = context.voice?.profile.latitude === "guided" && isEnglish(room.setting.language);
  const { events, text, wording } = await speak(name, words, { ...context, silent: context.silent || asWritten }, () =>
    caucusScript(mind, room, other, words),
  );
  const said = { type: "caucused", audience: members, actor: name, kind, term, text, wording } as const;
  return [...events, by === "fallback" ? { ...said, unanswered: true as const } : said];
}

/** An actor ties its hands for what it cares about and still believes in, with somebody whom it trusts. */
function askToPromise(
  mind: Mind,
  room: Room,
  other: string,
  term: Term,
  { voice, random }: ActContext,
): Promise<Assent> {
  const { name } = mind.actor;
  const sincere =
    getHeldOption(mind, topicById(room.topics, term.topic)) === term.option && !hasBetrayed(room, other, name);
  const keenness = (getPriority(mind, term.topic) + kinship(room, name, other)) * getTrust(mind, other, term.topic);
  const isHost = room.caucus?.members[0] === name;
  const advised = sincere ? Math.min(keenness, 1) : 0;
  const question = () => allianceQuestion(mind, room, term, isHost || advised >= 0.5);
  return askAssent(mind, voice, "ally", question, () => isHost || random() < advised);
}
