import { type Document, describeUnread } from "../../../../core/document.js";
import type { Sharing } from "../../../../core/sharing.js";
import { quoted } from "../../../../report/prose.js";
import type { ConferenceScenario } from "../../schema.js";
import type { Proceedings } from "../record/proceedings.js";
import { getQuestion } from "./naming.js";

/** The parts of an actor or a topic that a model filled in. A doubtful part is not listed as derived too. */
export interface DerivedInput {
  readonly owner: string;
  readonly derived: readonly string[];
  readonly doubtful: readonly string[];
}

export function listInputs({ scenario, setting }: Proceedings): DerivedInput[] {
  function named(path: string): string {
    const [part, ...rest] = path.split(".");
    return rest.length > 0 ? `${part} on ${quoted(getQuestion(setting, rest.join(".")))}` : path;
  }

  return [
    ...scenario.topics.map((topic) => ({ owner: quoted(topic.question), marks: topic })),
    ...scenario.actors.map((actor) => ({ owner: actor.name, marks: actor })),
  ]
    .map(({ owner, marks: { derived = [], doubtful = [] } }) => ({
      owner,
      derived: derived.filter((path) => !doubtful.includes(path)).map(named),
      doubtful: doubtful.map(named),
    }))
    .filter(({ derived, doubtful }) => derived.length + doubtful.length > 0);
}

/** What nobody read in the scenario's documents. An actor's own documents are named only in private. */
export function listUnread(scenario: ConferenceScenario, sharing: Sharing): string[] {
  if (!("attached" in scenario)) return [];
  const attached = scenario.attached as readonly { path: string; document: Document }[];
  const named = attached.filter(({ path }) => sharing === "private" || scenario.documents?.includes(path));
  const others = attached.filter((each) => !named.includes(each)).map(({ document }) => document);
  return [
    ...describeUnread(named.map(({ document }) => document)),
    ...(describeUnread(others).length > 0 ? ["Part of an actor's own documents could not be read."] : []),
  ];
}
