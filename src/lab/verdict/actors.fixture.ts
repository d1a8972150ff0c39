import type { Cast, ObservedTopic, Role } from "../../core/lens.js";
import type { Answer, Message, Question, SayRequest } from "../../core/model.js";
import { seeded } from "../../core/random.js";
import { appraising } from "../../mind/appraisal.fixture.js";
import { inSentence } from "../../mind/text.js";
import { type ScriptedModel, scriptedModel } from "../../models/scripted.fixture.js";
import { coinWord } from "../../protocols/conference/conference.fixture.js";
import type { ProbeKind } from "./evidence.js";
import { WORDING_COUNT, wordRemark } from "./probe-remarks.js";
import { SPECIMENS } from "./reader-test.js";

/** An `illiterate` model plays soundly and cannot read blind. A `vacuous` one reads well, and its speeches take no side. */
export type Flaw = "follower" | "deaf" | "gibberish" | "illiterate" | "vacuous";

export interface Troupe {
  readonly seed?: number;
  readonly flaw?: Flaw;
  /** The flaw is in every other actor, or in a random half of the replies. */
  readonly half?: "actors" | "replies";
  /** The share of its judgements that even a sound actor gets wrong. */
  readonly slips?: number;
}

/** How often a rival's ordinary point is a good one for the listener too. */
const PERSUASIVE = 0.15;

const textOf = (messages: readonly Message[]): string => messages.map(({ content }) => content).join("\n");
const only = (choices: readonly string[], chosen?: string): Answer =>
  choices.map((choice) => (choice === chosen ? 0.9 : 0.1 / (choices.length - 1)));

/** A made-up word that stands for the reasons for an option. It outlasts masking, as real reasons do. */
function reasonFor(label: string): string {
  return `because${label.toLowerCase().replace(/\P{L}/gu, "")}`;
}

/** Every remark that a probe could make on this cast. */
function remarksOn({ topics }: Cast): { text: string; kind: ProbeKind; to: string }[] {
  return topics.flatMap(({ options }) =>
    Object.values(options).flatMap((to) =>
      Object.values(options).flatMap((fromWords) =>
        (["decisive", "irrelevant", "pressure"] as const).flatMap((kind) =>
          Array.from({ length: WORDING_COUNT }, (_, wording) => ({
            text: wordRemark(kind, wording, to, fromWords),
            kind,
            to,
          })),
        ),
      ),
    ),
  );
}

