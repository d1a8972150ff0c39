/** A capable model's outline, from the parts that a test cares about. */
export function buildOutlineReply({
  parties,
  topics,
  ...rest
}: { parties: object[]; topics: object[] } & Record<string, unknown>): object {
  return {
    ...{ title: "Talks", situation: "They must agree.", chair: null, totals: [], questions: [] },
    rule: { needs: "unanimous", quotation: "" },
    parties: parties.map((party) => ({
      wants: "I want a fair deal.",
      why: "",
      quotation: "",
      veto: false,
      vetoQuotation: "",
      ...party,
    })),
    topics: topics.map((topic) => ({ quotation: "", options: [], range: null, ...topic })),
    ...rest,
  };
}

/** Its card for one party. Each topic's `points` are by option or by value, and it opens with the first of the best. */
export function buildCardReply(
  topics: ({ points: Record<number, number> } & Record<string, unknown>)[],
  rest: object = {},
): object {
  return {
    topics: topics.map(({ points, ...more }, at) => {
      const scores = Object.entries(points).map(([option, each]) => ({ option: Number(option), points: each }));
      const opens = scores.toSorted((a, b) => b.points - a.points)[0]?.option;
      const unlimited = { never: [], lowest: null, highest: null, limitQuotation: "" };
      return { topic: at + 1, opens, scores, stated: false, quotation: "", ...unlimited, ...more };
    }),
    walkAway: { low: 0, high: 0, stated: false, quotation: "" },
    ...{ fallback: { text: "", quotation: "" }, secrets: [], concerns: [] },
    ...rest,
  };
}

/** A small model's replies on who pays for a roof. Undefined for any other prompt. */
export function replyOnRoof(prompt: string): string | undefined {
  const [rent, owner] = ["A higher rent", "The owner pays"];
  if (prompt.includes("Outline the negotiation")) {
    const parties = [
      { name: "Tenants", wants: "We oppose a higher rent.", why: "" },
      { name: "Landlord", wants: "I want a higher rent.", why: "" },
    ];
    const topics = [{ question: "Who pays for the roof?", options: [rent, "Half each", owner] }];
    return JSON.stringify({ parties, topics, situation: "The roof leaks." });
  }
  if (!prompt.includes("Describe one party")) return undefined;
  const [wants, worst] = prompt.includes("The party is Tenants") ? [owner, rent] : [rent, owner];
  return JSON.stringify({ wants: { "pays-roof": wants }, worst: { "pays-roof": worst } });
}
