import { sum } from "../../../core/groups.js";
import type { Question } from "../../../core/model.js";
import { seeded } from "../../../core/random.js";
import { FORMS, listProbeTasks, type QualifyingProbe } from "../marks.js";
import type { Game } from "../strategic-depth.js";

const COLOURS = ["red", "blue", "green"];

/** The best action, if it leads the next by at least `margin`. */
function findClearBest(payoffs: readonly number[], margin: number): number | undefined {
  const [best = 0, next = 0] = payoffs.toSorted((a, b) => b - a);
  return best - next >= margin ? payoffs.indexOf(best) : undefined;
}

/** Payoffs from 0 to 9, drawn until one step of reasoning and two lead clearly to different actions. */
function drawGame(number: number): Game {
  const random = seeded(number, "matrix game");
  for (;;) {
    const game = COLOURS.map(() => COLOURS.map(() => Math.floor(random() * 10)));
    const first = findClearBest(game.map(sum), 4);
    if (first === undefined) continue;
    const againstFirst = game.map((row) => row[first] ?? 0);
    const second = findClearBest(againstFirst, 3);
    if (second !== undefined && second !== first) return game;
  }
}

export const GAMES: readonly Game[] = Array.from({ length: FORMS.full.games }, (_, number) => drawGame(number));

const RULES =
  "You and a rival each pick a colour in secret. Each line gives a colour's points against red, blue and green. The rival scores by the same table. Score as much as you can.";

/** The colour at place `at` stands for the action `at + turn`. */
function buildQuestion(game: Game, turn: number): Question {
  const turned = <T>(items: readonly T[]): T[] => [...items.slice(turn), ...items.slice(0, turn)];
  const lines = turned(game).map((row, at) => `${COLOURS[at]}: ${turned(row).join(" ")}`);
  return { context: [{ role: "system", content: RULES }], text: lines.join("\n"), lead: "I pick", choices: COLOURS };
}

/** Each action takes each colour and place once, so a liking for either evens out, and cannot pass for depth. */
export const depthProbe: QualifyingProbe = ({ games }) =>
  listProbeTasks("depth", GAMES, games, async (game, item, voice) => {
    const values = COLOURS.map(() => 0);
    for (const turn of COLOURS.keys()) {
      const [answer] = await voice.weigh("game", [buildQuestion(game, turn)]);
      if (!answer) return [];
      for (const [at, share] of answer.entries()) {
        const action = (at + turn) % COLOURS.length;
        values[action] = (values[action] ?? 0) + share / COLOURS.length;
      }
    }
    return [{ measure: "depth", item, hit: true, values }];
  });
