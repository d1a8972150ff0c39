import { type CallToolResult, McpServer, type ServerContext } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { z } from "zod";
import { type Changes, readShownRun } from "../app/background/pending.js";
import { resumeJob } from "../app/jobs.js";
import type { RunResult } from "../app/result.js";
import { coachRun, submitRetry } from "../app/service/coaching.js";
import { submitDeliberation } from "../app/service/deliberate.js";
import { requirePlayable } from "../app/service/permit.js";
import { submitFollowUp, submitPreparation } from "../app/service/preparations.js";
import {
  coachRequest,
  deliberationRequest,
  draftRequest,
  followUpRequest,
  preparationRequest,
  resumeRequest,
  runRequest,
  studyRequest,
} from "../app/service/requests.js";
import { buildRunReport, findArtifact } from "../app/service/runs.js";
import { openService, type Service, type ServiceOptions } from "../app/service/service.js";
import { readResumeChanges } from "../app/service/steer.js";
import { submitDraft, submitRun, submitStudy } from "../app/service/submit.js";
import { WAITING } from "../core/person.js";
import type { Watcher } from "../core/watcher.js";
import { explainError } from "./errors.js";
import { answerSeat, describeWaitingTurn, seatRequest } from "./mcp-seat.js";
import { run, texts } from "./results.js";
import { ABOUT } from "./version.js";

/** Clients give up on a call that has been silent for a minute, and one reply from a small model can take that long. */
const HEARTBEAT_MILLISECONDS = 10_000;

const INSTRUCTIONS =
  "Dissensus rehearses a decision with AI stakeholders. Its results are simulated: report them as rehearsal, never " +
  "as prediction. One run is an anecdote; a study says whether the disagreement can be trusted. Calls can take minutes.";

/** The file that is the whole point of a job, and so comes with its result. */
const SHOWN_ARTIFACTS: Readonly<Record<string, string>> = { draft: "scenario.yaml", preparation: "brief.md" };

const id = z.string().describe("The id of a run or a study.");

/** A client may show its model only the structured result, so that holds all that the text says. */
const told = run.extend({
  summary: texts.describe("The outcome in words, with how far to trust it. Read this first."),
  warnings: texts.describe(
    "What the user should know of the models that played, and what in the documents was not read.",
  ),
});

/** Tells the client of each new stage, and repeats the last while nothing changes. */
function createProgressWatcher({ mcpReq: { _meta, notify } }: ServerContext): Watcher & { close(): void } {
  const progressToken = _meta?.progressToken;
  let [progress, message] = [0, ""];
  function send(): void {
    if (progressToken === undefined) return;
    progress += 1;
    // A client that has gone cancels the call, which is where that is handled.
    notify({ method: "notifications/progress", params: { progressToken, progress, message } }).catch(() => undefined);
  }
  function tell(stage: string): void {
    if (stage === message) return;
    message = stage;
    send();
  }
  const heartbeat = setInterval(send, HEARTBEAT_MILLISECONDS);
  return {
    begin: (begun) => tell(`Run ${begun.id} has begun`),
    event: (_lines, stage) => tell(stage),
    progress: ({ task }) => tell(task),
    text() {},
    usage() {},
    close: () => clearInterval(heartbeat),
  };
}

