import type { Document } from "../../../../core/document.js";
import { DissensusError } from "../../../../core/errors.js";
import { getModel, NO_MODEL, type Settings } from "../../../../core/settings.js";
import type { Sharing } from "../../../../core/sharing.js";
import { knownToAll } from "../../../../core/view.js";
import { withholding } from "../../../../core/withhold.js";
import { type Capitulation, findCapitulations } from "../../lens/capitulation.js";
import type { Move } from "../../moves/index.js";
import type { Package } from "../../moves/move.js";
import type { Setting } from "../../rules/events.js";
import type { Minutes } from "../../rules/minutes.js";
import { listVoters } from "../../rules/ratification.js";
import { publicScenario } from "../../scenario/public-scenario.js";
import type { ConferenceScenario } from "../../schema.js";
import {
  type ConferenceEventByType,
  type ConferenceLog,
  type ConferenceLogEvent,
  cachePerLog,
  listEvents,
} from "./log.js";
import { type Positions, tracePositions } from "./positions.js";
import { type ReportedRider, traceRiders } from "./riders.js";
import { removeSecrets } from "./secrets.js";
import { listSpeeches, type ReportedSpeech, splitByMove } from "./speeches.js";

/** A conference's log, read once into the shapes that its deliverables need. No free text in it holds a secret. */
export interface Proceedings {
  /** Shareable proceedings are read from the public view of the log, so nothing made from them can leak what is private. */
  readonly sharing: Sharing;
  readonly log: ConferenceLog;
  readonly scenario: ConferenceScenario;
  /** With the options that actors added. */
  readonly setting: Setting;
  /** The first settings, then each change. */
  readonly settings: readonly Settings[];
  readonly actors: readonly string[];
  /** All but those who are only consulted. */
  readonly voters: readonly string[];
  /** The actors that people played. */
  readonly people: readonly string[];
  /** No actor ever had a model. */
  readonly baseline: boolean;
  readonly speeches: readonly ReportedSpeech[];
  /** Each speech once for every move in it. */
  readonly moves: readonly ReportedSpeech[];
  readonly riders: readonly ReportedRider[];
  /** Who walked out. */
  readonly departed: readonly string[];
  readonly positions: Positions;
  /** The last package that the chair drafted, that a party offered in direct talks, or that was put to the vote. */
  readonly tabled: Package | undefined;
  readonly count: ConferenceEventByType<"counted"> | undefined;
  readonly deal: Package | undefined;
  /** The vote has been counted, or the meeting has closed without one. */
  readonly isOver: boolean;
  /** Missing unless a free model wrote the meeting up. */
  readonly minutes: Minutes | undefined;
  readonly capitulations: readonly Capitulation[];
  /** Blanks out secrets in text from outside the log. */
  readonly withhold: (text: string) => string;
}

/** For a run that stopped before its `opened` event, which normally holds the setting. */
function buildSetting(scenario: ConferenceScenario): Setting {
  return {
    ...scenario,
    seats: scenario.actors.map(({ name, stance, veto = false, votes }) => ({ name, stance, veto, votes })),
  };
}

function addInventedOptions(setting: Setting, speeches: readonly ReportedSpeech[]): Setting {
  const topics = setting.topics.map((topic) => {
    const added = speeches.flatMap(({ move }) =>
      move.kind === "argue" && move.adds && move.topic === topic.id ? [[move.option, move.adds] as const] : [],
    );
    return { ...topic, options: { ...topic.options, ...Object.fromEntries(added) } };
  });
  return { ...setting, topics };
}

/** Reads a log that may end anywhere after its first event. */
export const readProceedings: (log: ConferenceLog) => Proceedings = cachePerLog(readLog);

