import type { ConferenceScenario } from "../../protocols/conference/schema.js";
import { type Path, quoted } from "../file/problem.js";
import type { AuthoredActor } from "./authored.js";
import { type Find, type References, rekeyed, sideOf } from "./references.js";

type Actor = ConferenceScenario["actors"][number];

/** Rewrites every reference on an actor as the id that it means. */
export function resolveActor(authored: AuthoredActor, path: Path, references: References): Actor {
  const { complain, topic, optionOf } = references;
  const { statements, concerns, positions, scores, redLines, trust, ...rest } = authored;
  const keys = (find: Find, ...path: Path) => ({ path, find, complain });
  const actor: Actor = rest;

  if (statements) actor.statements = statements.map((each) => (typeof each === "string" ? { text: each } : each));
  if (concerns) {
    actor.concerns = concerns.flatMap((concern, index) => {
      const at = [...path, "concerns", index];
      if (concern.for === undefined && concern.against === undefined) {
        complain(at, "This concern takes no side.", 'Add "for" or "against", with an option.');
      }
      const id = topic(concern.topic, [...at, "topic"]);
      return id === undefined ? [] : { ...concern, topic: id, ...sideOf(concern, id, at, references) };
    });
  }
  if (positions) {
    actor.positions = rekeyed(positions, keys(topic, ...path, "positions"), (typed, at, id) => optionOf(id)(typed, at));
  }
  if (scores && Object.keys(scores).length > 0) {
    actor.scores = rekeyed(scores, keys(topic, ...path, "scores"), (worths, at, id) =>
      rekeyed(worths, keys(optionOf(id), ...at), (worth) => worth),
    );
  }
  if (redLines) {
    actor.redLines = rekeyed(redLines, keys(topic, ...path, "redLines"), (options, at, id) => [
      ...new Set(options.flatMap((typed, index) => optionOf(id)(typed, [...at, index]) ?? [])),
    ]);
  }
  if (trust) {
    actor.trust = rekeyed(trust, keys(references.actor, ...path, "trust"), (level, at, name) => {
      if (name === actor.name) complain(at, `${quoted(name)} is this actor itself.`, "Name another actor.");
      return typeof level === "number" ? level : rekeyed(level, keys(topic, ...at), (share) => share);
    });
  }
  checkMandate(actor, path, references);
  return actor;
}

function checkMandate(actor: Actor, path: Path, { topics, complain }: References): void {
  const name = quoted(actor.name);
  if (actor.walkAway !== undefined && !actor.scores) {
    const fix = 'Add "scores", or remove "walkAway".';
    complain([...path, "walkAway"], `${name} has a "walkAway" but no "scores" to measure it in.`, fix);
  }
  for (const { id, options } of topics) {
    const barred = actor.redLines?.[id] ?? [];
    const position = actor.positions?.[id];
    if (barred.length > 0 && barred.length === Object.keys(options).length) {
      const cause = `${name} has a red line on every option of ${quoted(id)}.`;
      complain([...path, "redLines", id], cause, "Leave it one option that it could sign.");
    } else if (position !== undefined && barred.includes(position)) {
      const cause = `${name} starts from ${quoted(position)}, which is one of its own red lines.`;
      complain([...path, "positions", id], cause, "Change the position or the red line.");
    }
  }
}
