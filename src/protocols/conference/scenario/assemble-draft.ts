import { describeUnread } from "../../../core/document.js";
import type { DraftBrief, DraftOrigin, Outline, ScenarioDraft, Sourced } from "../../../core/draft.js";
import { contentWords, splitWords } from "../../../mind/text.js";
import { folded, freshId } from "../../../scenario/file/names.js";
import { parseWithFormat } from "../../../scenario/parse.js";
import { conferenceFormat } from "./format.js";
import { nameOptions } from "./topics.js";
import { asAuthored, scenarioToYaml } from "./write.js";

const LONGEST_TITLE = 100;
const LONGEST_QUOTED = 90;
const CHAIRS = ["Chair", "Mediator", "Facilitator", "Presiding officer"];
const NO_LIMITS =
  "Nobody has a red line or a walk-away value yet, so any package can be signed. Add those that are real.";

function shorten(text: string, most: number): string {
  const characters = [...text];
  return characters.length > most ? `${characters.slice(0, most - 1).join("")}…` : text;
}

function describeKeywords(question: string): string {
  return splitWords(question)
    .filter((word) => contentWords(word).size > 0)
    .slice(0, 2)
    .join(" ");
}

function listDerivedPaths(parts: Readonly<Record<string, readonly Sourced[]>>): string[] {
  return Object.entries(parts).flatMap(([part, all]) => (all.some(({ source }) => !source) ? part : []));
}

/** Reads the draft as any file is read, so that it is known to be valid. */
export function assembleDraft(brief: DraftBrief, outline: Outline): ScenarioDraft {
  const { parties = [], questions = [], situation } = outline;
  const origins: DraftOrigin[] = [];
  function placed({ text, source }: Sourced, ...path: (string | number)[]): string {
    origins.push({ path, source });
    return text;
  }

  const taken = new Set<string>();
  const topics = questions.map((question, at) => {
    const { options: listed = [], positions = [] } = outline.choices.get(at) ?? {};
    const options = nameOptions(listed.map(({ text }) => text));
    // An id that is a number would be listed first, so the order comes from the words.
    const ids = listed.map(({ text }) => Object.keys(options).find((id) => options[id] === text) ?? "");
    const text = placed(question, "topics", at, "question");
    for (const [index, option] of listed.entries()) placed(option, "topics", at, "options", ids[index] ?? "");
    const derived = listDerivedPaths({ question: [question], options: listed });
    return {
      ids,
      positions,
      authored: {
        id: freshId(describeKeywords(text), taken),
        question: text,
        options,
        ...(derived.length > 0 && { derived }),
      },
    };
  });

  const actors = parties.map(({ name, stance }, at) => {
    const all = outline.arguments.get(at) ?? [];
    const positions = topics.flatMap(({ authored, ids, positions }) => {
      const option = ids[positions[at] ?? -1];
      return option === undefined ? [] : [[authored.id, option] as const];
    });
    return {
      name: placed(name, "actors", at, "name"),
      stance: placed(stance, "actors", at, "stance"),
      positions: Object.fromEntries(positions),
      ...(all.length > 0 && {
        concerns: all.map((each, index) => ({
          topic: topics[each.topic]?.authored.id,
          [each.side]: topics[each.topic]?.ids[each.option],
          text: placed(each, "actors", at, "concerns", index, "text"),
          cites: each.source?.place,
        })),
      }),
      derived: [
        ...listDerivedPaths({ name: [name], stance: [stance], concerns: all }),
        ...positions.map(([topic]) => `positions.${topic}`),
      ],
    };
  });

  const authored = {
    title: shorten(outline.title ?? questions[0]?.text ?? "", LONGEST_TITLE),
    language: brief.language,
    situation,
    ...(brief.paths.length > 0 && { documents: brief.paths }),
    chair: CHAIRS.find((chair) => actors.every(({ name }) => folded(name) !== folded(chair))) ?? false,
    topics: topics.map((topic) => topic.authored),
    actors,
  };
  const scenario = parseWithFormat(JSON.stringify(authored, null, 1), "the draft", conferenceFormat);
  const comments = origins.map(({ path, source }) => ({
    path,
    text: source ? `From ${source.place}: “${shorten(source.text, LONGEST_QUOTED)}”` : "Inferred.",
  }));
  const opposed = topics.some(({ positions }) => new Set(positions.filter((each) => each !== null)).size > 1);
  const notes = [
    ...describeUnread(brief.documents),
    ...outline.notes,
    ...(opposed ? [] : ["The actors start in agreement, so there is little to rehearse."]),
    NO_LIMITS,
  ];
  return {
    scenario: JSON.parse(JSON.stringify(asAuthored(scenario))),
    yaml: scenarioToYaml(scenario, comments),
    origins,
    notes,
  };
}