function readLog(whole: ConferenceLog): Proceedings {
  const [started] = listEvents(whole, "started");
  if (!started) {
    throw new DissensusError("log.headless", "The log has no first event.", "Pass the run's whole log, from event 0.");
  }
  const scenario = listEvents(whole, "completed").at(-1)?.scenario ?? started.scenario;
  const withhold = withholding(scenario.actors.flatMap((actor) => actor.secrets ?? []));
  const log = removeSecrets(whole, withhold);
  const speeches = listSpeeches(log);
  const moves = speeches.flatMap(splitByMove);
  const setting = addInventedOptions(listEvents(log, "opened")[0]?.setting ?? buildSetting(scenario), moves);
  const settings = [started, ...listEvents(log, "reconfigured")].map((event) => event.settings);
  const actors = setting.seats.map((seat) => seat.name);
  const count = listEvents(log, "counted").at(-1);
  const voters = listVoters(setting.seats).map((seat) => seat.name);
  const tablers = setting.chair.absent ? voters : [];
  const chaired = listEvents(log, "chaired");
  const drafts = [...chaired, ...moves.filter(({ actor }) => tablers.includes(actor))]
    .sort((a, b) => a.seq - b.seq)
    .flatMap(({ move }) => ("package" in move ? [move.package] : []));
  return {
    sharing: "private",
    log,
    scenario,
    setting,
    settings,
    actors,
    voters,
    people: actors.filter((actor) => settings.some(({ people }) => people?.includes(actor))),
    baseline: settings.every((each) => actors.every((actor) => getModel(each, actor) === NO_MODEL)),
    speeches,
    moves,
    riders: traceRiders(log, tablers),
    departed: moves.flatMap(({ actor, move }) => (move.kind === "leave" ? [actor] : [])),
    positions: tracePositions(log, speeches),
    tabled: count?.package ?? drafts.at(-1) ?? setting.proposal,
    count,
    deal: count?.passed ? count.package : undefined,
    isOver: count !== undefined || chaired.some(({ move }) => move.kind === "close"),
    minutes: listEvents(log, "minuted").at(-1)?.minutes,
    capitulations: findCapitulations(log),
    withhold,
  };
}

/** What the room saw and heard. From the private record it keeps only the run's settings, and who capitulated. */
export const readPublicProceedings: (log: ConferenceLog) => Proceedings = cachePerLog((whole) => {
  const { log, scenario, setting, actors, capitulations } = readProceedings(whole);
  const citable = listSharedDocuments(listEvents(whole, "started")[0]?.scenario);
  const heard = knownToAll([...actors, setting.chair.name], log).map((event) => dropPrivateCitation(citable, event));
  const started = listEvents(log, "started").map(({ type, format, protocol, settings, seq, step }) => ({
    ...{ type, format, protocol, settings, seq, step },
    scenario: publicScenario(scenario),
  }));
  const view = [...started, ...listEvents(log, "reconfigured"), ...heard];
  return { ...readLog(view), sharing: "shareable", capitulations };
});

type WithDocuments = ConferenceScenario & { readonly attached?: readonly { path: string; document: Document }[] };

/** Leaves out a name that a private document also has, because a citation could then mean either. */
function listSharedDocuments(scenario: WithDocuments | undefined): string[] {
  const { attached = [], documents = [] } = scenario ?? {};
  const names = (shared: boolean): string[] =>
    attached.flatMap(({ path, document }) => (documents.includes(path) === shared ? document.name : []));
  return names(true).filter((name) => !names(false).includes(name));
}

/** A move's citation is never spoken and may name a private document, so only citations of shared ones are kept. */
function dropPrivateCitation(documents: readonly string[], event: ConferenceLogEvent): ConferenceLogEvent {
  function drop(move: Move): Move {
    if (!("point" in move) || move.point?.cites === undefined) return move;
    const { cites, ...point } = move.point;
    return documents.some((name) => cites === name || cites.startsWith(`${name}, `)) ? move : { ...move, point };
  }
  return event.type === "spoke" ? { ...event, move: drop(event.move), also: event.also?.map(drop) } : event;
}
