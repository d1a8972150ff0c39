import { type Board, type Boards, type Papers, paper } from "../../../core/board.js";
import { listSpeakingPapers } from "../../../mind/shown.js";
import { listOptions, thinRange, toWords } from "../../../mind/topic.js";
import { figure, list } from "../../../report/prose.js";
import { phrase } from "../moves/phrase.js";
import { describeRider } from "../report/findings/naming.js";
import { listLastAnswers, listUnanswered } from "../rules/answers.js";
import { listVoters } from "../rules/ratification.js";
import type { Room } from "../rules/room.js";
import type { Conference } from "../rules/state.js";
import { buildNegotiation } from "./negotiation.js";
import { listNotes } from "./notes.js";
import { listStands } from "./stands.js";

const VALUES_SHOWN = 5;
const NAMES_SHOWN = 6;

export const conferenceBoards: Boards<Conference> = { board, papers, notes: listNotes, negotiation: buildNegotiation };

function board({ room, phase, scenario }: Conference): Board {
  const opened = room.setting.seats.length > 0;
  const { situation, chair } = opened || !scenario ? room.setting : scenario;
  const seats = opened ? room.setting.seats : (scenario?.actors ?? []);
  const topics = opened ? room.topics : (scenario?.topics ?? []);
  const stands = listStands(room);
  const tabled = room.count?.package ?? room.draft;
  const silent = listUnanswered(room);
  const words = room.draft ? listLastAnswers(room, room.draft) : undefined;
  return {
    situation,
    seats: [
      ...(chair.absent || chair.name === "" ? [] : [{ name: chair.name, stance: "", presides: true }]),
      ...seats.map(({ name, stance }) => {
        const signed = room.votes.get(name);
        const unanswered = signed === undefined ? silent.includes(name) : room.nonVoters.has(name);
        return {
          name,
          stance,
          ...(unanswered
            ? { unanswered: true }
            : { accepts: room.departed.includes(name) ? false : (signed ?? words?.get(name)?.accepts) }),
        };
      }),
    ],
    speaker: phase === "turn" ? (room.floor?.actor ?? null) : phase === "chair" && !chair.absent ? chair.name : null,
    topics: topics.map((topic) => ({
      id: topic.id,
      question: topic.question,
      current: room.round.topic === topic.id && !room.summaries.has(topic.id),
      options: listOptions(topic)
        .map((id) => ({
          id,
          words: topic.options[id] ?? id,
          backers: seats.flatMap(({ name }) => (stands.get(name)?.[topic.id] === id ? name : [])),
          tabled: tabled?.[topic.id] === id,
        }))
        .filter((option) => !topic.range || option.tabled || option.backers.length > 0),
    })),
    ...(room.riders.length > 0 && { riders: listRiders(room) }),
    gauges: [],
    ending: room.count || phase !== "over" ? describeEnding(room) : "No deal: the talks ended without a vote.",
    labels: { tabled: room.count ? "put to the vote" : "on the table" },
  };
}

function listRiders({ riders, attached }: Room): NonNullable<Board["riders"]> {
  return riders
    .filter(({ withdrawn }) => !withdrawn)
    .map((rider) => ({
      id: rider.id,
      words: describeRider(rider),
      backers: [rider.actor],
      tabled: attached.includes(rider.id),
    }));
}

function describeEnding({ count, setting, nonVoters }: Room): string | null {
  if (!count) return null;
  const voters = listVoters(setting.seats).map(({ name }) => name);
  const refusers = voters.filter((name) => !count.accepted.includes(name));
  if (!count.passed) return `No deal: ${list(refusers, NAMES_SHOWN)} ${nonVoters.size > 0 ? "did" : "would"} not sign.`;
  return refusers.length === 0 ? "A deal, signed by everyone." : `A deal, without ${list(refusers, NAMES_SHOWN)}.`;
}

function papers({ minds, room, goal }: Conference, name: string): Papers {
  const { chair } = room.setting;
  const mind = minds.get(name);
  if (!mind) return name === chair.name ? [...paper("Goal", [goal]), ...listSpeakingPapers(chair)] : [];
  const { stance, walkAway, fallback, secrets, scores, redLines, adjust = [] } = mind.actor;
  const sheets = room.topics.map((topic) => ({
    heading: topic.question,
    lines: listOptions(thinRange(topic, VALUES_SHOWN)).map((id) => ({
      text: topic.options[id] ?? id,
      figure: redLines?.[topic.id]?.includes(id) ? "red line" : figure(scores?.[topic.id]?.[id] ?? 0),
    })),
  }));
  const combinations = adjust.map(({ when, add }) => ({
    text: Object.entries(when)
      .map(([topic, options]) => options.slice(0, VALUES_SHOWN).map((option) => phrase(room.topics, { topic, option })))
      .map((phrases) => phrases.join(" or "))
      .join(", with "),
    figure: `${add > 0 ? "+" : ""}${figure(add)}`,
  }));
  const estimates = mind.revaluations.map(({ item, points }) => ({
    text: "rider" in item ? `Rider ${item.rider}` : toWords(room.topics, item),
    figure: figure(points),
  }));
  const noted = room.history.findLast(
    ({ event }) => event.type === "noted" && event.actor === name && event.notes,
  )?.event;
  return [
    ...paper("Stance", [stance]),
    ...paper("Limit", [
      walkAway === undefined ? undefined : `Signs nothing worth less than ${figure(walkAway)} points in all.`,
      fallback && `Without a deal: ${fallback}`,
    ]),
    ...sheets,
    ...(combinations.length > 0 ? [{ heading: "Combinations", lines: combinations }] : []),
    ...paper(
      "Concerns",
      mind.concerns.map(({ text }) => text),
    ),
    ...(estimates.length > 0 ? [{ heading: "Own estimates", lines: estimates }] : []),
    ...paper("Latest notes", [noted?.type === "noted" ? noted.notes : undefined]),
    ...paper("Documents", [...new Set([...room.documents, ...mind.documents].map((document) => document.name))]),
    ...paper("Secrets", [...(secrets ?? []), ...mind.secretConcerns.map(({ text }) => text)]),
    ...listSpeakingPapers(mind.actor),
  ];
}
