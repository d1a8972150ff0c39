import { z } from "@hono/zod-openapi";
import { readShownRun } from "../../app/background/pending.js";
import { explainTurn, interviewActor, listInterviews } from "../../app/service/inquiries.js";
import { explanationRequest, interviewRequest } from "../../app/service/requests.js";
import { giveVerdict, listWaitingOrders } from "../../app/service/steer.js";
import { getTurn, listCalls, listTurns } from "../../app/service/turns.js";
import { moves, run, standing, status, texts, usage } from "../results.js";
import { route } from "../route.js";
import { viewQuery } from "../view.js";

const turn = {
  turn: z.string(),
  actor: z.string(),
  seq: z.int(),
  step: z.string().describe("The id under which its calls are recorded."),
  move: z.string(),
  spoken: z.boolean(),
  probability: z.number().nullable(),
  topic: z.string().nullable(),
  option: z.string().nullable().describe("The id of the option that its speech backs."),
};

const heard = { turn: z.string().nullable(), actor: z.string().nullable(), text: z.string() };

const decision = z
  .object({
    turn: z.string(),
    actor: z.string(),
    question: z.string().nullable(),
    text: z.string().nullable(),
    reason: z.string(),
    moves: moves.describe("The move that was made, and then the likeliest others."),
    knew: z.object({ stance: z.string(), brief: texts, speeches: z.int(), inMind: z.array(z.object(heard)) }),
  })
  .meta({ id: "Decision" });

const tested = z.object({
  ...heard,
  seq: z.int(),
  with: z.number(),
  without: z.number(),
  instead: z.string().nullable(),
  cause: z.boolean(),
});

const chain = {
  links: z.array(
    z.object({
      turn: z.string(),
      actor: z.string(),
      move: z.string(),
      recorded: z.number(),
      probability: z.number(),
      samples: z.int(),
      noise: z.number(),
      tested: z.array(tested),
      untested: z.int(),
      withoutAny: z.number().nullable(),
      redundant: z.boolean(),
    }),
  ),
  origin: z.enum(["news", "heard", "card", "speech", "unrepeatable", "limit"]).nullable(),
};

const inquiry = { ...standing, run: z.string(), summary: texts };

const interview = {
  actor: z.string(),
  turn: z.string().nullable(),
  exchanges: z.array(z.object({ question: z.string(), answer: z.string(), leftOut: z.int() })),
};

const course = z.object({
  words: z.string(),
  severity: z.number(),
  objectives: z.array(z.object({ text: z.string(), points: z.number() })),
  points: z.object({ quiet: z.number(), worst: z.number(), best: z.number() }),
});

export const inquiryRoutes = [
  route.get("/runs/{id}/turns", {
    name: "listTurns",
    summary: "Every turn of a run",
    query: viewQuery,
    result: z.array(
      z.object({ ...turn, shifts: z.boolean().describe("Its actor backs another option than it last did.") }),
    ),
    handle: ({ service, id, query }) => listTurns(service, id, query.actor),
  }),
  route.get("/runs/{id}/turns/{turn}", {
    name: "getTurn",
    summary: "What an actor knew and weighed in one turn, and any causes that have been tested; calls no model",
    query: viewQuery,
    result: z.object({
      ...turn,
      text: z.string().nullable(),
      decision: z.union([decision, z.null()]),
      papers: z.array(
        z.object({
          heading: z.string(),
          lines: z.array(z.object({ text: z.string(), figure: z.string().optional() })),
        }),
      ),
      causes: z.object(chain).nullable(),
      testing: z.boolean().describe("A test of its causes is under way."),
      playedIn: z.string().nullable().describe("The run that played it, which in a fork may be an earlier one."),
    }),
    handle: ({ service, id, context, query }) => getTurn(service, id, context.req.param("turn") ?? "", query.actor),
  }),
  route.get("/runs/{id}/calls", {
    name: "listCalls",
    summary: "The calls to models, with their requests and replies",
    query: z.object({
      step: z.string().optional().describe("Only those of this step, even one that a fork inherited."),
    }),
    result: z.array(
      z.object({
        kind: z.string().describe("say, weigh or command."),
        step: z.string(),
        actor: z.string(),
        purpose: z.string(),
        model: z.string(),
        request: z.unknown(),
        reply: z.unknown(),
        usage,
        milliseconds: z.number(),
      }),
    ),
    handle: ({ service, id, query }) => listCalls(service, id, query.step),
  }),
  route.post("/runs/{id}/explanations", {
    name: "explainTurn",
    summary: "Test the causes of a move by removing them, and wait. Asking again goes on, or gives the stored result",
    work: "asks",
    body: explanationRequest,
    result: z.object({ ...inquiry, decision, ...chain }),
    handle: ({ service, id, body, closing }) => explainTurn(service, id, body, closing),
  }),
  route.post("/runs/{id}/interviews", {
    name: "interviewActor",
    summary: "Question an actor, and wait. Asking again goes on, or gives the stored result",
    work: "asks",
    body: interviewRequest,
    query: viewQuery,
    result: z.object({
      ...inquiry,
      ...interview,
      positions: z.array(z.object({ question: z.string(), said: z.string() })),
    }),
    handle: ({ service, id, body, query, closing }) => interviewActor(service, id, body, query.actor, closing),
  }),
  route.get("/runs/{id}/interviews", {
    name: "listInterviews",
    summary: "The finished interviews of a run, oldest first",
    query: viewQuery.extend({
      unfinished: z.enum(["true", "false"]).optional().describe("Also those that have no answer yet."),
    }),
    result: z.array(z.object({ id: z.string(), ...interview, questions: texts, status })),
    handle: ({ service, id, query }) =>
      listInterviews(service, id, { ...query, unfinished: query.unfinished === "true" }),
  }),
  route.get("/runs/{id}/reviews", {
    name: "listHeld",
    summary: "The orders that wait for review, each beside a milder one",
    result: z.array(
      z.object({
        number: z.int().describe("Its id in the run, which no other order ever has."),
        team: z.string(),
        round: z.int(),
        held: course,
        milder: course,
        basis: z.string(),
        ballots: z.array(
          z.object({
            actor: z.string(),
            backed: z.boolean().describe("It voted for the held order."),
            reason: z.string(),
            moves,
            recalled: texts,
          }),
        ),
      }),
    ),
    handle: ({ service, id }) => listWaitingOrders(service, id),
  }),
  route.post("/runs/{id}/reviews", {
    name: "reviewHeld",
    summary: "Give a verdict on held orders, and play on",
    work: "submits",
    body: z.strictObject({
      verdict: z.enum(["approve", "replace", "again"]),
      order: z.int().optional().describe("The `number` of one order; by default, all that wait."),
      note: z.string().optional().describe("Why. A team that is asked again hears it."),
    }),
    status: 202,
    result: run,
    async handle({ service, id, body, once }) {
      await once(() => giveVerdict(service, id, body).then(() => id));
      return readShownRun(service.store, id);
    },
  }),
];
