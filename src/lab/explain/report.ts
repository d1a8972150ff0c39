import { SHARING_NOTICES } from "../../core/sharing.js";
import { count, excerpt, percent, quoted } from "../../report/prose.js";
import type { DecisionAccount } from "./account.js";
import type { CauseOrigin, Chain, Link, TestedCause } from "./causes.js";

export const UNTESTABLE = "This protocol cannot remove what an actor heard, so no cause was tested.";

/** Of the removals that made no difference, the rest are only counted. */
const SHOWN = 5;

/** A recorded chance and a repeated one may differ by this much through rounding. */
const SAME = 0.011;

const ORIGINS: Readonly<Record<CauseOrigin, string>> = {
  news: "It started with that news.",
  heard: "That move depends on several things that were heard, and on no one of them.",
  card: "Nothing tested accounts for that move, which leaves the actor's own card, the state of the room and chance.",
  speech: "No choice is recorded behind that speech.",
  unrepeatable: "Asked again with nothing removed, the actor did not make that move, so its causes cannot be tested.",
  limit: "The chain goes further back: explain that turn to follow it.",
};

function describeHeard({ turn, actor, text }: Pick<TestedCause, "turn" | "actor" | "text">): string {
  const source = actor === null ? "News" : turn === null ? actor : `Turn ${turn}, ${actor}`;
  return `${source}: ${quoted(excerpt(text, 200))}`;
}

function formatChance(chance: number): string {
  return (chance > 0 && chance < 0.005 ? "<1%" : percent(chance)).padStart(4);
}

export function describeAccount({ turn, actor, question, text, reason, moves, knew }: DecisionAccount): string[] {
  return [
    SHARING_NOTICES.private,
    "",
    `Turn ${turn}: ${moves[0]?.words ?? actor}`,
    ...(question === null ? [] : [`  On: ${question}`]),
    ...(text === null ? [] : [`  It said: ${quoted(text)}`]),
    `  Its stated reason: ${reason}`,
    "",
    "The moves that it weighed:",
    ...moves.map(
      ({ words, probability }, at) => `  ${formatChance(probability)}  ${words}${at === 0 ? " (Chosen.)" : ""}`,
    ),
    "",
    "Its card:",
    ...[knew.stance, ...knew.brief].map((line) => `  ${line}`),
    "",
    `It had witnessed ${count(knew.speeches, "speech", "speeches")}${knew.inMind.length > 0 ? ", and had in mind:" : "."}`,
    ...knew.inMind.map((each) => `  ${describeHeard(each)}`),
  ];
}

function describeTests(link: Link): string[] {
  const { recorded, probability, samples, noise, tested, untested, withoutAny, redundant } = link;
  const shown = tested.filter(({ cause }, at) => cause || at < SHOWN);
  const rest = tested.length - shown.length;
  const again = `Asked again with nothing removed, the move's chance is ${percent(probability)}`;
  return [
    ...(samples > 1
      ? [
          `${again}. Each figure is the mean of ${samples} askings, which here lay within ${percent(noise)} of each other.`,
        ]
      : Math.abs(probability - recorded) > SAME
        ? [`${again}, not ${percent(recorded)}: the model or the program differs from the run's.`]
        : []),
    ...(tested.length === 0
      ? ["Nothing that it had heard could be tested."]
      : redundant
        ? ["No one removal matters, but all of them together do. The move's chance with only each, and with none:"]
        : ["The move's chance with each thing that it had heard, and without:"]),
    ...shown.flatMap((test) => [
      `  ${formatChance(test.with)} → ${formatChance(test.without)}  ${test.cause ? "cause" : "     "}  ${describeHeard(test)}`,
      ...(test.cause && test.instead !== null
        ? [`${" ".repeat(22)}Without it, the likeliest other move: ${test.instead}`]
        : []),
    ]),
    ...(rest > 0 ? [`  ${count(rest, "more was", "more were")} tested, and found to be no cause.`] : []),
    ...(withoutAny === null || redundant ? [] : [`  With all of them removed at once: ${percent(withoutAny)}.`]),
    ...(untested > 0 ? [`  ${count(untested, "other was", "others were")} not tested.`] : []),
  ];
}

export function describeChain({ links, origin }: Chain): string[] {
  const [first] = links;
  if (!first) return [];
  const steps = links.flatMap((link, at) => {
    const cause = link.tested.find((test) => test.cause);
    const because = cause && `    whose chance falls from ${percent(cause.with)} to ${percent(cause.without)} without`;
    const last = cause && at === links.length - 1 ? [`  ${describeHeard(cause)}`] : [];
    return [`  Turn ${link.turn}: ${link.move}`, ...(because ? [because] : []), ...last];
  });
  return ["", ...describeTests(first), "", "The chain:", ...steps, ...(origin === null ? [] : [ORIGINS[origin]])];
}
