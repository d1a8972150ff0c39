import type { ConferenceScenario } from "../../protocols/conference/schema.js";
import { defineFormat, type Format } from "../file/format.js";
import { folded, isReserved } from "../file/names.js";
import { type Complain, quoted } from "../file/problem.js";
import { resolveActor } from "./actors.js";
import { type AuthoredConference, authoredConference } from "./authored.js";
import { type References, referencesOf, sideOf, uniqueNames } from "./references.js";
import { resolveTopics } from "./topics.js";
import { unsupportedIn } from "./unsupported.js";

export const conferenceFormat: Format<ConferenceScenario> = defineFormat({
  authored: authoredConference,
  keyed: new Map([
    ["actors", ["name"]],
    ["topics", ["id", "question"]],
  ]),
  unsupported: unsupportedIn,
  resolve,
});

function resolve(authored: AuthoredConference, complain: Complain): ConferenceScenario {
  const topics = resolveTopics(authored.topics, complain);
  const names = authored.actors.map(({ name }) => name);
  const references = referencesOf(topics, names, complain);
  const chair = typeof authored.chair === "object" ? authored.chair : { name: authored.chair ?? "Chair" };
  checkNames(authored, chair.name, complain);
  checkCounts(authored, complain);
  return {
    ...authored,
    chair,
    topics,
    actors: authored.actors.map((actor, index) => resolveActor(actor, ["actors", index], references)),
    injects: resolveInjects(authored, references),
  };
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
  if (typeof rule === "number" && rule > actors.length) {
    const cause = `The rule needs ${rule} actors to accept, but there are only ${actors.length}.`;
    complain(["rule"], cause, `Use at most ${actors.length}.`);
  }
}

function resolveInjects(
  { injects, rounds }: AuthoredConference,
  references: References,
): ConferenceScenario["injects"] {
  return injects.map((authored, index) => {
    const path = ["injects", index];
    const inject = { ...authored };
    if (inject.round > rounds) {
      const cause = `This inject arrives in round ${inject.round}, but a topic has at most ${rounds}.`;
      references.complain([...path, "round"], cause, 'Bring it forward, or raise "rounds".');
    }
    if (inject.to) {
      inject.to = [...new Set(inject.to.flatMap((name, at) => references.actor(name, [...path, "to", at]) ?? []))];
    }
    if (inject.topic !== undefined) inject.topic = references.topic(inject.topic, [...path, "topic"]);
    const topic = authored.topic === undefined ? references.topics[0]?.id : inject.topic;
    return topic === undefined ? inject : { ...inject, ...sideOf(inject, topic, path, references) };
  });
}
