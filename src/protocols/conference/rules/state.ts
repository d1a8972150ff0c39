import type { EngineEvent, Logged } from "../../../core/event.js";
import type { Settings } from "../../../core/settings.js";
import { withScores } from "../../../mind/belief.js";
import { interpolateScores } from "../../../mind/mandate.js";
import { applyBrief, applyConfided, foldMind, hear, type Mind } from "../../../mind/mind.js";
import { phrase } from "../moves/phrase.js";
import { writeGist } from "../moves/words.js";
import type { Brief, ConferenceScenario } from "../schema.js";
import { allAgree, foldAnswer } from "./answers.js";
import type { Caucused, Chaired, ConferenceEvent, Reviewed } from "./events.js";
import { listMoves } from "./events.js";
import { broadcast, noteBreaks } from "./listening.js";
import { addRemark, canStillPass, emptyRoom, foldSpeech, listPresent, newDebate, newRound, type Room } from "./room.js";
import { countSpareTurns, isSpeechDue, listCaucusSpeakers, TURNS_IN_CAUCUS } from "./turn-allowance.js";

/** The kind of step that comes next. */
export type Phase =
  | "open"
  | "seal"
  | "declare"
  | "chair"
  | "recess"
  | "invite"
  | "answer"
  | "round"
  | "floor"
  | "turn"
  | "review"
  | "whisper"
  | "ballot"
  | "tally"
  | "poll"
  | "vote"
  | "count"
  | "over";

/** The log, folded. In a view, whatever its actor may not know is simply missing. */
export interface Conference {
  scenario: ConferenceScenario | null;
  settings: Settings | null;
  phase: Phase;
  /** The phase that follows the private talk that is under way. */
  resumes: Phase;
  readonly room: Room;
  /** Each actor's card as it was last dealt. */
  readonly briefs: Map<string, Brief>;
  readonly minds: Map<string, Mind>;
  readonly sealed: Map<string, Readonly<Record<string, string>>>;
  readonly ballots: Map<string, string | null>;
  readonly delivered: Set<string>;
  /** The actors who have kept notes, and have yet to look back on the meeting. */
  readonly unreflected: Set<string>;
  /** For the chair: the fewest rounds on each topic, its goal, and this round's secret ballot. */
  least: Readonly<Record<string, number>>;
  goal?: string;
  tally: Readonly<Record<string, number>> | null;
}

export function initial(): Conference {
  return {
    scenario: null,
    settings: null,
    phase: "open",
    resumes: "chair",
    room: emptyRoom(),
    briefs: new Map(),
    minds: new Map(),
    sealed: new Map(),
    ballots: new Map(),
    delivered: new Set(),
    unreflected: new Set(),
    least: {},
    tally: null,
  };
}

export function getMind(state: Conference, actor: string): Mind {
  const mind = state.minds.get(actor);
  if (!mind) throw new RangeError(`"${actor}" has no brief.`);
  return mind;
}

export function fold(state: Conference, event: Logged<ConferenceEvent | EngineEvent<ConferenceScenario>>): void {
  const { room } = state;
  const turn = (room.history.at(-1)?.turn ?? 0) + Number(event.type === "spoke");
  if (state.phase !== "open") room.history.push({ event: event as Logged<ConferenceEvent>, turn });
  switch (event.type) {
    case "shared":
      room.documents = event.documents;
      return;
    case "whispered":
      foldWhisper(state);
      return;
    case "noted":
      // A free actor weighs what it hears in its notes, so nothing is left to appraise.
      if (!state.minds.has(event.actor)) return;
      getMind(state, event.actor).pending = [];
      state.unreflected.add(event.actor);
      return;
    case "reflected":
      state.unreflected.delete(event.actor);
      return;
    case "started":
      state.scenario = event.scenario;
      state.settings = event.settings;
      return;
    case "reconfigured":
      state.settings = event.settings;
      return;
    case "completed":
      state.scenario = event.scenario;
      return;
    case "opened":
      room.setting = event.setting;
      room.topics = event.setting.topics;
      room.draft = event.setting.proposal ?? null;
      state.phase = "seal";
      return;
    case "briefed": {
      const { topics } = room.setting;
      const card = withScores(interpolateScores(event.brief, topics), topics);
      state.briefs.set(event.actor, event.brief);
      state.minds.set(event.actor, applyBrief(state.minds.get(event.actor), card, event.off));
      return;
    }
    case "confided":
      state.minds.set(event.actor, applyConfided(getMind(state, event.actor), event.documents));
      return;
    case "scheduled":
      state.least = event.least;
      state.goal = event.goal;
      return;
    case "sealed":
      state.sealed.set(event.actor, event.positions);
      state.phase = "declare";
      return;
    case "declared":
      for (const { actor, positions } of event.positions) {
        room.first.set(actor, positions);
        room.said.set(actor, positions);
      }
      state.phase = "chair";
      return;
    case "chaired":
      foldChair(state, event);
      return;
    case "recessed":
      room.caucus = { members: event.members };
      room.turns += TURNS_IN_CAUCUS;
      if (room.drafting) room.debate.since += TURNS_IN_CAUCUS;
      state.phase = "invite";
      return;
    case "caucused":
      foldCaucus(state, event);
      return;
    case "round":
      room.caucus = null;
      room.round = newRound(event, countSpareTurns(room, event), listCalls(room));
      state.tally = null;
      state.phase = event.topic === null && event.vote ? "poll" : afterSpeech(room);
      return;
    case "injected":
      state.delivered.add(event.point.id);
      broadcast(state, event, undefined, event.point.topic, `News: ${event.point.text}`);
      return;
    case "floor":
      room.floor = event;
      // Those who were not in a private talk never see it end.
      room.aside = null;
      state.phase = "turn";
      return;
    case "appraised":
    case "valued":
    case "revalued":
    case "trusted":
      foldMind(getMind(state, event.actor), event);
      return;
    case "held":
      if (event.policy !== "review") return;
      room.review = { holds: [...(room.review?.holds ?? []), event] };
      state.phase = "review";
      return;
    case "reviewed":
      foldReview(state, event);
      return;
    case "spoke":
      foldSpeech(room, event, (move) => foldAnswer(room, event.actor, move));
      for (const move of listMoves(event)) {
        broadcast(state, event, move, room.round.topic, writeGist(room.topics, event.actor, move));
      }
      noteBreaks(state, event.seq);
      state.phase = afterSpeech(room);
      beginAside(state);
      return;
    case "balloted":
      state.ballots.set(event.actor, event.option);
      state.phase = "tally";
      return;
    case "tallied":
      state.tally = event.counts;
      state.phase = "chair";
      return;
    case "polled":
      foldAnswer(room, event.actor, event);
      noteBreaks(state, event.seq);
      room.polls.push(event);
      room.turns += 1;
      state.phase = afterSpeech(room);
      return;
    case "voted":
      room.votes.set(event.actor, event.accepts);
      if (event.unanswered) room.nonVoters.add(event.actor);
      noteBreaks(state, event.seq);
      state.phase = "count";
      return;
    case "counted":
      room.count = event;
      state.phase = "chair";
      return;
  }
}