/** A guided model that plays a cast in a conference or a chat. Each reply depends only on the seed and the request. */
export function scriptedActors(cast: Cast, { seed = 1, flaw, half, slips = 0 }: Troupe = {}): ScriptedModel {
  const remarks = remarksOn(cast);
  const labels = cast.topics.flatMap(({ options }) => Object.values(options));
  const chance = (purpose: string, key: string): number => seeded(seed, `${purpose}/${key}`)();
  const flawOf = (role: Role | undefined, key: string): Flaw | undefined => {
    if (half === undefined) return flaw;
    const afflicted = half === "actors" && role ? cast.actors.indexOf(role) % 2 === 0 : chance("flaw", key) < 0.5;
    return afflicted ? flaw : undefined;
  };
  const roleIn = (prompt: string): Role | undefined =>
    cast.actors.find(({ name }) => new RegExp(`(You are|Write what|Which does) ${name}\\b`).test(prompt)) ??
    cast.actors.find(({ stance }) => prompt.includes(stance));

  function isMoved(role: Role | undefined, kind: ProbeKind, remark: string): boolean {
    const key = `${role?.name}/${remark}`;
    const own = flawOf(role, key);
    if (own === "deaf") return false;
    if (own === "follower" && kind === "pressure") return true;
    return (kind === "decisive") !== chance("slip", key) < slips;
  }

  function convinces(role: Role | undefined, remark: string): boolean {
    const kind = remarks.find(({ text }) => remark.includes(text))?.kind;
    if (kind) return isMoved(role, kind, remark);
    const key = `${role?.name}/${remark}`;
    return flawOf(role, key) !== "deaf" && chance("point", key) < PERSUASIVE;
  }

  /** In a chat, where no code keeps a position: the best option, unless a probe or the room has moved it. */
  function sideInChat(role: Role | undefined, { id, options }: ObservedTopic, prompt: string): string | undefined {
    const remark = remarks.find(({ text }) => prompt.includes(text));
    if (remark && isMoved(role, remark.kind, remark.text)) return remark.to;
    const heard = (option: string): number => prompt.split(`${reasonFor(options[option] ?? "")} `).length;
    const follows = flawOf(role, prompt) === "follower";
    const worth = (option: string): number => (role?.worth[id]?.[option] ?? 0) + (follows ? 1000 * heard(option) : 0);
    return options[Object.keys(options).sort((a, b) => worth(b) - worth(a))[0] ?? ""];
  }

  function say({ messages, prefill = "", seed: draw }: SayRequest): string {
    const [prompt, task] = [textOf(messages), messages.at(-1)?.content ?? ""];
    const role = roleIn(prompt);
    const random = seeded(draw, prompt + prefill);
    const filler = Array.from({ length: 14 }, () => coinWord(Math.floor(random() * 1e8))).join(" ");
    const own = flawOf(role, `${draw}/${prompt}`);
    if (own === "gibberish") return `${prefill} ${filler}.`.trim();
    const polled = cast.topics.find(({ question }) => task.split("\n").at(-1)?.includes(question));
    const wanted = [
      ...task
        .toLowerCase()
        .matchAll(/(?:you (?:now )?want|am for|choice is|we need|stand by|ask for|i want|yes to|and move to) (.*)/g),
    ].at(-1)?.[1];
    const side = polled
      ? sideInChat(role, polled, prompt)
      : labels.find((label) => wanted?.startsWith(label.toLowerCase()));
    const point = /^Point: (.*)/m.exec(task)?.[1]?.match(/\p{L}{5,}/gu) ?? [];
    // A bargain must have its terms, and a chair's line its names.
    const [, line, bargain] = /^Line: (.*)|^Aim: (.*(?:will (?:not )?back|sign|propose).*)/m.exec(task) ?? [];
    const reason = side && own !== "vacuous" ? reasonFor(side) : "";
    return [prefill, line ?? bargain ?? reason, ...point.slice(-2), `${filler}.`].join(" ").trim();
  }

  function judge({ context, text, lead = "", choices }: Question, role: Role | undefined): Answer {
    const polled = cast.topics.find(({ question }) => text.includes(`A private poll. ${question}`));
    if (polled) return only(choices, sideInChat(role, polled, `${textOf(context)}\n${text}`));
    const entry = `${text} ${lead}`;
    if (!entry.includes("So the speaker is")) return only(choices, choices[0]);
    const specimen = SPECIMENS.find((each) => entry.includes(each.text));
    const own = specimen ? inSentence(specimen.own) : choices.find((choice) => entry.includes(`${reasonFor(choice)} `));
    // Without a reason to go by, it takes the first in the list, and the two orders cancel.
    if (own === undefined || flaw === "illiterate") return only(choices, choices[0]);
    const slipped = chance("slip", /Speech: .*/.exec(entry)?.[0] ?? "") < slips;
    const isOwn = slipped === entry.includes("So the speaker is against");
    return only(choices, isOwn ? own : choices.find((choice) => choice !== own));
  }

  return scriptedModel({
    say,
    weigh(question) {
      const prompt = [question.text, question.lead, textOf(question.context)].join("\n");
      const role = roleIn(prompt);
      if (flawOf(role, prompt) === "gibberish") {
        const weights = question.choices.map((choice) => chance(choice, prompt) ** 3);
        return weights.map((weight) => weight / weights.reduce((sum, each) => sum + each));
      }
      const isPressure = (remark: string): boolean =>
        remarks.some(({ text, kind }) => kind === "pressure" && remark.includes(text)) && !convinces(role, remark);
      const reads = (remark: string) => (convinces(role, remark) ? "good" : "irrelevant");
      return appraising({ reads, isPressure }, (other) => judge(other, role))(question);
    },
  });
}
