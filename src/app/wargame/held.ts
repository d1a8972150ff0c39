import type { Reviewed, WargameLog, Weighed } from "../../protocols/wargame/events.js";
import { eventsOf, type Fate, type History, historyOf, type Play } from "../../protocols/wargame/history.js";
import { wargameLens } from "../../protocols/wargame/lens.js";
import { milderWords } from "../../protocols/wargame/screen.js";
import { moveWords, orderWords } from "../../protocols/wargame/words.js";
import type { Course, HeldOrder, Holds, Waiting } from "../hold.js";

function courseOf(words: string, { severity, serves, objectives }: Weighed, { team }: Play): Course {
  return {
    words,
    severity,
    objectives: team.objectives.map(({ text }, at) => ({ text, points: objectives[at] ?? 0 })),
    points: { quiet: serves[0] ?? 0, worst: Math.min(...serves), best: Math.max(...serves) },
  };
}

function ballotsOf(
  { team, events }: Play,
  { held }: Fate,
  { actions }: History,
  heard: ReadonlyMap<number, string>,
): HeldOrder["ballots"] {
  return team.members.flatMap((actor) => {
    const step = eventsOf(events, "balloted").findLast((ballot) => ballot.actor === actor)?.step;
    const choices = eventsOf(events, "chose").filter((chose) => chose.step === step);
    const bears = ({ move }: (typeof choices)[number]): boolean =>
      (move.kind === "order" ? move.orders : move.kind === "omit" ? [move.order] : []).some(
        ({ action }) => action === held.order.action,
      );
    const chose = choices.find(bears) ?? choices[0];
    if (!chose) return [];
    const moves = [chose, ...chose.alternatives].map(({ move, probability }) => ({
      words: moveWords(actions, move),
      probability,
    }));
    return { actor, reason: chose.reason, moves, recalled: chose.memories.flatMap((seq) => heard.get(seq) ?? []) };
  });
}

export function heldIn(log: WargameLog): Holds {
  const history = historyOf(log);
  const { speeches } = wargameLens.observe(log);
  const heard = new Map(speeches.map(({ seq, actor, text }) => [seq, actor === null ? text : `${actor}: ${text}`]));
  // The log only grows, so a place in it stays the same whatever is settled or held later.
  const ids = eventsOf(log, "screened").flatMap(({ policy, holds }) =>
    policy === "review" ? holds.map(({ id }) => id) : [],
  );
  const settled = history.chapters
    .flatMap(({ plays }) => plays)
    .flatMap(({ team, holds }) =>
      holds.flatMap(({ id, fate }) =>
        fate === "waiting" || fate === "flagged" || !ids.includes(id)
          ? []
          : { number: ids.indexOf(id) + 1, team: team.name, fate },
      ),
    );
  const waiting = (history.chapters.at(-1)?.plays ?? []).flatMap((play) =>
    play.holds
      .filter(({ fate }) => fate === "waiting")
      .map(
        (hold): Waiting => ({
          order: {
            number: ids.indexOf(hold.id) + 1,
            team: play.team.name,
            round: play.menu.round,
            held: courseOf(orderWords(hold.held.order), hold.held, play),
            milder: courseOf(milderWords(hold), hold.milder, play),
            basis: eventsOf(play.events, "screened").at(-1)?.basis ?? "effects",
            ballots: ballotsOf(play, hold, history, heard),
          },
          reviewed: (verdict, note): Reviewed => ({
            type: "reviewed",
            team: play.team.name,
            hold: hold.id,
            verdict,
            note,
          }),
        }),
      ),
  );
  return { waiting: waiting.sort((a, b) => a.order.number - b.order.number), settled };
}
