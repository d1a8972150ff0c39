// Ten groups talk over the Wason card task, each actor starting from one real person's own answer (Karadzhov et al., CSCW 2023).
//   npx tsx bench/delidata.ts DATA [--model NAME] [--most N]
// Resumable. The groups are the file's first ten in which everyone gave both answers. The talks are silent.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { stringify } from "csv-stringify/sync";
import { validate } from "../src/app/validate/validate.js";
import { groupBy } from "../src/core/groups.js";
import { listEvents } from "../src/protocols/conference/report/record/log.js";
import { conferenceOf, playConference } from "./conference.js";
import { dataRows } from "./data.js";
import { measure } from "./resumable.js";

const GROUPS = 10;
const KINDS = ["vowel", "consonant", "even", "odd"];
const RIGHT = "vowel-odd";

function kindOf(card: string): string {
  if (/\d/.test(card)) return Number(card) % 2 === 0 ? "even" : "odd";
  return /[AEIOU]/.test(card) ? "vowel" : "consonant";
}

/** The same answer has the same name in every group, whatever its cards. */
const answerOf = (cards = ""): string => KINDS.filter((kind) => cards.split(" ").map(kindOf).includes(kind)).join("-");

const everyone = [...groupBy(await dataRows("delidata", "members.csv"), ({ group }) => group ?? "")];
const groups = everyone
  .filter(([, members]) => members.length > 1 && members.every(({ solo, final }) => solo && final))
  .slice(0, GROUPS)
  .map(([id, members]) => ({ id, members }));

function scenarioOf(members: (typeof groups)[number]["members"]): object {
  const cards = members[0]?.cards?.split(" ") ?? [];
  const subsets = cards.reduce<string[][]>((all, card) => all.flatMap((set) => [set, [...set, card]]), [[]]).slice(1);
  const options = Object.fromEntries(
    subsets.map((set) => [answerOf(set.join(" ")), `Turning ${set.length === 1 ? "only " : ""}${set.join(" and ")}`]),
  );
  return {
    title: "Four cards",
    situation: `Four cards show ${cards.join(", ")}. Each has a letter on one side and a number on the other. The rule to test: every card with a vowel has an even number on its other side.`,
    topics: [{ id: "cards", question: "Which cards must be turned to test the rule?", options, closed: true }],
    actors: members.map(({ solo }, at) => ({
      name: `Member ${at + 1}`,
      stance: "I want to turn just the cards that could show that a vowel has no even number behind it.",
      positions: { cards: answerOf(solo) },
      scores: { cards: { [answerOf(solo)]: 100 } },
    })),
  };
}

const finals = await measure("delidata", groups, async ({ members }, setup) => {
  const ballots = listEvents(
    await playConference(conferenceOf(scenarioOf(members)), { ...setup, silent: true }),
    "balloted",
  );
  return members.map((_, at) => ballots.findLast(({ actor }) => actor === `Member ${at + 1}`)?.option ?? "");
});

const folder = mkdtempSync(join(tmpdir(), "delidata-"));
const [simulated = "", real = ""] = ["simulated", "real"].map((side) => {
  const rows = groups.slice(0, finals.length).flatMap(({ id, members }, at) =>
    members.map(({ solo, final }, seat) => ({
      group: id,
      solo: answerOf(solo),
      final: side === "real" ? answerOf(final) : finals[at]?.[seat],
    })),
  );
  writeFileSync(join(folder, `${side}.csv`), stringify(rows, { header: true }));
  return join(folder, `${side}.csv`);
});
const { summary, measures } = await validate(simulated, real, {
  map: { final: "cards" },
  first: { solo: "cards" },
  group: "group",
  measures: {
    "Right at first": (rows) => rows.filter(({ first }) => first.cards === RIGHT).length,
    "Right at the end": (rows) => rows.filter(({ choices }) => choices.cards === RIGHT).length,
  },
});
console.log(
  [...summary, ...measures.map((each) => `${each.name}: ${each.simulated} simulated, ${each.real} real.`)].join("\n"),
);
rmSync(folder, { recursive: true });
