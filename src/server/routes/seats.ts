import { z } from "@hono/zod-openapi";
import { requireHint, requirePlan, requireReadings, showReading } from "../../app/seat.js";
import { followSeat } from "../../app/service/follow.js";
import { planRequest } from "../../app/service/requests.js";
import {
  getSeatTokens,
  isDebriefed,
  makeMove,
  readSeatStanding,
  releaseDebriefs,
  withSeatTurn,
} from "../../app/service/seats.js";
import { debrief } from "../debrief.js";
import { nothing, status, texts } from "../results.js";
import { type Route, route } from "../route.js";
import { readStartPosition, STREAM, sendStream, streamQuery } from "../stream.js";
import { UI } from "../ui.js";

const typed = { step: z.string().describe("From the cue."), text: z.string().describe("What the person would say.") };

const choice = z.object({
  kind: z.enum(["option", "action"]),
  words: z.string(),
  id: z.string().optional(),
  note: z.string().optional(),
});
const cueLines = z.array(z.union([z.string(), choice])).readonly();

function createStreamRoute(as: "events" | "scenes", name: string, summary: string): Route {
  return route.get(`/seat/${as}`, {
    name,
    summary,
    access: "seat",
    query: streamQuery,
    result: STREAM,
    handle: ({ service, context, seat, query, signal }) =>
      sendStream(context, followSeat(service, seat, { as, from: readStartPosition(context, query.from), signal })),
  });
}

export const seatRoutes = [
  route.get("/runs/{id}/seats", {
    name: "listSeats",
    summary: "The token and the link of each seat that a person takes",
    result: z.object({
      seats: z.array(
        z.object({ actor: z.string(), token: z.string(), link: z.string().describe("A path on this server.") }),
      ),
      debriefed: z.boolean(),
    }),
    handle: async ({ service: { store }, id }) => ({
      // A browser sends no fragment, so the token reaches no proxy's log.
      seats: (await getSeatTokens(store, id)).map((seat) => ({ ...seat, link: `${UI}/seat#${seat.token}` })),
      debriefed: await isDebriefed(store, id),
    }),
  }),
  route.post("/runs/{id}/debriefs", {
    name: "releaseDebriefs",
    summary: "Let each seat have its debrief once the run has finished. It shows the others' limits and secrets",
    result: nothing,
    handle: ({ service, id }) => releaseDebriefs(service.store, id).then(() => ({})),
  }),
  route.get("/seat", {
    name: "getSeat",
    summary: "How the run stands for this seat, and what it is asked",
    access: "seat",
    result: z.object({
      run: z.string(),
      actor: z.string(),
      title: z.string(),
      protocol: z.string(),
      status,
      hasDebriefs: z.boolean(),
      waitsForOthers: z.boolean(),
      cue: z
        .object({
          step: z.string(),
          question: z.string(),
          background: cueLines,
          menu: cueLines,
          room: texts.describe("The background and the menu as text."),
          help: texts,
          answers: texts.optional(),
          hasHints: z.boolean(),
          mayPlan: z.boolean(),
          plan: planRequest,
          hint: z.string().nullable().describe("The last that was given for this step."),
        })
        .nullable(),
      debrief: debrief.nullable(),
      coachAtWork: z.boolean().describe("The debrief may yet gain notes, so ask again."),
    }),
    handle: ({ service, seat }) => readSeatStanding(service.store, seat),
  }),
  createStreamRoute("events", "streamSeatEvents", "The events that this seat may know, with its cues"),
  createStreamRoute("scenes", "streamSeatScenes", "The run as it reads from this seat, with its card and its cues"),
  route.post("/seat/readings", {
    name: "readMove",
    summary: "The ways to read what the person typed. It may call the run's model, and makes no move",
    access: "seat",
    body: z.strictObject({
      ...typed,
      detailed: z.boolean().optional().describe("Say too whether each is a guess, or needs no confirming."),
    }),
    result: z.array(
      z.union([z.string(), z.object({ words: z.string(), guessed: z.boolean(), harmless: z.boolean() })]),
    ),
    async handle({ service, seat, body }) {
      const readings = await withSeatTurn(service, seat, body.step, (turn) => requireReadings(turn, body.text));
      return readings.map((reading) => (body.detailed ? showReading(reading) : reading.words));
    },
  }),
  route.post("/seat/hints", {
    name: "askHint",
    summary: "Advice on this turn, from the seat's own view. The debrief records it",
    access: "seat",
    body: z.strictObject({ step: typed.step }),
    result: z.object({ text: z.string() }),
    handle: async ({ service, seat, body }) => ({ text: await withSeatTurn(service, seat, body.step, requireHint) }),
  }),
  route.post("/seat/plan", {
    name: "writePlan",
    summary: "Write down a target, a limit and an opening, before the seat's first move. The debrief holds it to them",
    access: "seat",
    body: planRequest.extend({ step: typed.step }),
    result: z.object({ lines: texts.describe("How each part was read.") }),
    handle: async ({ service, seat, body }) => ({
      lines: await withSeatTurn(service, seat, body.step, (turn) => requirePlan(turn, body)),
    }),
  }),
  route.post("/seat/moves", {
    name: "makeMove",
    summary: "Confirm one reading as the seat's move, and play on. Only the first for a step counts",
    access: "seat",
    body: z.strictObject({
      ...typed,
      reading: z
        .int()
        .min(0)
        .optional()
        .describe("Counted from 0. The first is the default, unless it is a guess, or binds and was read by a model."),
      words: z
        .string()
        .optional()
        .describe("The reading as it was shown. The move is refused if it now reads otherwise."),
    }),
    status: 202,
    result: nothing,
    handle: ({ service, seat, body }) => makeMove(service, seat, body).then(() => ({})),
  }),
];
