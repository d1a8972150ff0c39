import type { DraftBrief } from "../../core/draft.js";
import type { SayRequest } from "../../core/model.js";
import { parseDocument } from "../../documents/read.js";
import { playInMemory } from "../../engine/play.fixture.js";
import { scriptedModel } from "../../models/scripted.fixture.js";
import { assembleDraft } from "../../protocols/conference/scenario/draft/assemble.js";
import type { ConferenceScenario } from "../../protocols/conference/schema.js";
import { parseScenario } from "../../protocols/scenario.fixture.js";
import { createDraft, createOutlining } from "./protocol.js";

export async function buildBrief(
  text: string,
  files: Readonly<Record<string, string>> = {},
  more: Partial<DraftBrief> = {},
): Promise<DraftBrief> {
  const documents = await Promise.all(Object.entries(files).map(([name, contents]) => parseDocument(name, contents)));
  return { text, documents, paths: Object.keys(files), language: "English", ...more };
}

/** Outlines, answers and drafts through the real engine, and reads the file back as a user's would be. */
export async function playDraft(
  brief: DraftBrief,
  latitude: "guided" | "free",
  reply: (prompt: string, request: SayRequest) => unknown,
  answer: (about: string | null) => string | null = () => null,
) {
  const model = scriptedModel({
    say: (request) => JSON.stringify(reply(request.messages.map(({ content }) => content).join("\n"), request)),
  });
  const setup = { model, profile: { latitude } };
  const { run: first } = await playInMemory(createOutlining(brief), brief, setup);
  const outline = first.outcome;
  if (!outline) throw new Error(first.failure?.reason);
  const answered = { ...brief, outline, answers: outline.questions.map(({ about }) => answer(about)) };
  const { run } = await playInMemory(createDraft(answered, assembleDraft), answered, setup);
  if (!run.outcome) throw new Error(run.failure?.reason);
  const scenario = parseScenario(run.outcome.yaml, "scenario.yaml") as ConferenceScenario;
  return { ...run.outcome, outline, scenario, model };
}
