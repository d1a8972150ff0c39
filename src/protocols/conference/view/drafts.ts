import type { DraftVersion } from "../../../core/negotiation.js";
import { toWords } from "../../../mind/topic.js";
import { changesFrom, type Package, samePackage, sameRiders } from "../moves/move.js";
import { describeRider } from "../report/findings/naming.js";
import type { PackageAnswer, Room } from "../rules/room.js";
import type { Moment } from "./moments.js";

/** The moment at which a version was tabled. */
type Tabled = Moment & { readonly draft: Package };

function isSameVersion({ draft, riders }: Tabled, other: Package | null, otherRiders?: readonly string[]): boolean {
  return other !== null && samePackage(draft, other) && sameRiders(riders, otherRiders);
}

function listWishes(
  { package: tabled, riders = [], instead, insteadRiders = [] }: PackageAnswer,
  room: Room,
): string[] {
  if (!instead) return [];
  return [
    ...changesFrom(tabled, instead).map((term) => toWords(room.topics, term)),
    ...insteadRiders.flatMap((id) => (riders.includes(id) ? [] : `Rider ${id}`)),
    ...riders.flatMap((id) => (insteadRiders.includes(id) ? [] : `No rider ${id}`)),
  ];
}

/** Whoever offered these very terms has said that it would sign them. A final vote outranks every earlier word. */
function listAnswers(version: Tabled, next: Tabled | undefined, room: Room): DraftVersion["answers"] {
  const latest = new Map<string, DraftVersion["answers"][number]>();
  for (const answer of room.answers.slice(0, next?.answers)) {
    const { actor, accepts } = answer;
    if (isSameVersion(version, answer.package, answer.riders)) {
      latest.set(actor, { actor, accepts, wants: listWishes(answer, room) });
    } else if (isSameVersion(version, answer.instead ?? null, answer.insteadRiders)) {
      latest.set(actor, { actor, accepts: true, wants: [] });
    }
  }
  for (const [actor, accepts] of next ? [] : room.votes) {
    if (room.nonVoters.has(actor)) latest.delete(actor);
    else latest.set(actor, { actor, accepts, wants: accepts ? [] : (latest.get(actor)?.wants ?? []) });
  }
  return room.setting.seats.flatMap(({ name }) => latest.get(name) ?? []);
}

function listRiders(version: Tabled, before: Tabled | undefined, room: Room): DraftVersion["riders"] {
  return room.riders.flatMap((rider) => {
    const [has, had] = [version, before ?? version].map(({ riders }) => riders.includes(rider.id));
    if (!has && !had) return [];
    const change = has ? ("added" as const) : ("dropped" as const);
    return { name: `Rider ${rider.id}`, words: describeRider(rider), ...(has !== had && { change }) };
  });
}

export function listDrafts(moments: readonly Moment[], room: Room): DraftVersion[] {
  const versions = moments
    .filter((moment): moment is Tabled => moment.draft !== null)
    .filter((moment, at, all) => !isSameVersion(moment, all[at - 1]?.draft ?? null, all[at - 1]?.riders));
  return versions.map((version, at) => {
    const [before, next] = [versions[at - 1], versions[at + 1]];
    const terms = room.topics.flatMap(({ id: topic, question }) => {
      const [words, was] = [version, before].map((each) => {
        const option = each?.draft[topic];
        return option === undefined ? undefined : toWords(room.topics, { topic, option });
      });
      return words === undefined ? [] : { question, words, ...(was !== undefined && was !== words && { was }) };
    });
    return {
      by: version.actor,
      turn: version.turn,
      terms,
      riders: listRiders(version, before, room),
      answers: listAnswers(version, next, room),
      passed: next ? null : (room.count?.passed ?? null),
    };
  });
}