/** Everyone knows that a secret ballot is held, so its turns are counted here, and come out alike in every view. */
function afterSpeech(room: Room): Phase {
  const { round } = room;
  const struck = room.setting.chair.absent && round.speakers.length > 0 && allAgree(room);
  if (!canStillPass(room)) return "chair";
  if (isSpeechDue(room) && !struck) return "floor";
  if (round.topic === null || !round.vote) return "chair";
  // In a replay without a question, its answer comes after the round seems to have ended.
  if (!round.ballotCounted) room.turns += listPresent(room).length;
  round.ballotCounted = true;
  return "ballot";
}

function foldChair(state: Conference, { actor, move, text }: Chaired): void {
  const { room } = state;
  room.chairMove = move;
  room.chairMoves += 1;
  if (text) addRemark(room, { actor, text });
  const drafting = move.kind === "draft" || move.kind === "bargain";
  if (move.kind === "introduce" || (drafting && !room.drafting)) room.debate = newDebate(room.turns);
  room.drafting ||= drafting;
  if (move.kind === "provoke") room.debate.provoked = true;
  if (move.kind === "link") room.debate.linked = true;
  if (move.kind === "summarise") room.summaries.set(move.topic, move);
  if (move.kind === "draft" || move.kind === "put") {
    room.draft = move.package;
    room.riders = [...room.riders, ...(move.adds ?? [])];
    room.attached = move.riders ?? room.attached;
  }
  room.aside = move.kind === "caucus" ? { speakers: listCaucusSpeakers(actor, move.members), spoken: 0 } : null;
  const phases: Partial<Record<typeof move.kind, Phase>> = {
    summarise: "chair",
    caucus: "chair",
    put: "vote",
    close: "over",
  };
  // A chair who plans its own rounds also calls its own caucuses.
  state.phase = phases[move.kind] ?? ("plan" in move ? "round" : "recess");
  beginAside(state);
}

/** A private talk's turns are counted as it is announced, so that they come out alike in every view. */
function beginAside(state: Conference): void {
  const { room } = state;
  if (!room.aside) return;
  const turns = room.aside.speakers.filter((name) => name !== room.setting.chair.name).length;
  room.asides += 1;
  room.turns += turns;
  room.debate.since += turns;
  state.resumes = state.phase;
  state.phase = "whisper";
}

function foldWhisper(state: Conference): void {
  const { aside } = state.room;
  if (!aside) return;
  const spoken = aside.spoken + 1;
  state.room.aside = spoken < aside.speakers.length ? { ...aside, spoken } : null;
  if (!state.room.aside) state.phase = state.resumes;
}

function listCalls({ chairMove }: Room): readonly string[] {
  return (chairMove && "calls" in chairMove && chairMove.calls) || [];
}

function foldReview(state: Conference, event: Logged<Reviewed>): void {
  const { room } = state;
  const held = room.review?.holds.at(-1);
  if (!room.review || room.review.verdict || !held || held.seq !== (event.hold ?? held.seq)) return;
  room.review = { ...room.review, verdict: event };
  state.phase = "turn";
  if (event.verdict === "approve") room.approved = [...room.approved, held];
  if (event.verdict !== "again") return;
  const [severe, milder] = [held.severe, held.milder].map((term) => phrase(room.topics, term));
  const gist = `A reviewer sent back your move for ${severe}, since ${milder} serves you as well. ${event.note ?? ""}`;
  const heard = { seq: event.seq, turn: room.turns, topic: held.severe.topic, speaker: null, gist: gist.trim() };
  hear(getMind(state, held.actor), { ...heard, importance: 1, confidential: true });
}

function foldCaucus(state: Conference, { audience: members, kind, term }: Caucused): void {
  const { room } = state;
  room.caucus = { members, term };
  if (kind === "join") room.alliances = [...room.alliances, { members, term }];
  state.phase = kind === "invite" ? "answer" : "round";
}
