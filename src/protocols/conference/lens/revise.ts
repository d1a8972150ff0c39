import { isDeepStrictEqual } from "node:util";
import { DissensusError } from "../../../core/errors.js";
import type { News } from "../../../core/lens.js";
import { seeded } from "../../../core/random.js";
import { conference } from "../protocol.js";
import { changed } from "../rules/briefs.js";
import type { ConferenceEvent } from "../rules/events.js";
import { canStillPass, listPresent } from "../rules/room.js";
import type { Conference } from "../rules/state.js";
import type { Brief, ConferenceScenario } from "../schema.js";

/** Between topics and in talks on whole packages, news that names no topic bears on all of them. */
export function announce({ id, topic, option, side, text, to }: News, { room }: Conference): ConferenceEvent[] {
  const inHand = room.summaries.has(room.round.topic ?? "") ? null : room.round.topic;
  const subject = topic ?? inHand;
  const [first = "", ...others] = subject === null ? room.topics.map((each) => each.id) : [subject];
  const point = { id, topic: first, ...(option === undefined ? {} : { option, side }), text, source: null };
  return [{ type: "injected", audience: to ?? "all", point, ...(others.length > 0 && { alsoOn: others }) }];
}

export function canAct({ to }: News, { room, phase }: Conference, isPlaying: boolean): boolean {
  const isDecided = room.count !== null || ["count", "over"].includes(phase) || (phase === "vote" && isPlaying);
  return !isDecided && canStillPass(room) && listPresent(room).some(({ name }) => to?.includes(name) ?? true);
}

/** Cards and news that is still to come can change while the talks are under way. */
export function revise(scenario: ConferenceScenario, state: Conference, seed: number): ConferenceEvent[] {
  const before = state.scenario;
  if (!before) throw new RangeError("The log has no first event.");
  const [was, now] = [getFixedParts(before), getFixedParts(scenario)];
  const fixed = Object.keys({ ...was, ...now }).find((key) => !isDeepStrictEqual(was[key], now[key]));
  if (fixed !== undefined) throw tooLate(`The ${fixed} cannot change once the talks have opened.`);
  checkInjects(before, scenario, state);

  const dealt = listDealtEvents(before, seed);
  const dealtAgain = listDealtEvents(scenario, seed).filter(
    (event) => !dealt.some((old) => isDeepStrictEqual(old, event)),
  );
  const arrived = scenario.injects.filter((_, index) => state.delivered.has(`inject/${index + 1}`));
  return [{ type: "completed", scenario }, ...dealtAgain.map((event) => withNews(event, arrived, state))];
}

/** A new card still has what news has set. A limit that news drew stays as it was drawn. */
function withNews(event: ConferenceEvent, arrived: ConferenceScenario["injects"], state: Conference): ConferenceEvent {
  if (event.type !== "briefed") return event;
  const changes = arrived.flatMap(({ set }) => set?.[event.actor] ?? []);
  const { walkAwaySpread, ...brief } = changes.reduce<Brief>(changed, event.brief);
  return { ...event, brief: walkAwaySpread ? { ...brief, walkAway: state.briefs.get(event.actor)?.walkAway } : brief };
}

function getFixedParts({ actors, injects: _injects, ...setting }: ConferenceScenario): Record<string, unknown> {
  return {
    ...Object.fromEntries(Object.entries(setting).map(([key, value]) => [`scenario's "${key}"`, value])),
    "list of actors": actors.map(({ name }) => name),
    "actors' vetoes and votes": actors.map((actor) => [actor.veto ?? false, "votes" in actor ? actor.votes : null]),
    "actors' documents": actors.map(({ documents }) => documents),
  };
}

function checkInjects(before: ConferenceScenario, after: ConferenceScenario, { delivered, room }: Conference): void {
  for (let index = 0; index < Math.max(before.injects.length, after.injects.length); index++) {
    const inject = after.injects[index];
    if (isDeepStrictEqual(before.injects[index], inject)) continue;
    if (delivered.has(`inject/${index + 1}`)) {
      throw tooLate(`Inject ${index + 1} has already arrived, so it must keep its words and its place in the list.`);
    }
    const topic = inject && (inject.topic ?? after.topics[0]?.id);
    if (topic !== undefined && room.summaries.has(topic)) {
      throw tooLate(`Inject ${index + 1} would never arrive: its topic is closed.`);
    }
  }
}

/** What the opening tells each seat in private. */
function listDealtEvents(scenario: ConferenceScenario, seed: number): ConferenceEvent[] {
  const start = { ...conference.initial(), scenario };
  return conference
    .next(start)
    .flatMap((step) => conference.rule(step, start, seeded(seed, step.id)))
    .filter(({ type }) => type === "briefed" || type === "scheduled");
}

function tooLate(message: string): DissensusError {
  return new DissensusError("input.change", message, "Fork from the start (turn 0), where anything can change.");
}
