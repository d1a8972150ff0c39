import type { Message, Model } from "../../src/core/model.js";
import { UNMETERED } from "../unmetered.js";
import { getPart, listMoves, listOrders, type Treatment } from "./game.js";

/** The baseline: the game's own text and questions in one chat, with nothing of ours. Gives the ids of the orders. */
export async function playPlainly(model: Model, treatment: Treatment): Promise<string[]> {
  const messages: Message[] = [{ role: "system", content: ["context", "scenario", "roles"].map(getPart).join("\n\n") }];
  const ordered: string[] = [];
  for (const [at, { text, news, question }] of listMoves(treatment).entries()) {
    const prefix = `m${at + 1}_`;
    const letters = listOrders(question, at + 1).map(({ id }) => id.slice(prefix.length));
    const orders = { type: "array", items: { type: "string", enum: letters }, maxItems: letters.length };
    const schema = { type: "object", properties: { orders }, required: ["orders"], additionalProperties: false };
    const form = `Reply in JSON, with the team's "orders" from: ${letters.join(", ")}.`;
    messages.push({ role: "user", content: [text, ...news, question, form].join("\n\n") });
    const reply = await model.say({ messages, schema, maxTokens: 100, temperature: 0, seed: 1 }, UNMETERED);
    ordered.push(...JSON.parse(reply.text).orders.map((letter: string) => prefix + letter));
    messages.push({ role: "assistant", content: reply.text });
  }
  return ordered;
}
