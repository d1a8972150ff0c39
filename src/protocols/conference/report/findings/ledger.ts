import { own } from "../../../../core/groups.js";
import { judgeGround, termsWon } from "../../lens/capitulation.js";
import type { Package } from "../../moves/move.js";
import type { ReportedTerm } from "../record/log.js";
import { getSides } from "../record/positions.js";
import type { Proceedings } from "../record/proceedings.js";
import { hasTerm } from "./naming.js";

/** What a package means for one actor, by the public record alone. */
export interface TradeLedger {
  /** Its first positions that the package falls short of. */
  readonly left: readonly ReportedTerm[];
  /** The package's terms that meet a first position of its own, or that it invented or traded for. */
  readonly got: readonly ReportedTerm[];
  /** The package's other terms, where it and its rivals met in between. */
  readonly split: readonly ReportedTerm[];
}

export function buildLedger({ log, setting, positions }: Proceedings, actor: string, choice: Package): TradeLedger {
  const won = Object.fromEntries(termsWon(log, actor, choice).map(({ topic, option }) => [topic, option]));
  const ledger: Record<keyof TradeLedger, ReportedTerm[]> = { left: [], got: [], split: [] };
  for (const topic of setting.topics) {
    const sides = getSides(positions.first, topic.id);
    const [first, option] = [sides.get(actor), own(choice, topic.id)];
    if (option === undefined) continue;
    const term = { topic: topic.id, option };
    const ground = first === undefined ? undefined : judgeGround(topic, first, option, [...sides.values()]);
    if (first !== undefined && ground !== "kept") ledger.left.push({ topic: topic.id, option: first });
    if (ground === "kept" || hasTerm(won, term)) ledger.got.push(term);
    else if (ground === "split") ledger.split.push(term);
  }
  return ledger;
}
