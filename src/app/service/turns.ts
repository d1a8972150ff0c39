import type { Papers } from "../../core/board.js";
import { DissensusError } from "../../core/errors.js";
import type { Logged } from "../../core/event.js";
import { groupBy } from "../../core/groups.js";
import type { Lens, Observation } from "../../core/lens.js";
import { type Call, type Store, unlessDeleted } from "../../core/store.js";
import { splitIntoTurns, type Turn, turnNumbered } from "../../core/turns.js";
import { computeState, mayKnow } from "../../core/view.js";
import { getStarted } from "../../engine/fork.js";
import { buildAccount, type DecisionAccount } from "../../lab/explain/account.js";
import type { Chain } from "../../lab/explain/causes.js";
import { isDecided } from "../../lab/explain/trial.js";
import { type ListedTurn, toListedTurn } from "../inquiries/explain.js";
import { getSubject } from "../inquiries/inquiry.js";
import { getRunDescriptor } from "../jobs.js";
import { openScenes } from "./scene.js";
import type { Service } from "./service.js";
import { filterKnown } from "./view.js";

export interface TurnEntry extends ListedTurn {
  readonly seq: number;
  /** The id under which its calls are recorded. */
  readonly step: string;
  readonly spoken: boolean;
  /** The ids of the topic of its speech, and of the option that it backs. */
  readonly topic: string | null;
  readonly option: string | null;
  /** Its actor backs another option than it last did. */
  readonly shifts: boolean;
}

export interface TurnDetail extends Omit<TurnEntry, "shifts"> {
  readonly text: string | null;
  /** Null where the turn holds no choice among moves, or is another actor's than the one whose view this is. */
  readonly decision: DecisionAccount | null;
  /** Its actor's card as it then stood, wherever there is a `decision`. */
  readonly papers: Papers;
  /** The latest test of its causes, if one has been made. */
  readonly causes: Chain | null;
  /** A test of its causes is under way. */
  readonly testing: boolean;
  /** The run that played it: an earlier one, if a fork inherited it. Null once that has been deleted. */
  readonly playedIn: string | null;
}

type KnownTurn = Omit<TurnEntry, "shifts">;

/**
 * The turns as one actor knows them, or as they were. Of another's turn it has only the words that reached it: the
 * recorded choice is private, and may be for a move that was never made.
 */
async function listKnownTurns(
  protocol: string,
  log: readonly Logged[],
  turns: readonly Turn[],
  actor: string | undefined,
): Promise<KnownTurn[]> {
  const lines = actor === undefined ? [] : (await openScenes(protocol, actor))(filterKnown(actor, log), 0).lines;
  const told = groupBy(lines, ({ seq }) => log[seq]?.step);
  return turns.flatMap((turn) => {
    const { seq, speech } = turn;
    const event = log[seq] as Logged;
    const { topic = null, option = null } = speech ?? {};
    const entry = { ...toListedTurn(turn), seq, step: event.step, spoken: !!speech, topic, option };
    if (actor === undefined || actor === turn.actor) return entry;
    const words = speech ? mayKnow(actor, event) && speech.text : told.get(event.step)?.[0]?.text;
    return words ? { ...entry, move: words, probability: null, step: "" } : [];
  });
}

/** Outside an open room, an actor knows no first position but its own. */
function markShifts(turns: readonly KnownTurn[], seen: Observation, lens: Lens, viewer?: string): TurnEntry[] {
  const stood = new Map<string, string | null>();
  for (const { actor, topic, round, said } of seen.positions) {
    if (round === 0 && (lens.isOpenRoom || actor === (viewer ?? actor))) stood.set(`${actor}/${topic}`, said);
  }
  return turns.map((turn) => {
    const { actor, topic, option } = turn;
    const shifts = !!option && (stood.get(`${actor}/${topic}`) ?? option) !== option;
    if (option) stood.set(`${actor}/${topic}`, option);
    return { ...turn, shifts };
  });
}

export async function listTurns({ store }: Service, id: string, actor?: string): Promise<TurnEntry[]> {
  const { protocol } = await store.run(id);
  const { lens } = await getRunDescriptor(protocol);
  if (!lens) return [];
  const log = await store.log(id);
  const seen = lens.observe(log);
  return markShifts(await listKnownTurns(protocol, log, splitIntoTurns(log, seen), actor), seen, lens, actor);
}

/** A fork holds its parent's events, and none of the calls behind them. */
async function findPlayer(store: Store, id: string, step: string): Promise<string | null> {
  const log = await store.log(id).catch(unlessDeleted);
  if (!log) return null;
  const { parent } = getStarted(log);
  const isInherited = parent && log.slice(0, parent.seq).some((event) => event.step === step);
  return isInherited ? findPlayer(store, parent.id, step) : id;
}

/** The run's own calls, or those of one step, wherever it was played. */
export async function listCalls({ store }: Service, id: string, step: string | undefined): Promise<Call[]> {
  const player = step === undefined ? id : await findPlayer(store, id, step);
  return player === null ? [] : store.calls(player, step);
}

/** A chain of causes runs through other actors' minds, so it is in no actor's view. */
async function findCauses(store: Store, id: string, number: string): Promise<Pick<TurnDetail, "causes" | "testing">> {
  const tests = (await store.parts(id)).filter(({ protocol }) => protocol === "explanation");
  const chains = tests.flatMap(({ outcome }) => (outcome as Chain | null) ?? []);
  const running = await Promise.all(tests.flatMap((test) => (test.status === "running" ? store.log(test.id) : [])));
  return {
    causes: chains.findLast(({ links }) => links[0]?.turn === number) ?? null,
    testing: running.some((log) => (getStarted(log).scenario as { turn: string }).turn === number),
  };
}

export async function getTurn({ store }: Service, id: string, number: string, actor?: string): Promise<TurnDetail> {
  const { run, entry, history } = await getSubject(store, id);
  const turn = turnNumbered(history.turns, number);
  if (!turn) throw new DissensusError("input.turn", "Turn 0 is the start, when nobody has acted.", "Count from 1.");
  const [known] = await listKnownTurns(run.protocol, history.log, [turn], actor);
  if (!known) {
    const remedy = "Choose another turn, or see the run as everyone.";
    throw new DissensusError("input.turn", `${actor} knew nothing of turn ${turn.number}.`, remedy);
  }
  const decision = isDecided(turn) && turn.actor === (actor ?? turn.actor) ? buildAccount(history, turn) : null;
  const view = computeState(entry.protocol, filterKnown(turn.actor, history.before(turn)));
  return {
    ...known,
    text: turn.speech?.text ?? null,
    decision,
    papers: (decision && entry.view?.papers?.(view, turn.actor)) ?? [],
    ...(actor === undefined ? await findCauses(store, id, turn.number) : { causes: null, testing: false }),
    playedIn: await findPlayer(store, id, history.log[turn.seq]?.step ?? ""),
  };
}
