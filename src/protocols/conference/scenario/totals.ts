import { folded } from "../../../core/names.js";
import { suggestion } from "../../../scenario/file/names.js";
import { quoted } from "../../../scenario/file/problem.js";
import { type Find, rekeyed } from "../../../scenario/file/references.js";
import type { ConferenceScenario } from "../schema.js";
import type { References } from "./references.js";

type Topics = ConferenceScenario["topics"];

/** Checks the totals, and gives the topics with their amounts under the totals' own names and the options' ids. */
export function resolveAmounts(
  topics: Topics,
  totals: ConferenceScenario["totals"] = {},
  references: References,
): Topics {
  const { complain } = references;
  const names = Object.keys(totals);
  const find: Find = (typed, path) => {
    const name = names.find((each) => folded(each) === folded(typed));
    const fix = names.length > 0 ? suggestion(typed, names) : `Add it, as in "totals: { ${typed}: { atLeast: 100 } }".`;
    if (name === undefined) complain(path, `${quoted(typed)} is not one of the scenario's totals.`, fix);
    return name;
  };
  const resolved = topics.map((topic, index) => {
    if (!topic.amounts) return topic;
    const amounts = rekeyed(topic.amounts, { path: ["topics", index, "amounts"], find, complain }, (amount, path) => {
      if (typeof amount !== "number" && !topic.range) {
        return rekeyed(amount, { path, find: references.optionOf(topic.id), complain }, (each) => each);
      }
      if (typeof amount === "number" && topic.range) return amount;
      const fix = topic.range
        ? "Give one number, by which the range's value is multiplied, such as 1."
        : "Give an amount for each option, as in { deep: 300, light: 100 }.";
      complain(path, `This does not fit a topic with ${topic.range ? "a range" : "listed options"}.`, fix);
      return undefined;
    });
    return { ...topic, amounts };
  });
  for (const [name, { atLeast, atMost }] of Object.entries(totals)) {
    const path = ["totals", name];
    if (atLeast === undefined && atMost === undefined)
      complain(path, `${quoted(name)} has no bound.`, 'Give "atLeast", "atMost" or both.');
    if ((atLeast ?? Number.NEGATIVE_INFINITY) > (atMost ?? Number.POSITIVE_INFINITY)) {
      complain(path, `${quoted(name)} has an "atLeast" above its "atMost".`, "Swap them.");
    }
    if (!resolved.some(({ amounts }) => amounts?.[name] !== undefined)) {
      complain(path, `No topic adds anything to ${quoted(name)}.`, `Give a topic "amounts: { ${name}: … }".`);
    }
  }
  return resolved;
}

/** A proposal is a whole package. */
export function resolveProposal(
  proposal: Readonly<Record<string, string>>,
  references: References,
): Record<string, string> {
  const { complain, topics } = references;
  const keys = { path: ["proposal"], find: references.topic, complain };
  const terms = rekeyed(proposal, keys, (option, path, topic) => references.optionOf(topic)(option, path) ?? "");
  const missing = topics.filter(({ id }) => terms[id] === undefined).map(({ id }) => quoted(id));
  if (missing.length > 0)
    complain(["proposal"], `The proposal has no term on ${missing.join(", ")}.`, "Give an option for every topic.");
  return Object.fromEntries(topics.map(({ id }) => [id, terms[id] ?? ""]));
}
