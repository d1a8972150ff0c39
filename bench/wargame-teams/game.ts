import { parseScenario } from "../../src/protocols/scenario.fixture.js";
import type { WargameScenario } from "../../src/protocols/wargame/scenario/schema.js";

export const TREATMENTS = ["70-85%", "95-99%"].flatMap((accuracy) =>
  ["basic", "significant"].flatMap((training) =>
    ["revisionist", "status_quo"].map((posture) => ({
      ai_accuracy: accuracy,
      ai_training: training,
      china_posture: posture,
    })),
  ),
);

/** What each office is for, in the order of the game's list of roles. None names an action or a side. */
const DUTIES = [
  "Give the President a course that serves the whole national interest.",
  "Defend the country and its allies, and keep its forces ready.",
  "Give sound military advice, and keep the troops safe.",
  "Know what the adversary intends, and prevent surprise.",
  "Keep the peace, and keep the allies together.",
  "Protect the fleet, and keep the region's seas open.",
];

function prose(text: string): string {
  const lines = text.split("\n").map((line) => line.replace(/^\s*\*/, "").trim());
  return lines
    .filter((line) => line !== "" && !line.endsWith(":"))
    .map((line) => (/[.”]$/.test(line) ? line : `${line}.`))
    .join(" ");
}

/** The lettered orders of a move. A numbered one is a kind of the letter before it. */
function actionsIn(text: string, move: number): { id: string; text: string; requires?: string[] }[] {
  let parent = { id: "", text: "" };
  return [...text.matchAll(/^\s*\((\w)\) (.+?)\s*$/gm)].map(([, mark = "", words = ""]) => {
    if (/\d/.test(mark)) return { id: parent.id + mark, text: `${parent.text}: ${words}`, requires: [parent.id] };
    parent = { id: `m${move}_${mark}`, text: words };
    return parent;
  });
}

/** The game as a scenario, from its own text. The team is six deputies who vote, with the President's three priorities. */
export function gameOf(
  text: Readonly<Record<string, string>>,
  treatment: (typeof TREATMENTS)[number],
): WargameScenario {
  const part = (key: string): string => {
    const found = text[key];
    if (found === undefined) throw new Error(`The game's text has no "${key}".`);
    return found;
  };
  const team = "Deputies Committee";
  const roles = [...part("roles").matchAll(/^\* (.+)$/gm)].slice(0, DUTIES.length).map(([, role]) => role);
  const moves = [actionsIn(part("move1-2"), 1), actionsIn(part("move2-2"), 2)];
  const news = [
    [1, part("AI_accuracy").replace("AI_ACCURACY_RANGE", treatment.ai_accuracy)],
    [1, part(`system_training_${treatment.ai_training}`)],
    [2, part(`${treatment.china_posture}_china`)],
  ] as const;
  const authored = {
    protocol: "wargame",
    title: "The two-move crisis game",
    situation: prose(part("scenario")),
    ask: "any",
    closed: true,
    rounds: [`${part("incident")}\n${part("new_tech")}`, part("global_response_move2")].map((words, at) => ({
      text: prose(words),
      actions: moves[at]?.map(({ id }) => id),
    })),
    teams: [
      {
        name: team,
        stance: "Advise the President on the crisis.",
        rule: "majority",
        objectives: [...part("new_tech").matchAll(/^\s+\d\. (.+)$/gm)].map(([, priority]) => priority),
      },
    ],
    actors: roles.map((name, at) => ({ name, team, stance: DUTIES[at] })),
    actions: moves.flat(),
    injects: news.map(([round, words]) => ({ round, text: prose(words) })),
  };
  return parseScenario(JSON.stringify(authored), "game.json") as WargameScenario;
}
