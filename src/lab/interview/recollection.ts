import type { Logged } from "../../core/event.js";
import type { Lens, Role } from "../../core/lens.js";
import { splitIntoTurns, toWords } from "../../core/turns.js";
import { mayKnow } from "../../core/view.js";

/** Something that an actor witnessed or did. */
export interface Recalled {
  readonly kind: "news" | "heard" | "own";
  readonly text: string;
}

/** All that one actor could draw on at one moment. */
export interface Recollection extends Pick<Role, "name" | "stance" | "style" | "brief"> {
  readonly title: string;
  readonly situation: string;
  readonly language: string;
  readonly others: readonly string[];
  /** Oldest first. */
  readonly events: readonly Recalled[];
  /** The option that it last backed aloud on each topic, in words. */
  readonly positions: readonly { readonly question: string; readonly said: string }[];
  readonly ending: string | null;
}

/** `log` ends at the moment in question, so nothing later can enter. */
export function buildRecollection(lens: Lens, log: readonly Logged[], name: string): Recollection {
  const seen = lens.observe(log);
  const { title, situation, language, actors, topics } = seen.cast;
  const { stance = "", style, brief = [] } = actors.find((role) => role.name === name) ?? {};
  const knows = ({ seq }: { readonly seq: number }): boolean => mayKnow(name, log[seq] ?? { type: "" });
  const speeches = seen.speeches.filter(knows);
  const own = splitIntoTurns(log, seen).filter(({ actor }) => actor === name);

  const where = (seq: number): string => (log[seq]?.audience === "all" ? "" : " in private");
  const onTheSide = (seen.sideTalk ?? [])
    .filter(knows)
    .map(({ seq, actor, text }) =>
      actor === name
        ? ({ seq, kind: "own", text: `You said${where(seq)}: ${text}` } as const)
        : ({ seq, kind: "heard", text: `${actor} said${where(seq)}: ${text}` } as const),
    );
  const witnessed = speeches
    .filter(({ actor }) => actor !== name)
    .map(({ seq, actor, text }) =>
      actor === null
        ? ({ seq, kind: "news", text: `News: ${text}` } as const)
        : ({ seq, kind: "heard", text: `${actor} said: ${text}` } as const),
    );
  const done = own.map((turn) => {
    const { seq, speech, decision } = turn;
    const act = speech ? `You said: ${speech.text}` : toWords(turn);
    return { seq, kind: "own", text: decision ? `${act} (The private reason: ${decision.reason})` : act } as const;
  });

  const positions = topics.flatMap(({ id, question, options }) => {
    const last = speeches.findLast((speech) => speech.actor === name && speech.topic === id);
    const atRoundEnd = seen.positions.findLast((position) => position.actor === name && position.topic === id);
    // A round's end also shows what an accepted trade did, and is the later of the two unless the round is under way.
    const underWay = last !== undefined && !hasRoundEnded(lens, log, last.seq, seen.positions.length);
    const said = (underWay ? last.option : null) ?? atRoundEnd?.said ?? null;
    return said === null ? [] : [{ question, said: options[said] ?? said }];
  });
  // What others settled among themselves, such as a rival team's secret orders, is not this actor's to recall.
  const isParty = (id: string): boolean => seen.positions.some((each) => each.actor === name && each.topic === id);
  const agreed = topics
    .filter(({ id }) => isParty(id))
    .flatMap(({ id, options }) => options[seen.result?.choices[id] ?? ""] ?? []);
  const ended = seen.result && knows({ seq: log.length - 1 }) ? seen.result.label : null;
  return {
    ...{ name, stance, ...(style ? { style } : {}), brief, title, situation, language },
    others: actors.flatMap((role) => (role.name === name ? [] : role.name)),
    events: [...witnessed, ...onTheSide, ...done]
      .sort((a, b) => a.seq - b.seq)
      .map(({ kind, text }) => ({ kind, text })),
    positions,
    ending: ended && `${ended}${agreed.length > 0 ? `: ${agreed.join("; ")}` : ""}`,
  };
}

function hasRoundEnded(lens: Lens, log: readonly Logged[], seq: number, positions: number): boolean {
  return lens.observe(log.slice(0, seq + 1)).positions.length < positions;
}
