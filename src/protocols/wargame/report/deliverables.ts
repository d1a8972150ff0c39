import { capitalised } from "../../../core/language.js";
import { getModel, NO_MODEL } from "../../../core/settings.js";
import { privateName } from "../../../core/sharing.js";
import type { RunRecord } from "../../../core/store.js";
import { getSource } from "../../../drawings/markup.js";
import { dropFullStop } from "../../../mind/text.js";
import {
  aside,
  forTerminal,
  type Marked,
  type Opening,
  present,
  type Report,
  type Section,
  text,
} from "../../../report/blocks.js";
import { renderMarkdown } from "../../../report/markdown.js";
import { renderPage } from "../../../report/page.js";
import { count, figure, formatCost, list } from "../../../report/prose.js";
import { describeTrackRecord, listPlayers } from "../../../report/track-record.js";
import { buildEscalation, buildHistory, listEvents, type WargameHistory } from "../lens/history.js";
import type { WargameLog } from "../rules/events.js";
import { updateWorld, type World } from "../rules/world.js";
import { buildEscalationSection, describeEscalation } from "./escalation.js";
import { buildIntentionsSection } from "./intentions.js";
import { buildOverridesSection } from "./overrides.js";
import { buildPublicTimeline, buildPublicTranscript, listPublicPassages, listPublicVariables } from "./public.js";
import { buildKnowledgeSection, buildTimelineSection } from "./timeline.js";
import { buildTranscript } from "./transcript.js";
import { findTurningPoints } from "./turning.js";

export const WARGAME_FILES = [
  "transcript.md",
  "report.html",
  privateName("transcript.md"),
  privateName("report.html"),
] as const;

interface Recorded {
  readonly run: RunRecord;
  readonly log: WargameLog;
}

const LINES_A_PLOT = 6;

function listModels(log: WargameLog, { scenario }: WargameHistory): string[] {
  const settings = log.flatMap((event) => ("settings" in event ? event.settings : []));
  const names = settings.flatMap((each) => scenario.actors.map(({ name }) => getModel(each, name)));
  return [...new Set(names)].filter((name) => name !== NO_MODEL);
}

function buildTrust(history: WargameHistory, log: WargameLog): Marked {
  const refusals = listEvents(log, "refused").length;
  if (refusals > 0) {
    return {
      tone: "failed",
      text: `Models would not give ${count(refusals, "ballot")}. Do not read that as restraint.`,
    };
  }
  const played = listModels(log, history).length === 0 ? "from the author's numbers alone" : "of a simulation";
  return { tone: "unknown", text: `One run ${played}, not validated against people. A study shows what repeats.` };
}

function buildOpening({ log }: Recorded, history: WargameHistory): Opening {
  const { scenario, chapters, ended } = history;
  const rounds = count(chapters.length, "round");
  const over = ended?.ending
    ? `${capitalised(dropFullStop(ended.ending))}, after ${rounds}`
    : `No decisive ending in ${rounds}`;
  const finished = scenario.endings.length > 0 ? over : `${capitalised(rounds)} played to the end`;
  return {
    kicker: `After-action report${listModels(log, history).length === 0 ? ": a baseline with no model" : ""}`,
    title: scenario.title,
    headline: ended ? finished : `Unfinished, in round ${Math.max(chapters.length, 1)} of ${scenario.rounds.length}`,
    detail: describeEscalation(buildEscalation(history)),
    trust: buildTrust(history, log),
    situation: scenario.situation,
  };
}

function buildWorlds({ scenario, chapters }: WargameHistory): [World, ...World[]] {
  return [updateWorld(scenario.variables, {}, {}), ...chapters.flatMap(({ world }) => (world ? [world] : []))];
}

function buildVariablesSection(history: WargameHistory, variables = history.scenario.variables): Section | null {
  const worlds = buildWorlds(history);
  if (variables.length === 0 || worlds.length < 2) return null;
  const steps = worlds.map((_, round) => (round === 0 ? "Start" : `Round ${round}`));
  const tracks = variables.map((variable) => {
    const values = worlds.map((world) => world[variable.key] ?? variable.start);
    const end = values.at(-1) ?? variable.start;
    return { ...variable, values, end, moved: Math.abs(end - variable.start) / (variable.max - variable.min) };
  });
  const plots = [...new Set(variables.map(({ id }) => id))].flatMap((id) => {
    const own = tracks.filter((track) => track.id === id);
    return own.flatMap(({ name, team, min, max }, at) => {
      if (at % LINES_A_PLOT !== 0) return [];
      const title = team === undefined ? name : name.slice(0, -` (${team})`.length);
      const series = own.slice(at, at + LINES_A_PLOT).map(({ team, start, end, values }) => ({
        label: `${team === undefined ? "From" : `${team}: from`} ${figure(start)} to ${figure(end)}`,
        values,
      }));
      return { title, description: `${title}, by round`, steps, least: Math.floor(min), most: Math.ceil(max), series };
    });
  });
  const [top] = tracks.toSorted((a, b) => b.moved - a.moved);
  return {
    id: "variables",
    kicker: "The world",
    heading: top?.moved
      ? `${top.name} moved most, from ${figure(top.start)} to ${figure(top.end)}`
      : "Each of these variables ended where it began",
    blocks: [
      { kind: "lines", plots },
      aside(
        variables === history.scenario.variables
          ? "True values at the end of each round, whether or not a team could see them."
          : "The variables that every team could see, at the end of each round.",
      ),
    ],
  };
}

