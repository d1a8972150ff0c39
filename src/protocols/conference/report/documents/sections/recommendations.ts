import { asSentence } from "../../../../../mind/text.js";
import { aside, type Block, bullets, heading, present, type Section, text } from "../../../../../report/blocks.js";
import { count } from "../../../../../report/prose.js";
import type { Minutes } from "../../../rules/minutes.js";
import { buildRecommendations, STATUS_WORDS, writeRecommendationsHeading } from "../../findings/recommendations.js";
import type { Proceedings } from "../../record/proceedings.js";
import { citeFinding, citeSpeeches } from "../evidence.js";

function buildWritten(written: Minutes["recommendations"], file: string): Section {
  const items = written.map(({ action, owner, firstStep, why, turns }) => ({
    text: [{ strong: asSentence(action) }, ` ${asSentence(why)}`, ...citeSpeeches(turns, file)],
    blocks: [bullets([`Owner: ${owner}. First step: ${asSentence(firstStep)}`])],
  }));
  return {
    id: "recommendations",
    kicker: "Resolution",
    heading: count(written.length, "recommendation"),
    blocks: [aside("Drawn from the meeting, and not put to a vote."), { kind: "list", numbered: true, items }],
  };
}

/** The minutes' recommendations or, if there are none, code's. */
export function buildRecommendationsSection(proceedings: Proceedings, file = ""): Section {
  if (proceedings.minutes?.recommendations.length) return buildWritten(proceedings.minutes.recommendations, file);
  const all = buildRecommendations(proceedings);
  const items = all.items.flatMap(({ title, status, question, action, condition, backing, dissent }, at): Block[] => [
    heading(`${at + 1}. ${title}`),
    aside([
      { tone: status === "agreed" ? "passed" : "unknown", text: STATUS_WORDS[status] },
      question ? ` · ${question}` : "",
    ]),
    {
      kind: "facts",
      facts: [
        { label: "Who does what", items: [citeFinding(action, file)] },
        { label: "Condition", items: [condition] },
        { label: "Backed by", items: [backing] },
        {
          label: "Dissent",
          items: dissent.length > 0 ? dissent.map((each) => citeFinding(each, file)) : ["None on record."],
        },
      ],
    },
  ]);
  const blocks = present(all.shortfall !== undefined && text(all.shortfall), ...items);
  return {
    id: "recommendations",
    kicker: "Resolution",
    heading: writeRecommendationsHeading(proceedings, all),
    blocks,
  };
}