function createMcpServer(service: Service, calls: Set<Promise<unknown>>): McpServer {
  const server = new McpServer({ name: "dissensus", version: ABOUT.version }, { instructions: INSTRUCTIONS });
  const models = `Models on offer: ${service.offer.models.join(", ")}.`;

  /** An error is the tool's result, so that the calling model can read the remedy. */
  function answerCall(work: Promise<CallToolResult>): Promise<CallToolResult> {
    const call = work.catch((thrown: unknown): CallToolResult => {
      const { code, message, remedy } = explainError(thrown, service.onFault);
      return { isError: true, content: [{ type: "text", text: `${message}\n${remedy} (${code})` }] };
    });
    calls.add(call);
    return call.finally(() => calls.delete(call));
  }

  /** Plays to the next stop. Cancelling the call pauses the run. */
  async function playToStop(stored: string, context: ServerContext, changes?: Changes): Promise<CallToolResult> {
    const watcher = createProgressWatcher(context);
    const result = await resumeJob(stored, { ...changes, signal: context.mcpReq.signal }, watcher).finally(
      watcher.close,
    );
    const { summary, warnings = [] }: Pick<RunResult, "summary" | "warnings"> = result;
    const standing = await readShownRun(service.store, stored);
    const stop = standing.pause ?? standing.failure;
    const turn = stop?.code === WAITING ? await describeWaitingTurn(service.store, stored, changes === undefined) : [];
    const onward = stop && turn.length === 0 ? [stop.reason, stop.remedy, "The resume tool goes on with it."] : [];
    const shown = SHOWN_ARTIFACTS[standing.protocol];
    const artifacts = shown ? (await buildRunReport(service, stored)).artifacts : [];
    const text = [
      ...warnings.filter((warning) => !summary.includes(warning)),
      ...summary,
      ...turn,
      ...artifacts.filter(({ name }) => name === shown).map(({ content }) => `\n${content}`),
      "",
      `Its id is ${stored}, and its status: ${standing.status}.`,
      ...onward,
    ].join("\n");
    return {
      content: [{ type: "text", text }],
      structuredContent: { summary: [...summary, ...turn], warnings, ...standing },
      isError: standing.status === "failed",
    };
  }

  function addPlayingTool<Schema extends z.ZodObject>(
    name: string,
    description: string,
    schema: Schema,
    submit: (service: Service, request: z.output<Schema>) => Promise<string>,
  ): void {
    const config = { description: `${description} ${models}`, inputSchema: schema as z.ZodObject, outputSchema: told };
    server.registerTool(name, { ...config, annotations: { destructiveHint: false } }, (request, context) =>
      answerCall(submit(service, request as z.output<Schema>).then((stored) => playToStop(stored, context))),
    );
  }

  addPlayingTool(
    "prepare",
    "Rehearse the user's own meeting, and write a two-page brief: what to propose, what to settle for, the objections, and who can block. It asks no questions, so first ask the user for their limit and their fallback.",
    preparationRequest.omit({ yes: true, confirm: true }),
    (served, request) => submitPreparation(served, { ...request, yes: true }),
  );
  addPlayingTool(
    "follow_up",
    "Take one step from a brief that the prepare tool wrote: ask a question, test the user's proposal, or correct a guess.",
    followUpRequest.omit({ confirm: true }).extend({ id: z.string().describe("The id of the preparation.") }),
    (served, { id: from, ...request }) => submitFollowUp(served, from, request),
  );
  addPlayingTool(
    "deliberate",
    "Have a question or a document challenged: isolated perspectives, two challenges, and a memo that answers each objection.",
    deliberationRequest,
    submitDeliberation,
  );
  addPlayingTool(
    "draft",
    "Turn prose into a scenario to check, edit and run. Each part is marked as taken from the text or as inferred.",
    draftRequest,
    submitDraft,
  );
  // Nobody is there to review an order.
  addPlayingTool(
    "run",
    `Play a scenario once: a conference or a wargame${service.offer.solve ? ", or a task that holds its own files" : ""}. The draft tool writes one from prose.`,
    runRequest.extend({ escalation: z.enum(["flag", "replace"]).default("flag") }),
    submitRun,
  );
  addPlayingTool(
    "retry",
    "Let a person play again from one of their turns in a finished run. The new debrief sets both outcomes side by side.",
    z.strictObject({
      id,
      turn: z.string().optional().describe("From the debrief. By default, the costliest."),
      actor: z.string().optional().describe("Who tries again, where several people played."),
    }),
    (served, { id: from, ...request }) => submitRetry(served, from, request),
  );
  addPlayingTool(
    "study",
    "Play a scenario over many seeds, count its outcomes, and give a verdict on whether its disagreement was real.",
    studyRequest,
    submitStudy,
  );

  server.registerTool(
    "resume",
    {
      description:
        "Go on with a run or a study that has paused or failed, as after a spent budget or a cancelled call.",
      inputSchema: resumeRequest.extend({ id }),
      outputSchema: told,
      annotations: { destructiveHint: false },
    },
    ({ id: typed, ...request }, context) =>
      answerCall(
        requirePlayable(service, typed).then(async (permitted) =>
          playToStop(permitted.run.id, context, await readResumeChanges(service, permitted, request)),
        ),
      ),
  );

  server.registerTool(
    "coach",
    {
      description:
        "Have the coach go through a finished run in which a person held a seat: their costliest turns, what the others privately noted, and better words.",
      inputSchema: coachRequest.extend({ id }),
      annotations: { destructiveHint: false },
    },
    ({ id: typed, ...request }, context) => {
      const watcher = createProgressWatcher(context);
      const coached = coachRun(service, typed, request, context.mcpReq.signal, watcher).finally(watcher.close);
      return answerCall(coached.then(({ summary }) => ({ content: [{ type: "text", text: summary.join("\n") }] })));
    },
  );

  server.registerTool(
    "seat",
    {
      description:
        "Act for the person whom a run waits for. With only the id, it shows their card and their turn. Pass on their own words, and never confirm a reading for them.",
      inputSchema: seatRequest,
      annotations: { destructiveHint: false },
    },
    (request, context) =>
      answerCall(
        requirePlayable(service, request.id).then(async (permitted) => {
          const changes = await readResumeChanges(service, permitted);
          const lines = await answerSeat(service.store, permitted.run.id, request);
          return lines
            ? { content: [{ type: "text", text: lines.join("\n") }] }
            : playToStop(permitted.run.id, context, changes);
        }),
      ),
  );

  server.registerTool(
    "report",
    {
      description:
        "Fetch the outcome of a run or a study with the names of its files, or one of those files. Calls no model.",
      inputSchema: z.strictObject({
        id,
        artifact: z.string().optional().describe("Such as resolution.md or study.md."),
      }),
      annotations: { readOnlyHint: true },
    },
    ({ id: typed, artifact }) =>
      answerCall(
        buildRunReport(service, typed).then((report) => {
          const listed = [...report.summary, "", `Artifacts: ${report.artifacts.map(({ name }) => name).join(", ")}`];
          if (artifact === undefined) return { content: [{ type: "text", text: listed.join("\n") }] };
          const { name, content: text, encoding } = findArtifact(report, artifact);
          if (encoding)
            return { content: [{ type: "resource", resource: { uri: `dissensus:${typed}/${name}`, blob: text } }] };
          return { content: [{ type: "text", text }] };
        }),
      ),
  );
  return server;
}

/** Serves on standard input and output, and gives the function that stops it. */
export async function serveMcp(options: ServiceOptions): Promise<() => Promise<void>> {
  const service = await openService(options);
  const calls = new Set<Promise<unknown>>();
  const connection = serveStdio(() => createMcpServer(service, calls), { onerror: service.onFault });
  return async () => {
    await connection.close();
    await Promise.all(calls);
    await service.close();
  };
}
