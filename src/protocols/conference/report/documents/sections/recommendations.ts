import { aside, type Block, heading, present, type Section, text } from "../../../../../report/blocks.js";
import { buildRecommendations, STATUS_WORDS, writeRecommendationsHeading } from "../../findings/recommendations.js";
import type { Proceedings } from "../../record/proceedings.js";
import { citeFinding } from "../evidence.js";

export function buildRecommendationsSection(proceedings: Proceedings, file = ""): Section {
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
