import { z } from "@hono/zod-openapi";
import { listOwnAttempts } from "../../app/classes/attempts.js";
import { submitClass } from "../../app/classes/create.js";
import { writeClassCsv } from "../../app/classes/export.js";
import { readStudentStanding, startAttempt } from "../../app/classes/student.js";
import { deleteClass, listClasses, readClassReport, releaseClassDebriefs } from "../../app/classes/teacher.js";
import { classRequest } from "../../app/service/requests.js";
import { MISTAKES } from "../../core/coaching.js";
import { DIFFICULTIES } from "../../core/settings.js";
import { attempt, attemptResult } from "../attempts.js";
import { outcome } from "../debrief.js";
import { nothing, texts, usage } from "../results.js";
import { type RouteRequest, route } from "../route.js";

const difficulty = z.enum(DIFFICULTIES);
const named = { title: z.string(), actor: z.string().describe("The person's seat.") };
const listed = { id: z.string(), ...named, createdAt: z.string() };

const report = z
  .object({
    ...listed,
    situation: z.string(),
    attempts: z.int().describe("How many each student has."),
    budget: classRequest.pick({ maxRequests: true, maxTokens: true, maxCost: true }).describe("For each attempt."),
    model: z.string().optional(),
    seed: z.int(),
    difficulty: difficulty.optional(),
    debriefsHeld: z.boolean(),
    summary: z.string(),
    students: z.array(
      z.object({
        name: z.string(),
        token: z.string().describe("The student's link is /app/student#TOKEN."),
        attempts: z.array(attempt),
        first: attemptResult.nullable().describe("Of their first finished attempt."),
        latest: attemptResult.nullable().describe("Of their last, if they finished more than one."),
      }),
    ),
    mistakes: z
      .array(z.object({ kind: z.enum(Object.keys(MISTAKES)), title: z.string(), first: texts, latest: texts }))
      .describe("Who made each, at first and at last. The commonest comes first."),
    frontier: outcome.shape.frontier,
    usage,
  })
  .meta({ id: "Class" });

function getClassId({ context }: RouteRequest<unknown, unknown>): string {
  return context.req.param("class") ?? "";
}

export const classRoutes = [
  route.post("/classes", {
    name: "createClass",
    summary: "Give one case to a class, with a link for each student. Nothing is played until one of them begins",
    work: "submits",
    body: classRequest,
    result: report,
    handle: async ({ service, body, once }) =>
      readClassReport(service.store, await once(() => submitClass(service, body))),
  }),
  route.get("/classes", {
    name: "listClasses",
    summary: "The classes, newest first",
    result: z.array(z.object({ ...listed, size: z.int() })),
    handle: ({ service }) => listClasses(service.store),
  }),
  route.get("/classes/{class}", {
    name: "getClass",
    summary: "Each student's token and progress, the best possible deals, and the commonest mistakes",
    result: report,
    handle: (asked) => readClassReport(asked.service.store, getClassId(asked)),
  }),
  route.get("/classes/{class}/results.csv", {
    name: "exportClass",
    summary: "A row for each attempt",
    result: "text/csv",
    async handle(asked) {
      const csv = writeClassCsv(await readClassReport(asked.service.store, getClassId(asked)));
      return asked.context.body(csv, 200, { "Content-Type": "text/csv; charset=utf-8" });
    },
  }),
  route.post("/classes/{class}/debriefs", {
    name: "releaseClassDebriefs",
    summary: "Let every student have their debriefs, now and from now on",
    result: nothing,
    handle: (asked) => releaseClassDebriefs(asked.service.store, getClassId(asked)).then(() => ({})),
  }),
  route.delete("/classes/{class}", {
    name: "deleteClass",
    summary: "Remove a class for good, with its names, its links and every attempt",
    work: "asks",
    result: z.object({ runs: texts.describe("The ids of all that went with it.") }),
    handle: async (asked) => ({ runs: await deleteClass(asked.service.store, getClassId(asked)) }),
  }),
  route.get("/student", {
    name: "getStudent",
    summary: "The student's case, and their own attempts with the token of each one's seat",
    access: "student",
    result: z.object({
      name: z.string(),
      ...named,
      situation: z.string(),
      difficulty: difficulty.nullable().describe("Null if the student may choose."),
      attemptsLeft: z.int(),
      debriefsHeld: z.boolean().describe("While they are, no attempt has a result."),
      attempts: z.array(attempt.extend({ token: z.string() })),
    }),
    handle: ({ service, student }) => readStudentStanding(service.store, student),
  }),
  route.post("/student/attempts", {
    name: "startAttempt",
    summary: "Begin an attempt, and get its seat's token. While one is being played, that one is given",
    access: "student",
    work: "asks",
    body: z.strictObject({ difficulty: difficulty.optional().describe("Heeded unless the teacher has set one.") }),
    status: 202,
    result: z.object({ run: z.string(), token: z.string() }),
    handle: ({ service, student, body }) => startAttempt(service, student, body.difficulty),
  }),
  route.get("/attempts", {
    name: "listAttempts",
    summary: "The attempts at each case that were made outside any class",
    query: z.object({ title: z.string().optional().describe("Only those at the case with this title.") }),
    result: z.array(z.object({ ...named, attempts: z.array(attempt) })),
    handle: ({ service, query }) => listOwnAttempts(service.store, query.title),
  }),
];
