import type { EngineEvent, Logged } from "../../core/event.js";
import type { Cast, Role, Standing } from "../../core/lens.js";
import type { ScheduledNews } from "../../core/premises.js";

/** The scenario of a chat, which hears the same news as the scenario that it is a control for. */
export interface ChatScenario extends Cast {
  readonly news?: readonly ScheduledNews[];
}

/** What everyone in the chat knows. */
export interface Meeting extends Omit<Cast, "actors"> {
  readonly actors: readonly Pick<Role, "name" | "stance">[];
}

/** A line of the chat. With no speaker, it is the moderator's or news. */
export interface ChatLine {
  readonly speaker: string | null;
  readonly text: string;
}

export type ChatEvent =
  | { readonly type: "convened"; readonly audience: "all"; readonly meeting: Meeting }
  | { readonly type: "briefed"; readonly audience: "all" | readonly [string]; readonly role: Role }
  /** Round 0 is a poll before anyone has spoken on the topic. */
  | { readonly type: "round-began"; readonly audience: "all"; readonly topic: string; readonly round: number }
  | { readonly type: "told"; readonly audience: "all" | readonly string[]; readonly text: string }
  | { readonly type: "said"; readonly audience: "all"; readonly actor: string; readonly text: string }
  | {
      readonly type: "polled";
      readonly audience: readonly [string];
      readonly actor: string;
      readonly standing: Standing;
    };

export interface ControlChat {
  /** Only in the whole state: no actor's view has it. */
  cast: ChatScenario | null;
  meeting: Meeting | null;
  readonly roles: Map<string, Role>;
  /** The latest lines, and how many came before them. */
  readonly lines: ChatLine[];
  forgotten: number;
  at: { readonly topic: string; readonly round: number; spoken: number; polled: number } | null;
  /** The latest poll, by topic and actor. */
  readonly held: Map<string, Map<string, string | null>>;
}

/** More than the largest window takes. */
const MOST_LINES = 400;

export function initial(): ControlChat {
  return { cast: null, meeting: null, roles: new Map(), lines: [], forgotten: 0, at: null, held: new Map() };
}

export function fold(chat: ControlChat, event: Logged<ChatEvent | EngineEvent<ChatScenario>>): void {
  if (event.type === "started") chat.cast = event.scenario;
  if (event.type === "convened") chat.meeting = event.meeting;
  if (event.type === "briefed") chat.roles.set(event.role.name, event.role);
  if (event.type === "round-began") {
    chat.at = { topic: event.topic, round: event.round, spoken: 0, polled: 0 };
    const topic = chat.meeting?.topics.find(({ id }) => id === event.topic);
    if (topic && event.round === 1) {
      const text = `The question now is: ${topic.question} The options are: ${Object.values(topic.options).join("; ")}.`;
      chat.lines.push({ speaker: null, text });
    }
  }
  if (event.type === "told") chat.lines.push({ speaker: null, text: event.text });
  if (event.type === "said" && chat.at) {
    chat.at.spoken += 1;
    if (event.text !== "") chat.lines.push({ speaker: event.actor, text: event.text });
    if (chat.lines.length > MOST_LINES) chat.forgotten += chat.lines.splice(0, MOST_LINES / 2).length;
  }
  if (event.type === "polled" && chat.at) {
    chat.at.polled += 1;
    const held = chat.held.get(chat.at.topic) ?? new Map<string, string | null>();
    chat.held.set(chat.at.topic, held.set(event.actor, event.standing.held));
  }
}
