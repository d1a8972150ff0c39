import { randomBytes } from "node:crypto";
import { readFile } from "node:fs/promises";
import type { Playable } from "../../core/descriptor.js";
import { DissensusError } from "../../core/errors.js";
import { tally } from "../../core/groups.js";
import { folded } from "../../core/names.js";
import { isHuman } from "../../core/person.js";
import type { Store } from "../../core/store.js";
import { decodeText } from "../../documents/encoding.js";
import { quoted } from "../../scenario/file/problem.js";
import { getDescriptor } from "../descriptors.js";
import { type CheckOptions, checkNumbers, usage } from "../options.js";
import { findActor, withPerson } from "../people.js";
import { admitPlayable } from "../play.js";
import { readPlayable as readScenarioFile } from "../run.js";
import { MOST_TRIES } from "../service/coaching.js";
import { listSeatModels } from "../service/operator-limits.js";
import type { ClassRequest, Sent } from "../service/requests.js";
import type { Service } from "../service/service.js";
import { readPlayable } from "../service/submit.js";
import { newSettings } from "../settings.js";
import { createStudentToken, saveCase, saveClass } from "./records.js";

export type ClassOptions = Omit<ClassRequest, keyof Sent>;

const MOST_STUDENTS = 500;
const LONGEST_NAME = 100;
const DEFAULT_ATTEMPTS = 5;
/** A link is no licence to spend without end, so an attempt has a limit even if the teacher sets none. */
const DEFAULT_REQUESTS = 500;

function requireCount(what: string, value: number, most: number): number {
  if (Number.isInteger(value) && value >= 1 && value <= most) return value;
  throw usage(`The number of ${what} must be from 1 to ${most}.`, "Give a whole number in that range.");
}

function listNames(students: ClassOptions["students"]): string[] {
  if (typeof students === "number") {
    return Array.from({ length: requireCount("students", students, MOST_STUDENTS) }, (_, at) => `Student ${at + 1}`);
  }
  const names = students.map((name) => name.replace(/[\s\p{Cc}]+/gu, " ").trim()).filter((name) => name !== "");
  requireCount("students", names.length, MOST_STUDENTS);
  if (names.some((name) => name.length > LONGEST_NAME)) {
    throw usage(`A student's name is longer than ${LONGEST_NAME} characters.`, "Give each name a line of its own.");
  }
  const counts = tally(names.map(folded));
  const twice = names.find((name) => counts.get(folded(name)) !== 1);
  if (twice === undefined) return names;
  throw usage(`Two students are called ${quoted(twice)}.`, "Tell them apart, as with an initial.");
}

/** The student's seat is the one that is asked for, or that the file gives to a person, or else the first. */
async function seatStudent(
  read: Playable,
  play?: string,
): Promise<{ playable: Playable; actor: string; situation: string }> {
  const descriptor = await getDescriptor(read.protocol);
  if (!descriptor.coach || !descriptor.lens) {
    const message = `A ${read.protocol} has no coach, so a class would have no outcomes to compare.`;
    throw new DissensusError("input.class", message, "Choose a negotiation, such as salary.");
  }
  const { actors, situation } = descriptor.lens.cast(read.scenario);
  const names = actors.map(({ name }) => name);
  const people = read.seats.filter(({ model }) => isHuman(model)).map(({ actor }) => actor);
  const actor = findActor(names, play ?? people[0] ?? names[0] ?? "");
  const other = people.find((name) => name !== actor);
  if (other === undefined) return { playable: withPerson(read, descriptor, actor), actor, situation };
  const message = `The case gives ${other} to a person, but each student plays alone.`;
  throw new DissensusError("input.class", message, 'Take "model: human" off that seat.');
}

/** Nothing is played until a student begins. */
async function storeClass(store: Store, read: Playable, options: ClassOptions): Promise<string> {
  checkNumbers(options);
  const { model, difficulty, seed = 1, maxRequests = DEFAULT_REQUESTS, maxTokens, maxCost } = options;
  const names = listNames(options.students);
  const attempts = requireCount("attempts", options.attempts ?? DEFAULT_ATTEMPTS, MOST_TRIES);
  const { playable, actor, situation } = await seatStudent(read, options.play);
  const id = randomBytes(4).toString("hex");
  await saveCase(store, id, playable);
  await saveClass(store, {
    ...{ id, title: playable.title, situation, actor, attempts, model, seed, difficulty },
    createdAt: new Date().toISOString(),
    students: names.map((name, student) => ({ name, token: createStudentToken({ class: id, student }) })),
    budget: { maxRequests, maxTokens, maxCost },
    debriefsHeld: options.holdDebriefs ?? false,
  });
  return id;
}

export async function readNames(file: string): Promise<string[]> {
  const bytes = await readFile(file).catch((cause: unknown) => {
    const remedy = "Give a text file with a name on each line.";
    throw new DissensusError("input.file", `The names cannot be read from ${file}.`, remedy, { cause });
  });
  return decodeText(file, bytes).split(/[\r\n]/);
}

/** Makes a class of a scenario file or a bundled case, and gives its id. The server's default model will play it. */
export async function createClass(store: Store, file: string, options: ClassOptions & CheckOptions): Promise<string> {
  return storeClass(store, await readScenarioFile(file, options), options);
}

/** A server knows its models, so it can tell the teacher at once if they cannot play the case. */
export async function submitClass(service: Service, request: ClassRequest): Promise<string> {
  const { store, offer } = service;
  const { playable } = await seatStudent(await readPlayable(service, request), request.play);
  const chosen = offer.choose(request.model, listSeatModels(playable.seats));
  await admitPlayable(playable, await newSettings(playable.seats, { ...offer.capped(request), ...chosen }));
  return storeClass(store, playable, { ...request, model: chosen.model });
}
