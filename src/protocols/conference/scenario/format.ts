import { type Complain, defineFormat, type Format } from "../../../core/format.js";
import { detectLanguage } from "../../../core/language.js";
import { folded, isReserved } from "../../../core/names.js";
import { BRIEF } from "../../../scenario/draft/material.js";
import { quoted } from "../../../scenario/file/problem.js";
import { rekeyed, uniqueNames } from "../../../scenario/file/references.js";
import { changed } from "../rules/briefs.js";
import { totalWeight } from "../rules/ratification.js";
import type { ConferenceScenario } from "../schema.js";
import { resolveActor } from "./actors.js";
import { type AuthoredConference, authoredConference } from "./authored.js";
import { checkMandate, resolveMandate } from "./mandate.js";
import { buildReferences, getSide, type References } from "./references.js";
import { resolveTopics } from "./topics.js";
import { resolveAmounts, resolveProposal } from "./totals.js";
import { asAuthored } from "./write.js";

type ScenarioActor = ConferenceScenario["actors"][number];

export const conferenceFormat: Format<ConferenceScenario> = defineFormat({
  authored: authoredConference,
  keyed: new Map([
    ["actors", ["name"]],
    ["topics", ["id", "question"]],
  ]),
  resolve,
  toAuthored: asAuthored,
});

function resolve(authored: AuthoredConference, complain: Complain): ConferenceScenario {
  const topics = resolveTopics(authored.topics, complain);
  const names = authored.actors.map(({ name }) => name);
  const concerns = authored.actors.flatMap((actor) => actor.concerns?.flatMap(({ id }) => id ?? []) ?? []);
  const references = buildReferences(topics, names, concerns, complain);
  for (const [index, topic] of topics.entries()) {
    const keys = { path: ["topics", index, "severity"], find: references.optionOf(topic.id), complain };
    if (topic.severity) topic.severity = rekeyed(topic.severity, keys, (severity) => severity);
  }
  const chair = buildChair(authored);
  checkNames(authored, chair.name, complain);
  checkCounts(authored, complain);
  const actors = authored.actors
    .map((actor, index) => resolveActor(actor, ["actors", index], references))
    .map((actor) => hideUntraced(actor, authored.documents));
  const prose = [authored.situation, ...topics.map(({ question }) => question), ...actors.map(({ stance }) => stance)];
  const language = authored.language ?? detectLanguage(prose.join("\n"));
  return {
    ...{ ...authored, language, chair, topics: resolveAmounts(topics, authored.totals, references), actors },
    ...(authored.proposal && { proposal: resolveProposal(authored.proposal, references), agenda: "together" }),
    ...(authored.user && { user: references.actor(authored.user, ["user"]) }),
    injects: resolveInjects(authored, actors, references),
  };
}

/** A concern that a model drew from a document is voiced only if it is marked so, or everyone has that document. */
function hideUntraced(actor: ScenarioActor, shared: readonly string[] = []): ScenarioActor {
  if (!actor.concerns || !actor.derived?.includes("concerns")) return actor;
  const sources = [BRIEF, ...shared.map((path) => path.replace(/.*[\\/]/, ""))];
  const isOpen = (cites: string): boolean =>
    sources.some((name) => `${cites.replace(/^[^,]*[\\/]/, "")}, `.startsWith(`${name}, `));
  const concerns = actor.concerns.map((concern) =>
    concern.cites === undefined || isOpen(concern.cites) ? concern : { ...concern, secret: concern.secret ?? true },
  );
  return { ...actor, concerns };
}

function buildChair({ chair = true }: AuthoredConference): ConferenceScenario["chair"] {
  const isAbsent = typeof chair === "object" ? chair.absent : chair === false || folded(String(chair)) === "none";
  if (isAbsent) return { name: "The record", absent: true };
  if (typeof chair === "object") return chair;
  return { name: typeof chair === "string" ? chair : "Chair" };
}

