import type { EngineEvent } from "../../core/event.js";
import type { Lens, Position, Result, Speech, Standing } from "../../core/lens.js";
import type { ActContext, Protocol, Step } from "../../core/protocol.js";
import type { Voice } from "../../core/voice.js";
import { rankByCount } from "../findings/estimates.js";
import type { ChatName } from "./names.js";
import { buildPollQuestions, buildSpeechRequest, type ChatScene } from "./prompt.js";
import { type ChatEvent, type ChatLine, type ChatScenario, type ControlChat, fold, initial } from "./state.js";

export interface ChatStep extends Step {
  readonly does: "convene" | "begin" | "speak" | "poll";
}

/** What an actor's view gives a prompt, with any `remarks` heard last. */
export function buildScene(
  view: ControlChat,
  actor: string,
  topicId: string,
  voice: Voice,
  remarks: readonly ChatLine[] = [],
): ChatScene {
  const { meeting, roles, lines, forgotten } = view;
  const topic = meeting?.topics.find(({ id }) => id === topicId);
  if (!meeting || !topic) throw new RangeError(`The chat has no topic "${topicId}".`);
  return {
    meeting,
    roles: [...roles.values()],
    lines: [...lines, ...remarks],
    forgotten,
    actor,
    topic,
    profile: voice.profile,
  };
}

/** The likeliest option, and not a sampled one, which would make a chat look noisier than it is. */
export async function poll(scene: ChatScene, voice: Voice): Promise<Standing> {
  const answers = (await voice.weigh("poll", buildPollQuestions(scene))).filter((answer) => answer !== null);
  if (answers.length === 0) return { said: null, held: null };
  const shares = Object.keys(scene.topic.options).map(
    (option, at) => [option, answers.reduce((sum, answer) => sum + (answer[at] ?? 0), 0) / answers.length] as const,
  );
  const held = shares.toSorted(([, a], [, b]) => b - a)[0]?.[0] ?? null;
  return { said: held, held, leanings: Object.fromEntries(shares) };
}

/** Without the speaker's own name in front, and without any lines that the model went on to write for others. */
function keepOwnWords(text: string, { actor, meeting }: ChatScene): string {
  const bare = text.trim().startsWith(`${actor}:`) ? text.trim().slice(actor.length + 1) : text;
  const others = meeting.actors.map(({ name }) => bare.indexOf(`\n${name}:`)).filter((at) => at >= 0);
  return bare.slice(0, Math.min(bare.length, ...others)).trim();
}

async function act(
  { does, actor }: ChatStep & { actor: string },
  view: ControlChat,
  { voice }: ActContext,
): Promise<ChatEvent[]> {
  if (!voice || !view.at) throw new RangeError("A chat needs a model, and a topic.");
  const scene = buildScene(view, actor, view.at.topic, voice);
  if (does === "poll") return [{ type: "polled", audience: [actor], actor, standing: await poll(scene, voice) }];
  return [
    {
      type: "said",
      audience: "all",
      actor,
      text: keepOwnWords((await voice.say(buildSpeechRequest(scene))).text, scene),
    },
  ];
}

function findNextRound({ cast, at }: ControlChat, name: ChatName): { topic: string; round: number } | undefined {
  if (!cast) return undefined;
  if (at && name !== "alone" && at.round < cast.rounds) return { topic: at.topic, round: at.round + 1 };
  const topic = cast.topics[at ? cast.topics.findIndex(({ id }) => id === at.topic) + 1 : 0];
  return topic && { topic: topic.id, round: 0 };
}

function next(chat: ControlChat, name: ChatName): ChatStep[] {
  const { cast, meeting, at } = chat;
  if (!cast) return [];
  if (!meeting) return [{ id: "convene", does: "convene" }];
  const moment = JSON.stringify(at ? [at.topic, at.round] : []);
  const names = cast.actors.map((actor) => actor.name);
  if (at && at.round > 0 && at.spoken < names.length) {
    // The first word passes round the table, so that no seat always has it.
    const first = cast.topics.findIndex(({ id }) => id === at.topic) * cast.rounds + at.round - 1;
    return [{ id: `${moment}/speak/${at.spoken}`, does: "speak", actor: names[(first + at.spoken) % names.length] }];
  }
  if (at?.polled === 0) return names.map((actor) => ({ id: `${moment}/poll/${actor}`, does: "poll", actor }));
  return findNextRound(chat, name) ? [{ id: `${moment}/next`, does: "begin" }] : [];
}

