import type { Path } from "../../../core/format.js";
import { quoted } from "../../../scenario/file/problem.js";
import { type Find, rekeyed } from "../../../scenario/file/references.js";
import type { ConferenceScenario } from "../schema.js";
import type { AuthoredActor } from "./authored.js";
import { checkMandate, resolveMandate } from "./mandate.js";
import { getSide, type References } from "./references.js";

type ResolvedActor = ConferenceScenario["actors"][number];

/** Rewrites every reference on an actor as the id that it means. */
export function resolveActor(authored: AuthoredActor, path: Path, references: References): ResolvedActor {
  const { complain, topic, optionOf } = references;
  const { statements, concerns, positions, scores, adjust, walkAway, redLines, weights, trust, ...rest } = authored;
  const keys = (find: Find, ...path: Path) => ({ path, find, complain });
  const actor: ResolvedActor = rest;

  if (statements) actor.statements = statements.map((each) => (typeof each === "string" ? { text: each } : each));
  if (concerns) {
    actor.concerns = concerns.flatMap((concern, index) => {
      const at = [...path, "concerns", index];
      if (concern.for === undefined && concern.against === undefined) {
        complain(at, "This concern takes no side.", 'Add "for" or "against", with an option.');
      }
      const id = topic(concern.topic, [...at, "topic"]);
      return id === undefined ? [] : { ...concern, topic: id, ...getSide(concern, id, at, references) };
    });
  }
  if (positions) {
    actor.positions = rekeyed(positions, keys(topic, ...path, "positions"), (typed, at, id) => optionOf(id)(typed, at));
  }
  Object.assign(actor, resolveMandate({ scores, adjust, walkAway, redLines }, path, references));
  if (weights) actor.weights = rekeyed(weights, keys(topic, ...path, "weights"), (ends) => ends);
  if (trust) {
    actor.trust = rekeyed(trust, keys(references.actor, ...path, "trust"), (level, at, name) => {
      if (name === actor.name) complain(at, `${quoted(name)} is this actor itself.`, "Name another actor.");
      return typeof level === "number" ? level : rekeyed(level, keys(topic, ...at), (share) => share);
    });
  }
  checkMandate(actor, path, references);
  return actor;
}
