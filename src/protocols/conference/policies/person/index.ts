import { topicById } from "../../../../mind/topic.js";
import { saidBy } from "../../moves/talks.js";
import { guided } from "../guided/index.js";
import type { ConferencePolicy } from "../policy.js";

/** A person acts by answering a cue (see cue.ts), so this plays only the steps that have none. */
export const person: ConferencePolicy = {
  ...guided,
  // Nobody can see what a person believes, so their ballot is the option that they last backed aloud.
  ballot({ actor: { name } }, room) {
    const topic = topicById(room.topics, room.round.topic ?? "");
    const option = saidBy(room, name, topic.id) ?? null;
    const leanings = Object.fromEntries(Object.keys(topic.options).map((id) => [id, Number(id === option)]));
    return [{ type: "balloted", audience: [name], actor: name, topic: topic.id, option, leanings }];
  },
};
