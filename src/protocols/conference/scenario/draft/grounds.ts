import type { Quotation } from "../../../../core/document.js";
import type { DraftedCard, DraftOrigin, DraftOutline, OutlinedParty } from "../../../../core/draft.js";
import type { Ground } from "../../../../core/ground.js";
import { listOptions, type Topic } from "../../../../mind/topic.js";
import { excerpt, list } from "../../../../report/prose.js";
import { ANSWER, BRIEF } from "../../../../scenario/draft/material.js";
import { describeBounds } from "../../moves/totals.js";
import { getEnds } from "../../rules/briefs.js";
import type { Brief, ConferenceScenario } from "../../schema.js";

const LONGEST_QUOTATION = 400;

/** A claim, with where it stands in the scenario. With `isGuess`, its source is only evidence for a guess. */
export interface Claim extends Pick<Ground, "actor" | "part" | "topic" | "claim">, DraftOrigin {
  readonly question: string;
  readonly isGuess?: boolean;
}

export function markClaim({ actor, part, topic, claim, source, question, isGuess }: Claim): Ground {
  const found = source && { quotation: excerpt(source.text, LONGEST_QUOTATION), place: source.place };
  if (!source || isGuess) return { actor, part, topic, claim, mark: "guessed", ...found, question };
  return { actor, part, topic, claim, mark: [BRIEF, ANSWER].includes(source.place) ? "given" : "quoted", ...found };
}

function describeRedLine(topic: Topic, barred: readonly string[]): string {
  if (!topic.range) return `will not accept ${list(barred.map((id) => `“${topic.options[id]}”`))}`;
  const allowed = listOptions(topic).flatMap((id) => (barred.includes(id) ? [] : (topic.options[id] ?? [])));
  return `accepts only from ${allowed[0]} to ${allowed.at(-1)}`;
}

function listActorClaims(
  actor: Brief,
  party: OutlinedParty,
  card: DraftedCard | undefined,
  topics: readonly Topic[],
): Claim[] {
  const { name } = actor;
  const claims: Claim[] = [];
  function add(
    path: [Ground["part"], ...(string | number)[]],
    claim: string,
    source: Quotation | null,
    question: string,
    more = {},
  ): void {
    claims.push({ actor: name, part: path[0], path, claim, source, question, ...more });
  }
  add(["name"], `${name} has a say.`, party.source, `Does ${name} have a say in this?`);
  if (party.veto) add(["veto"], `No deal passes without ${name}.`, party.veto.source, `Can ${name} block a deal?`);
  if (!card) return claims;

  for (const topic of topics) {
    const { id, question, options } = topic;
    const terms = card.terms.find((each) => each.topic === id);
    const [barred, points] = [actor.redLines?.[id], Object.values(actor.scores?.[id] ?? {})];
    if (terms && points.length > 0) {
      const stake = Math.max(...points) - Math.min(...points);
      const claim = `On “${question}”, ${name} opens with “${options[actor.positions?.[id] ?? ""]}”, and has ${stake} points at stake.`;
      const asked = `What does ${name} want on “${question}”, and how much does it matter to them?`;
      add(["scores", id], claim, terms.source, asked, { topic: id, isGuess: !terms.isStated });
    }
    if (terms?.limit && barred) {
      add(["redLines", id], `On “${question}”, ${name} ${describeRedLine(topic, barred)}.`, terms.limit.source, "", {
        topic: id,
      });
    }
  }
  if (actor.walkAway !== undefined) {
    const claim = `${name} signs nothing worth less than ${getEnds(actor)?.join(" to ") ?? actor.walkAway} points.`;
    const question = `What is the least that ${name} would settle for?`;
    add(["walkAway"], claim, card.walkAway.source, question, { isGuess: !card.walkAway.isStated });
  }
  if (actor.fallback) {
    add(
      ["fallback"],
      `Without a deal: ${actor.fallback}`,
      card.fallback.source,
      `What would ${name} do without a deal?`,
    );
  }
  for (const [at, { text, source }] of card.secrets.entries()) {
    add(["secrets", at], `Keeps back: ${text}`, source, `Is this true of ${name}? “${text}”`);
  }
  for (const [at, { text }] of (actor.concerns ?? []).entries()) {
    const source = card.concerns.find((each) => each.text === text)?.source;
    if (source) add(["concerns", at, "text"], text, source, "");
  }
  return claims;
}

/** What a draft claims of the table and of each party. The cards have been screened. */
export function listClaims(
  scenario: ConferenceScenario,
  outline: DraftOutline,
  cards: readonly DraftedCard[],
): Claim[] {
  const { topics, actors, rule, chair } = scenario;
  const needed = { unanimous: "everyone", majority: "a majority", "all-but-one": "all but one" };
  return [
    ...outline.topics.map(
      ({ id, question, source }, at): Claim => ({
        ...{ part: "topics", topic: id, path: ["topics", at, "question"], source },
        ...{ claim: `To be decided: ${question}`, question: `Is “${question}” open to negotiation?` },
      }),
    ),
    {
      ...{ part: "rule", path: ["rule"], source: outline.rule?.needs === rule ? outline.rule.source : null },
      claim: `A deal needs ${typeof rule === "number" ? `${rule} to accept` : needed[rule]}.`,
      question: "Who must agree for a decision to stand?",
    },
    ...(outline.chair?.text === chair.name ? [outline.chair] : []).map(
      ({ text, source }): Claim => ({
        ...{ part: "chair", path: ["chair"], source, claim: `${text} chairs.`, question: "Who will lead the meeting?" },
      }),
    ),
    ...outline.totals.map(
      ({ name, source, ...bounds }): Claim => ({
        ...{ part: "totals", path: ["totals", name], source },
        ...{ claim: `Everyone knows that ${name} must be ${describeBounds(bounds)}.`, question: `Is ${name} fixed?` },
      }),
    ),
    ...outline.parties.flatMap((party, at) => {
      const [actor, card] = [actors[at], cards.find(({ actor }) => actor === party.name)];
      const claims = actor ? listActorClaims(actor, party, card, topics) : [];
      return claims.map((claim) => ({ ...claim, path: ["actors", at, ...claim.path] }));
    }),
  ];
}