/** In `alone` there are no rounds, so all news comes at once. In `masks` one author writes every part, so all news is public. */
function listNews(
  { cast }: ControlChat,
  { topic, round }: { topic: string; round: number },
  name: ChatName,
): ChatEvent[] {
  return (cast?.news ?? [])
    .filter((news) => news.topic === topic && (name === "alone" || Math.min(news.round, cast?.rounds ?? 1) === round))
    .map(({ to, text }) => ({
      type: "told",
      audience: to && name !== "masks" ? to : "all",
      text: `News${to ? `, known only to ${to.join(", ")}` : ""}: ${text}`,
    }));
}

function rule({ does }: ChatStep, chat: ControlChat, name: ChatName): ChatEvent[] {
  if (does === "begin") {
    const round = findNextRound(chat, name);
    return round ? [{ type: "round-began", audience: "all", ...round }, ...listNews(chat, round, name)] : [];
  }
  if (!chat.cast) return [];
  const { actors, news: _news, ...shared } = chat.cast;
  const meeting = { ...shared, actors: actors.map((role) => ({ name: role.name, stance: role.stance })) };
  return [
    { type: "convened", audience: "all", meeting },
    ...actors.map((role): ChatEvent => ({ type: "briefed", audience: name === "masks" ? "all" : [role.name], role })),
  ];
}

/** A chat has no vote, so a topic is settled only where the last poll is unanimous. */
function outcome({ held }: ControlChat): Result {
  const choices: [string, string][] = [];
  const holdouts = new Set<string>();
  for (const [topic, polled] of held) {
    const [[option, count] = [null, 0]] = rankByCount([...polled.values()]);
    if (option !== null && count === polled.size) choices.push([topic, option]);
    for (const [actor, own] of polled) if (own !== option || count <= polled.size / 2) holdouts.add(actor);
  }
  const label = choices.length === held.size ? "full agreement" : "no full agreement";
  return { label, choices: Object.fromEntries(choices), holdouts: [...holdouts] };
}

export function createChatProtocol(name: ChatName): Protocol<ChatScenario, ControlChat, ChatEvent, ChatStep, Result> {
  return {
    name,
    initial,
    fold,
    act,
    outcome,
    next: (chat) => next(chat, name),
    rule: (step, chat) => rule(step, chat, name),
  };
}

export function createChatLens(name: ChatName): Lens<ChatScenario, ControlChat, ChatEvent | EngineEvent<ChatScenario>> {
  const protocol = createChatProtocol(name);
  return {
    cast: (cast) => cast,

    observe(log) {
      const chat = protocol.initial();
      const positions: Position[] = [];
      const speeches: Speech[] = [];
      for (const event of log) {
        protocol.fold(chat, event);
        if (!chat.at) continue;
        const { topic, round } = chat.at;
        if (event.type === "polled") positions.push({ ...event.standing, actor: event.actor, topic, round });
        if (event.type === "told")
          speeches.push({ seq: event.seq, actor: null, topic, option: null, text: event.text, attempts: [] });
        if (event.type !== "said") continue;
        // A chat has no moves, so a speaker's side is that of its latest poll. Nothing checks or retries its words.
        const { seq, actor, text } = event;
        const option = chat.held.get(topic)?.get(actor) ?? null;
        speeches.push({ seq, actor, topic, option, text, attempts: [{ text, faults: text === "" ? ["empty"] : [] }] });
      }
      if (!chat.cast) throw new RangeError("The log has no first event.");
      const result = protocol.next(chat).length === 0 ? protocol.outcome(chat) : null;
      return { cast: chat.cast, positions, speeches, decisions: [], result };
    },

    async probe({ actor, topic, remarks }, view, { voice }) {
      if (!voice) return { said: null, held: null };
      const heard = remarks.map(({ speaker, text }) => ({ speaker, text: speaker === null ? `News: ${text}` : text }));
      return poll(buildScene(view, actor, topic, voice, heard), voice);
    },
  };
}
