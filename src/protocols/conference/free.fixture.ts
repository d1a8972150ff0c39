import type { Message, SayRequest } from "../../core/model.js";
import { sample, seeded } from "../../core/random.js";
import type { Call } from "../../core/store.js";
import type { Setup } from "../../engine/play.fixture.js";
import { type Script, type ScriptedModel, scriptedModel } from "../../models/scripted.fixture.js";
import { harbour, playHarbour } from "./conference.fixture.js";
import type { ConferenceScenario } from "./schema.js";

/** A window in which a test's meeting needs no summary. */
export const FREE = { latitude: "free", window: 128_000 } as const;

/** A request to a free seat, as a script sees it. */
export interface Asked {
  /** The actor's or the chair's name. */
  readonly seat: string;
  /** "turn", "private talk", "ally", "ballot", "straw vote", "vote", "reflect" or "chair". */
  readonly purpose: string;
  /** The reply is being sent back, for these reasons. */
  readonly sentBack?: string;
  readonly system: string;
  /** What it has heard since its last reply, and then what it is asked. */
  readonly task: string;
  /** Depends only on the prompt. */
  random(): number;
}

/** Any fields of a reply. Those left out are empty, except that a speech is made up. */
export type Reply = Record<string, unknown>;

/** Gives nothing to leave a request to the sensible player or chair. A string is sent as it is. */
export type Part = (asked: Asked) => Reply | string | undefined;

const PURPOSES = [
  ["private talk", "You are in private"],
  ["ally", "Do you promise?"],
  ["ballot", "A secret ballot on"],
  ["straw vote", "A straw vote,"],
  ["vote", "Ratification."],
  ["reflect", "The meeting is over. This time"],
] as const;

const WORDS =
  `anchor barley candle cellar ledger meadow orchard pebble quarry ribbon saddle timber valley walnut kettle lantern marble
  needle pepper rafter shovel thistle wagon yarn copper dairy ember fence gravel hammer ivory juniper kernel linen mortar
  nettle otter plough quill russet sickle tallow umber vellum willow bramble cobble drover ewer flax gable heron`.split(
    /\s+/,
  );

function makeUpWords({ random }: Asked, count: number): string {
  return `We weigh the ${Array.from({ length: count }, () => sample(random, WORDS)).join(" ")}.`;
}

/** The option that the actor's brief scores highest on each topic, as topic:option. */
function listFavourites(system: string): string[] {
  const scored = [...system.matchAll(/^ {2}(([^\s:]+):\S+) = .* \((-?[\d.]+)\)$/gm)];
  const best = scored.toSorted((a, b) => Number(a[3]) - Number(b[3]));
  return [...new Map(best.map(([, term, topic]) => [topic, term])).values()];
}

/** Argues for its favourites, declines trades, and signs whatever its mandate allows. */
export function playSensibly(asked: Asked): Reply {
  const holds = listFavourites(asked.system);
  const task = asked.task.split("\n\n").at(-1) ?? "";
  const notes = `I still want ${holds.join(" and ")}.`;
  const maySign = !/below your limit|crosses a red line/.test(task);
  if (task.includes("`decision`")) return { notes, holds, decision: maySign ? "yes" : "no" };
  if (asked.purpose !== "turn") return { notes, holds };
  const answer = task.includes("accept or decline") ? [{ kind: "decline" }] : [];
  const topic = /In hand: (?:nobody has a position on )?([^\s:.]+)/.exec(task)?.[1];
  const option = holds.find((term) => term.startsWith(`${topic}:`));
  const onPackage = task.includes("On the table:")
    ? { kind: maySign ? "endorse" : "offer", changes: maySign ? [] : holds }
    : { kind: "offer", changes: holds };
  const move = topic ? { kind: "argue", option, point: makeUpWords(asked, 8) } : onPackage;
  return { notes, holds, moves: [...answer, move], alternatives: [{ move: { kind: "pass" }, probability: 0.1 }] };
}

