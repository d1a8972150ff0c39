import type { Received } from "../../models/server.fixture.js";
import { writeFreeReply } from "../../protocols/conference/free.fixture.js";

export const SITUATION = "I am Marek, a baker. On Thursday I meet my landlord, Dunn, about the rent and the lease.";

const unquoted = { quotation: "" };
const party = (name: string, wants: string) => ({
  name,
  wants,
  why: "It matters.",
  veto: false,
  vetoQuotation: "",
  ...unquoted,
});
const topic = (question: string, options: readonly string[]) => ({ question, options, range: null, ...unquoted });

const OUTLINE = {
  ...{ title: "The bakery's lease", situation: "The lease is ending.", chair: null, totals: [] },
  parties: [party("Marek", "I want a low rent."), party("Dunn", "I want a long lease.")],
  topics: [
    topic("What rent?", ["Low rent", "Middle rent", "High rent"]),
    topic("How long?", ["Short lease", "Middle lease", "Long lease"]),
  ],
  rule: { needs: "unanimous", ...unquoted },
  questions: [{ about: "Marek", text: "What would you do without a deal?", assumption: "You would move." }],
};

function writeCard(rows: readonly (readonly number[])[], secret: string): object {
  const topics = rows.map((row, at) => ({
    ...{ topic: at + 1, opens: row.indexOf(Math.max(...row)) + 1, stated: false, ...unquoted },
    ...{ never: [], lowest: null, highest: null, limitQuotation: "" },
    scores: row.map((points, option) => ({ option: option + 1, points })),
  }));
  const [walkAway, claim] = [
    { low: 30, high: 45, stated: false, ...unquoted },
    { text: secret, ...unquoted },
  ];
  return { topics, walkAway, fallback: claim, secrets: [claim], concerns: [] };
}

function writeClaim(section: string, text: string): object {
  return { section, lead: "", text, say: "", quote: "", quoteFrom: "", answeredAt: "", sources: ["U"], sums: [] };
}

/** A capable model in every part. It copies each word in capitals that starts with ZQ into the user's own card. */
export function advise({ prompt, body }: Received): string {
  const secret = `I must keep back ${prompt.match(/ZQ[A-Z]+/g)?.join(" and ") ?? "my plans"}.`;
  const replies: [string, object][] = [
    ["Outline the negotiation", OUTLINE],
    [
      "The party is Marek",
      writeCard(
        [
          [80, 40, 0],
          [20, 10, 0],
        ],
        secret,
      ),
    ],
    [
      "The party is Dunn",
      writeCard(
        [
          [0, 15, 30],
          [0, 35, 70],
        ],
        "My bank is pressing me.",
      ),
    ],
    ["You have already advised", { claims: [writeClaim("answer", "Yes, tell Dunn.")] }],
    [
      "Then write the brief",
      { ladder: [], opening: "", settle: "P1", claims: [writeClaim("summary", "Trade years for rent.")] },
    ],
  ];
  const reply = replies.find(([mark]) => prompt.includes(mark))?.[1];
  if (reply) return JSON.stringify(reply);
  const form = prompt.match(/a probability in place of each P:\n(.*)/)?.[1];
  return (
    form?.replace(/"revealed": ?P/g, '"revealed": 0').replace(/: P\b/g, ": 0.5") ??
    writeFreeReply({ messages: body.messages, schema: body.response_format }) ??
    "Nothing."
  );
}

/** A small model, once the outline has been given. */
export function replyAsSmallModel(request: Received): string {
  const topic = /starting \{"wants":\{"(.*?)"/.exec(request.prompt)?.[1];
  if (topic === undefined)
    return advise(request).replace(/^Nothing\.$/, `My reason is ${"very ".repeat(request.prompt.length % 7)}good.`);
  const limits = { limit: "", refuses: [], withoutDeal: "I move." };
  return JSON.stringify({ wants: { [topic]: "Low rent" }, worst: { [topic]: "High rent" }, ...limits });
}
