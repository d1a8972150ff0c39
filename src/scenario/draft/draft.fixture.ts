import type { Document } from "../../core/document.js";
import type { DraftBrief } from "../../core/draft.js";
import { detectLanguage } from "../../core/language.js";
import type { SayRequest } from "../../core/model.js";
import { playInMemory, type Setup } from "../../engine/play.fixture.js";
import { scriptedModel } from "../../models/scripted.fixture.js";
import { assembleDraft } from "../../protocols/conference/scenario/assemble-draft.js";
import type { ConferenceScenario } from "../../protocols/conference/schema.js";
import { parseScenario } from "../../protocols/scenario.fixture.js";
import { createDraft } from "./protocol.js";

/** Replies by a word of the last message. One that has none is empty. */
type Table = Readonly<Record<string, string>>;

/** What a small model says at each step. */
export interface Replies {
  readonly speakers?: Table;
  readonly kinds?: Readonly<Record<string, "person" | "group" | "thing">>;
  readonly stances?: Table;
  readonly questions?: string;
  readonly parties?: string;
  readonly options?: Table;
  readonly reasons?: Table;
  /** The one reply of a model with free latitude. */
  readonly whole?: object | string;
}

function replyTo({ messages, schema }: SayRequest, replies: Replies): string {
  const [instruction, asked] = [messages[0]?.content ?? "", messages.at(-1)?.content ?? ""];
  const from = (table: Table = {}): string => Object.entries(table).find(([key]) => asked.includes(key))?.[1] ?? "";
  if (schema) return typeof replies.whole === "string" ? replies.whole : JSON.stringify(replies.whole);
  if (instruction.startsWith("Copy the name")) return from(replies.speakers);
  if (instruction.startsWith("Say in one sentence")) return from(replies.stances);
  if (instruction.startsWith("List the questions")) return replies.questions ?? "";
  if (instruction.startsWith("Name three groups")) return replies.parties ?? "";
  return from(instruction.startsWith("Give two") ? replies.reasons : replies.options);
}

export function briefOf(text: string, documents: readonly Document[] = []): DraftBrief {
  return { text, documents, paths: documents.map(({ name }) => name), language: detectLanguage(text) };
}

/** Drafts through the real engine, and reads the file back as a user's would be. */
export async function drafting(brief: DraftBrief, replies: Replies, setup: Setup = {}) {
  const model = scriptedModel({
    say: (request) => replyTo(request, replies),
    weigh({ text, choices }) {
      const kind = Object.entries(replies.kinds ?? {}).find(([name]) => text.endsWith(`"${name}"?`))?.[1];
      return kind ? choices.map((choice) => Number(choice === kind)) : null;
    },
  });
  const played = await playInMemory(createDraft(brief, assembleDraft), brief, { model, ...setup });
  const draft = played.run.outcome;
  if (!draft) throw new Error((played.run.failure ?? played.run.pause)?.reason);
  const scenario = parseScenario(draft.yaml, "scenario.yaml") as ConferenceScenario;
  const sourceAt = (...path: (string | number)[]) =>
    draft.origins.find((origin) => origin.path.join() === path.join())?.source;
  return { ...draft, scenario, sourceAt, model, names: scenario.actors.map(({ name }) => name) };
}
