// Twenty groups talk over the Wason card task, each actor starting from one real person's own answer (Karadzhov et al., CSCW 2023).
//   npx tsx bench/delidata.ts DATA [alone | plain] [--model NAME] [--base-url URL] [--most N] [--at-once N]
// Resumable. The groups are the file's first twenty in which everyone gave both answers. `alone` asks the model each
// group's puzzle in one plain prompt, and `plain` plays the group as an ordinary chat. A guided meeting is silent, since
// its actors weigh points and not their wording.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { stringify } from "csv-stringify/sync";
import { validate } from "../src/app/validate/validate.js";
import { groupBy } from "../src/core/groups.js";
import { conferenceOf, playConference } from "./conference.js";
import { dataRows } from "./data.js";
import { buildMeeting, nameAnswer, RIGHT, solveAlone, solveInChat } from "./delidata/puzzle.js";
import { measure, share } from "./resumable.js";

const GROUPS = 20;

const everyone = [...groupBy(await dataRows("delidata", "members.csv"), ({ group }) => group ?? "")];
const groups = everyone
  .filter(([, members]) => members.length > 1 && members.every(({ solo, final }) => solo && final))
  .slice(0, GROUPS)
  .map(([id, members]) => ({ id, members, cards: members[0]?.cards?.split(" ") ?? [] }));

async function askAlone(): Promise<void> {
  const puzzles = groups.map(({ id, cards }) => ({ id: `alone/${id}`, cards }));
  const answers = await measure("delidata", puzzles, async ({ cards }, { model }) => model && solveAlone(model, cards));
  share("Right, alone", answers, (answer) => answer === RIGHT);
}

/** Each member's last answer. */
interface Played {
  readonly id: string;
  readonly finals: readonly (string | null | undefined)[];
}

function playChats(): Promise<Played[]> {
  const chats = groups.map((group) => ({ id: `plain/${group.id}`, group }));
  return measure("delidata", chats, async ({ group: { id, cards, members } }, { model }) => {
    const answers = members.map(({ solo = "" }) => solo);
    return { id, finals: model ? await solveInChat(model, cards, answers) : [] };
  });
}

function playMeetings(): Promise<Played[]> {
  return measure("delidata", groups, async ({ id, cards, members }, setup) => {
    const answers = members.map(({ solo = "" }) => solo);
    const isGuided = setup.profile?.latitude === "guided";
    const meeting = conferenceOf(buildMeeting(cards, answers, isGuided));
    const log = await playConference(meeting, { ...setup, silent: isGuided });
    const views = log.flatMap((event) => {
      if (event.type === "balloted") return { actor: event.actor, held: event.option };
      return event.type === "noted" && event.holds?.cards ? { actor: event.actor, held: event.holds.cards } : [];
    });
    return { id, finals: meeting.actors.map(({ name }) => views.findLast(({ actor }) => actor === name)?.held) };
  });
}

async function compareWithPeople(played: readonly Played[]): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), "delidata-"));
  const [simulated = "", real = ""] = ["simulated", "real"].map((side) => {
    const rows = played.flatMap(({ id, finals }) =>
      (groups.find((group) => group.id === id)?.members ?? []).map(({ solo, final }, seat) => ({
        group: id,
        solo: nameAnswer(solo),
        final: side === "real" ? nameAnswer(final) : (finals[seat] ?? ""),
      })),
    );
    share(`Changed, ${side}`, rows, ({ solo, final }) => final !== "" && final !== solo);
    share(`Right at first, ${side}`, rows, ({ solo }) => solo === RIGHT);
    share(`Right at the end, ${side}`, rows, ({ final }) => final === RIGHT);
    writeFileSync(join(folder, `${side}.csv`), stringify(rows, { header: true }));
    return join(folder, `${side}.csv`);
  });
  const columns = { map: { final: "cards" }, first: { solo: "cards" }, group: "group" };
  console.log((await validate(simulated, real, columns)).summary.join("\n"));
  rmSync(folder, { recursive: true });
}

const baseline = process.argv[3];
if (baseline === "alone") await askAlone();
else await compareWithPeople(await (baseline === "plain" ? playChats() : playMeetings()));