function checkNames({ actors }: AuthoredConference, chair: string, complain: Complain): void {
  const checkName = uniqueNames("actors", complain);
  const checkConcern = uniqueNames("concerns", complain);
  if (isReserved(chair)) complain(["chair", "name"], `${quoted(chair)} is a reserved word.`, "Choose another name.");
  for (const [index, { name, concerns = [] }] of actors.entries()) {
    const path = ["actors", index];
    checkName(name, [...path, "name"]);
    if (folded(name) === folded(chair)) {
      const fix = 'Rename the actor, or give the chair another name, as in "chair: Mediator".';
      complain([...path, "name"], `${quoted(name)} is also the name of the chair, who has no stake.`, fix);
    }
    for (const [place, { id }] of concerns.entries()) {
      if (id !== undefined) checkConcern(id, [...path, "concerns", place, "id"]);
    }
  }
}

function checkCounts({ rule, rounds, minRounds, actors }: AuthoredConference, complain: Complain): void {
  if (minRounds > rounds) {
    complain(["minRounds"], `"minRounds" is ${minRounds}, but "rounds" is ${rounds}.`, 'Lower it, or raise "rounds".');
  }
  const votes = totalWeight(rule, actors);
  if (votes === 0) {
    complain(["actors"], "Nobody has a vote.", 'Take "votes: 0" from at least one actor.');
  } else if (typeof rule === "number" && rule > votes) {
    const what = actors.some((actor) => (actor.votes ?? 1) !== 1) ? "votes" : "actors to accept";
    complain(["rule"], `The rule needs ${rule} ${what}, but there are only ${votes}.`, `Use at most ${votes}.`);
  }
  for (const [index, { name, veto, votes }] of actors.entries()) {
    if (veto && votes === 0) {
      complain(["actors", index, "votes"], `${quoted(name)} has a veto and no vote.`, "Remove one of the two.");
    }
  }
}

function resolveInjects(
  { injects, rounds }: AuthoredConference,
  actors: ConferenceScenario["actors"],
  references: References,
): ConferenceScenario["injects"] {
  return injects.map((authored, index) => {
    const path = ["injects", index];
    const { set, ...rest } = authored;
    const inject: ConferenceScenario["injects"][number] = rest;
    if (set) {
      const keys = { path: [...path, "set"], find: references.actor, complain: references.complain };
      inject.set = rekeyed(set, keys, (mandate, at, name) => {
        const change = resolveMandate(mandate, at, references);
        const before = actors.find((actor) => actor.name === name);
        if (before) checkMandate(changed(before, change), at, references, before);
        return change;
      });
    }
    if (inject.round > rounds) {
      const cause = `This inject arrives in round ${inject.round}, but a topic has at most ${rounds}.`;
      references.complain([...path, "round"], cause, 'Bring it forward, or raise "rounds".');
    }
    if (inject.to) {
      inject.to = [...new Set(inject.to.flatMap((name, at) => references.actor(name, [...path, "to", at]) ?? []))];
    }
    for (const key of ["confirms", "refutes"] as const) {
      const ids = inject[key]?.flatMap((id, at) => references.concern(id, [...path, key, at]) ?? []);
      if (ids) inject[key] = ids;
    }
    const both = inject.confirms?.find((id) => inject.refutes?.includes(id));
    if (both) references.complain([...path, "refutes"], `This both confirms and refutes ${quoted(both)}.`, "Keep one.");
    const [settled] = [...(inject.confirms ?? []), ...(inject.refutes ?? [])];
    const claim = settled && actors.flatMap(({ concerns = [] }) => concerns).find(({ id }) => id === settled);
    if (inject.topic !== undefined) inject.topic = references.topic(inject.topic, [...path, "topic"]);
    else if (claim) inject.topic = claim.topic;
    const topic = inject.topic ?? (authored.topic === undefined ? references.topics[0]?.id : undefined);
    return topic === undefined ? inject : { ...inject, ...getSide(inject, topic, path, references) };
  });
}