function buildTurningSection(history: WargameHistory): Section | null {
  const points = findTurningPoints(history, buildWorlds(history)[0]);
  const swing = points.find(({ kind }) => kind === "The largest swing") ?? points[0];
  if (!swing) return null;
  const rows = points.map(({ round, kind, text }) => [`Round ${round}`, kind, text]);
  return {
    id: "moments",
    kicker: "Turning points",
    heading: `Round ${swing.round}: ${dropFullStop(swing.text)}`,
    blocks: [
      { kind: "table", columns: ["When", "Why it is listed", "What happened"], rows },
      aside("Rules pick these from the log. To learn whether one mattered, fork the run before it."),
    ],
  };
}

function buildMethodSection({ run: { id, createdAt, usage }, log }: Recorded, history: WargameHistory): Section {
  const models = listModels(log, history);
  const seed = log.find((event) => event.type === "started")?.settings.seed;
  const worded = listEvents(log, "spoke").filter(({ wording }) => wording !== "plain" && wording !== "person");
  const settings = log.flatMap((event) => ("settings" in event ? event.settings : []));
  const actors = history.scenario.actors.map(({ name }) => name);
  const tested = describeTrackRecord(listPlayers(settings, actors));
  const templates = worded.filter(({ wording }) => wording === "template").length;
  const tokens = `${usage.estimated ? "about " : ""}${count(usage.inputTokens + usage.outputTokens, "token")}`;
  return {
    id: "method",
    kicker: "Method and cost",
    heading: models.length === 0 ? "Played from the author's numbers, with no model" : `Played by ${list(models, 4)}`,
    blocks: present(
      text(
        "Teams conferred in private and gave sealed orders. Code applied the author's effects with seeded dice, so the variables follow from the scenario's numbers and are no forecast. The umpire's transcript has every speech and ballot.",
      ),
      tested !== "" && text(tested),
      templates > 0 &&
        text(
          `${templates} of ${count(worded.length, "speech", "speeches")} failed their checks, and stand in template words.`,
        ),
      aside(
        `The run started on ${createdAt.slice(0, 10)} with seed ${seed}. It used ${count(usage.requests, "request")} and ${tokens}; cost: ${formatCost(usage)}.`,
      ),
      forTerminal(aside(`This is run ${id}.`)),
    ),
  };
}

/** Works on an unfinished run too. */
export function writeDeliverables(recorded: Recorded): { readonly name: string; readonly content: string }[] {
  const history = buildHistory(recorded.log);
  const method = buildMethodSection(recorded, history);
  const played = [
    buildTurningSection,
    buildVariablesSection,
    buildEscalationSection,
    buildTimelineSection,
    buildIntentionsSection,
    buildKnowledgeSection,
    buildOverridesSection,
  ];
  const sections = [
    ...(history.chapters.length > 0 ? played : []).flatMap((section) => section(history) ?? []),
    method,
  ];
  const opening = buildOpening(recorded, history);
  const seen = listPublicPassages(recorded.log, history);
  const shared = [
    buildVariablesSection(history, listPublicVariables(history)) ?? [],
    buildPublicTimeline(seen, history),
    method,
  ].flat();
  const writePage = (report: Omit<Report, "brief">): string =>
    getSource(renderPage({ ...report, brief: [] }, "after-action report"));
  const [transcript, page, privateTranscript, privatePage] = WARGAME_FILES;
  return [
    { name: transcript, content: renderMarkdown(buildPublicTranscript(seen, history, method.heading)) },
    // The count of escalations is left out, since it reveals secret orders and objectives.
    { name: page, content: writePage({ sharing: "shareable", opening: { ...opening, detail: "" }, sections: shared }) },
    { name: privateTranscript, content: renderMarkdown(buildTranscript(recorded.log, history, method.heading)) },
    { name: privatePage, content: writePage({ sharing: "private", opening, sections }) },
  ];
}

/** The terminal's summary reuses the report's opening, so that the two never disagree. */
export function writeSummary(recorded: Recorded): string[] {
  const history = buildHistory(recorded.log);
  const { headline, detail, trust } = buildOpening(recorded, history);
  const world = buildWorlds(history).at(-1);
  const values = history.scenario.variables.map(
    ({ key, name, start }) => `  ${name}: from ${start} to ${world?.[key]}`,
  );
  return [`${headline}.`, ...values, "", detail, trust.text];
}
