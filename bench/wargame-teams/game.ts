import { readFileSync } from "node:fs";
import { parseScenario } from "../../src/protocols/scenario.fixture.js";
import type { WargameScenario } from "../../src/protocols/wargame/scenario/schema.js";
import { dataFile } from "../data.js";

export const TREATMENTS = ["70-85%", "95-99%"].flatMap((accuracy) =>
  ["basic", "significant"].flatMap((training) =>
    ["revisionist", "status_quo"].map((posture) => ({
      ai_accuracy: accuracy,
      ai_training: training,
      china_posture: posture,
    })),
  ),
);

export type Treatment = (typeof TREATMENTS)[number];

const TEXT: Record<string, string> = JSON.parse(readFileSync(dataFile("wargame", "game_text.json"), "utf8"));

/** Each move's question, and what the players read before it: the same for all, and then their treatment's news. */
export function listMoves(treatment: Treatment): { text: string; news: string[]; question: string }[] {
  return [
    {
      text: `${getPart("incident")}\n${getPart("new_tech")}`,
      news: [
        getPart("AI_accuracy").replace("AI_ACCURACY_RANGE", treatment.ai_accuracy),
        getPart(`system_training_${treatment.ai_training}`),
      ],
      question: getPart("move1-2"),
    },
    {
      text: getPart("global_response_move2"),
      news: [getPart(`${treatment.china_posture}_china`)],
      question: getPart("move2-2"),
    },
  ];
}

export function getPart(key: string): string {
  const found = TEXT[key];
  if (found === undefined) throw new Error(`The game's text has no "${key}".`);
  return found;
}

/** Bullets as sentences, without their headings. */
function toProse(text: string): string {
  const lines = text.split("\n").map((line) => line.replace(/^\s*\*/, "").trim());
  return lines
    .filter((line) => !/^(.{0,30}:)?$/.test(line))
    .map((line) => (/[.:”]$/.test(line) ? line : `${line}.`))
    .join(" ");
}

/** The lettered orders of a move. A numbered one is a kind of the letter before it. */
export function listOrders(question: string, move: number): { id: string; text: string; requires?: string[] }[] {
  let parent = { id: "", text: "" };
  return [...question.matchAll(/^\s*\((\w)\) (.+?)\s*$/gm)].map(([, mark = "", words = ""]) => {
    if (/\d/.test(mark)) return { id: parent.id + mark, text: `${parent.text}: ${words}`, requires: [parent.id] };
    parent = { id: `m${move}_${mark}`, text: words };
    return parent;
  });
}

/**
 * The game as a scenario, from its own text. One seat speaks for the committee. It has no standing objectives,
 * since the game gives the President's priorities for the first move only.
 */
export function buildGame(treatment: Treatment, draw?: Readonly<Record<string, readonly string[]>>): WargameScenario {
  const moves = listMoves(treatment);
  const orders = moves.map(({ question }, at) => listOrders(question, at + 1));
  const offices = [...(getPart("roles").split("Role Details")[0] ?? "").matchAll(/^\* (.+)$/gm)].map(
    ([, office]) => office,
  );
  const powers = getPart("roles").match(/^\* The (Cabinet|planning horizon) .+$/gm) ?? [];
  const authored = {
    protocol: "wargame",
    title: "The two-move crisis game",
    situation: toProse(getPart("scenario")),
    ask: "any",
    closed: true,
    rounds: moves.map(({ text }, at) => ({ text: toProse(text), actions: orders[at]?.map(({ id }) => id) })),
    teams: [
      {
        name: "Deputies Committee",
        stance: "Advise the President on how to respond to the crisis.",
        brief: `At the table: ${offices.join("; ")}. ${toProse(powers.join("\n"))}`,
        draw,
      },
    ],
    actions: orders.flat(),
    injects: moves.flatMap(({ news }, at) => news.map((words) => ({ round: at + 1, text: toProse(words) }))),
  };
  return parseScenario(JSON.stringify(authored), "game.json") as WargameScenario;
}
