import type { Cast } from "../../../core/lens.js";
import type { ArmRecord, RunDigest } from "../../findings/arm.js";
import type { StudyRecord } from "../record.js";

function toPublicCast({ title, situation, language, rounds, topics, actors }: Cast, isOpen: boolean): Cast {
  const roles = actors.map(({ name, stance }) => ({ name, stance, brief: [], worth: {}, refuses: {} }));
  return { title, situation, language, rounds, topics: isOpen ? topics : [], actors: isOpen ? roles : [] };
}

function toPublicRun(run: RunDigest, isOpen: boolean): RunDigest {
  const { id, seed, status, silent, speeches, usage, questions, milliseconds, failure, result } = run;
  return {
    ...{ id, seed, status, silent, speeches, usage, questions, milliseconds },
    // A provider's message may quote the prompt.
    ...(failure && { failure: { code: failure.code, reason: failure.code, remedy: "" } }),
    result: result && {
      label: result.label,
      score: result.score,
      choices: isOpen ? result.choices : {},
      holdouts: isOpen ? result.holdouts : [],
      capitulated: result.capitulated,
    },
    tracks: isOpen ? run.tracks.map(({ actor, topic, said }) => ({ actor, topic, said, held: [] })) : [],
    invented: isOpen ? run.invented : undefined,
  };
}

function toPublicArm(arm: ArmRecord, isOpen: boolean): ArmRecord {
  const { id, kind, name, model, latitude, players, planned, warnings, verdict } = arm;
  const [cast, runs] = [arm.cast && toPublicCast(arm.cast, isOpen), arm.runs.map((run) => toPublicRun(run, isOpen))];
  return { id, kind, name, model, latitude, players, planned, warnings, verdict, cast, runs };
}

/**
 * What the rooms of a study saw, and how the simulation fared in its checks. Keys are copied by name, so that one
 * added to the record stays private. Variants are left out, because they give away their author's plans.
 */
export function toPublicRecord(record: StudyRecord, isOpen: boolean): StudyRecord {
  const { id, title, protocol, status, createdAt, plan, validations, usage, questions, milliseconds } = record;
  return {
    ...{ id, protocol, status, createdAt, plan, validations, usage, questions, milliseconds },
    title: record.arms[0]?.variant === undefined ? title : `${title} (a variant)`,
    arms: record.arms.filter(({ kind }) => kind !== "variant").map((arm) => toPublicArm(arm, isOpen)),
    assumptions: [],
    sensitivity: null,
    unread: record.unread?.length ? ["Part of the documents could not be read."] : [],
  };
}
