import type { Cast } from "../../../core/lens.js";
import type { ArmRecord, RunDigest } from "../../findings/arm.js";
import type { StudyRecord } from "../record.js";

function publicCast({ title, situation, language, rounds, topics, actors }: Cast, isOpen: boolean): Cast {
  const roles = actors.map(({ name, stance }) => ({ name, stance, brief: [], worth: {}, refuses: {} }));
  return { title, situation, language, rounds, topics: isOpen ? topics : [], actors: isOpen ? roles : [] };
}

function publicRun(run: RunDigest, isOpen: boolean): RunDigest {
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

/**
 * What the rooms of a study saw, and how the simulation fared in its checks. Each key is named, so that one added to
 * the record stays private. Variants are left out: what their author thought to ask is as telling as the answer.
 */
export function publicRecord(record: StudyRecord, isOpen: boolean): StudyRecord {
  const { id, title, protocol, status, createdAt, plan, validations, usage, questions, milliseconds } = record;
  const publicArm = ({
    id,
    kind,
    name,
    model,
    latitude,
    planned,
    warnings,
    verdict,
    cast,
    runs,
  }: ArmRecord): ArmRecord => ({
    ...{ id, kind, name, model, latitude, planned, warnings, verdict },
    cast: cast && publicCast(cast, isOpen),
    runs: runs.map((run) => publicRun(run, isOpen)),
  });
  return {
    ...{ id, title, protocol, status, createdAt, plan, validations, usage, questions, milliseconds },
    arms: record.arms.filter(({ kind }) => kind !== "variant").map(publicArm),
    assumptions: [],
    sensitivity: null,
    unread: record.unread?.length ? ["Part of the documents could not be read."] : [],
  };
}