/** Gives each topic a round, takes straw votes on its adviser's packages, and puts the first that nobody refuses. */
export function chairSensibly({ system, task: heard, sentBack = "" }: Asked): Reply {
  const task = heard.split("\n\n").at(-1) ?? "";
  if (task.includes("Close the meeting")) return { action: "close" };
  if (task.includes("You are in private")) return { action: "caucus" };
  const topic = /^(\S+) must have at least/.exec(sentBack.replace(/.*Your action: /s, ""))?.[1];
  const next = topic ?? /Topics not yet opened: ([^\s,.]+)/.exec(task)?.[1];
  if (next) return { action: "discuss", topic: next };
  const listed = [...system.matchAll(/^ {2}(([^\s:]+):\S+) = /gm)];
  const lasts = [...new Map(listed.map(([, term, id]) => [id, term])).values()];
  const isTabled = task.includes("On the table:");
  const terms = /passes is (.*?)\.(?: |$)/.exec(task)?.[1]?.split(", ") ?? (isTabled ? [] : lasts);
  const isAgreed = task.includes("Would sign") && !task.includes("Would not");
  if (task.includes("Time is up")) return { action: "put", terms };
  if (isAgreed && !sentBack) return { action: "put" };
  return { action: "draft", terms, vote: !sentBack };
}

/** A free actor's or chair's reply to a request with this JSON schema. Undefined if the schema is neither's. */
export function writeFreeReply(
  { messages, schema }: { messages: readonly Message[]; schema?: unknown },
  parts: { actor?: Part; chair?: Part } = {},
): string | undefined {
  const fields = JSON.stringify(schema ?? {});
  const isChair = fields.includes('"newRiders"');
  if (!isChair && !(fields.includes('"holds"') && fields.includes('"newOption"'))) return undefined;
  const [system = "", ...rest] = messages.map(({ content }) => content);
  const isSentBack = rest.at(-1)?.startsWith("Nobody has heard that");
  const task = rest.at(isSentBack ? -3 : -1) ?? "";
  const asked: Asked = {
    seat: /You are (.*?), (?:at|who chairs) "/.exec(system)?.[1] ?? "",
    purpose: PURPOSES.find(([, cue]) => task.split("\n\n").at(-1)?.includes(cue))?.[0] ?? (isChair ? "chair" : "turn"),
    ...{ system, task, ...(isSentBack && { sentBack: rest.at(-1) }) },
    random: seeded(1, [system, ...rest].join("\n")),
  };
  const reply = isChair
    ? (parts.chair?.(asked) ?? chairSensibly(asked))
    : (parts.actor?.(asked) ?? playSensibly(asked));
  return typeof reply === "string" ? reply : JSON.stringify({ speech: makeUpWords(asked, 14), ...reply });
}

/** Plays any free seat of a conference, and finds no secret in any speech. Play it with the profile `FREE`. */
export function freeModel(script: { actor?: Part; chair?: Part; weigh?: Script["weigh"] } = {}): ScriptedModel {
  return scriptedModel({
    say: (request) => writeFreeReply(request, script) ?? `What I remember of ${request.messages.length} messages.`,
    weigh: script.weigh ?? (({ choices }) => choices.map((_, at) => Number(at === 0))),
  });
}

/** Each seat's replies to the requests with this purpose, in order. A reply that is sent back takes the next one. */
export function inOrder(purpose: string, replies: Record<string, readonly (Reply | string | undefined)[]>): Part {
  const left = new Map(Object.entries(replies).map(([seat, list]) => [seat, [...list]]));
  return (asked) => (asked.purpose === purpose ? left.get(asked.seat)?.shift() : undefined);
}

/** Plays the harbour with these replies from the actors on their turns, and these from the chair. Then all play sensibly. */
export function playScripted(
  turns: Parameters<typeof inOrder>[1],
  chair: readonly (Reply | string | undefined)[],
  { scenario = harbour(), actor, ...setup }: Setup & { scenario?: ConferenceScenario; actor?: Part } = {},
) {
  const onTurns = inOrder("turn", turns);
  const model = freeModel({
    actor: (asked) => actor?.(asked) ?? onTurns(asked),
    chair: inOrder("chair", { Chair: chair }),
  });
  return playHarbour(scenario, { model, profile: FREE, ...setup });
}

/** The messages of each request that a seat made for a reply or a summary, in order. */
export function listPrompts({ calls }: { calls: readonly Call[] }, seat: string): Message[][] {
  return calls.flatMap((call) =>
    call.kind === "say" && call.actor === seat ? [(call.request as SayRequest).messages as Message[]] : [],
  );
}

/** What code overrode during the meeting. The scripted chair writes no minutes after it. */
export function listOverrides({ all }: Awaited<ReturnType<typeof playHarbour>>) {
  return all("overridden").filter(({ what }) => what !== "minutes");
}
