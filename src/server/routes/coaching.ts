import { z } from "@hono/zod-openapi";
import { retryAttempt } from "../../app/classes/student.js";
import { coachRun } from "../../app/service/coaching.js";
import { coachRequest } from "../../app/service/requests.js";
import { debrief } from "../debrief.js";
import { texts } from "../results.js";
import { route } from "../route.js";
import { UI } from "../ui.js";

export const coachingRoutes = [
  route.post("/runs/{id}/coach", {
    name: "coachRun",
    summary: "Have the coach read the people's words and test its own, where it has not yet. Waits for the debriefs",
    work: "asks",
    body: coachRequest,
    result: z.object({ summary: texts, debriefs: z.array(debrief).readonly() }),
    async handle({ service, id, body, signal }) {
      const { summary, debriefs = [] } = await coachRun(service, id, body, signal);
      return { summary, debriefs };
    },
  }),
  route.post("/seat/retries", {
    name: "retrySeat",
    summary: "Play this seat again from one of its turns, as a new run whose debrief sets both outcomes side by side",
    access: "seat",
    work: "asks",
    body: z.strictObject({ turn: z.string().optional().describe("From the debrief. By default, the costliest.") }),
    status: 202,
    result: z.object({ run: z.string(), token: z.string(), link: z.string().describe("A path on this server.") }),
    async handle({ service, seat, body }) {
      const { run, token } = await retryAttempt(service, seat, body.turn);
      return { run, token, link: `${UI}/seat#${token}` };
    },
  }),
];
