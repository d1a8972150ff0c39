import type { Received } from "../../src/models/server.fixture.js";
import { toCodeBlock } from "../../src/protocols/swarm/workbench/code-block.js";

/**
 * Chains of dependent steps, each of which adds one line to its chain's part of a ledger. Chains share ledgers, so
 * nearly every merge is of a file that others have changed, and a step that is done twice leaves its line twice.
 */
export interface Ledgers {
  readonly before: Readonly<Record<string, string>>;
  readonly after: Readonly<Record<string, string>>;
  readonly config: object;
}

const CHAINS_A_LEDGER = 10;

const range = (length: number): number[] => Array.from({ length }, (_, at) => at);
const ledgerOf = (chain: number): string => `ledger-${Math.floor(chain / CHAINS_A_LEDGER)}.txt`;

/** With `turns` above 1, a step reads its ledger for that many turns less one before it edits. */
export function ledgers(chains: number, steps: number, concurrency: number, turns = 1): Ledgers {
  function files(done: number): Record<string, string> {
    const texts: Record<string, string> = { "check.sh": `test "$(cat ledger-*.txt | grep -c ^step)" = ${steps}\n` };
    for (const chain of range(chains)) {
      const lines = range(done).flatMap((step) => (step % chains === chain ? `step ${step}\n` : []));
      texts[ledgerOf(chain)] = `${texts[ledgerOf(chain)] ?? ""}begin ${chain};\n${lines.join("")}end ${chain};\n\n`;
    }
    return texts;
  }
  const subtasks = range(steps).map((step) => ({
    id: `s${step}`,
    goal: `Enter step ${step} of chain ${step % chains} in ${turns} turns.`,
    check: `grep -qx 'step ${step}' ${ledgerOf(step % chains)}`,
    files: [ledgerOf(step % chains)],
    needs: step < chains ? [] : [`s${step - chains}`],
  }));
  const swarm = { roles: [{ name: "executor", concurrency }] };
  return {
    before: files(0),
    after: files(steps),
    config: { goal: "Enter every step.", verify: "sh check.sh", subtasks, swarm },
  };
}

/** What a model that never errs would answer. It never looks whether the line is there already. */
export function clerk({ prompt, body }: Received): string {
  const [, step, chain, turns] = (/Enter step (\d+) of chain (\d+) in (\d+)/.exec(prompt) ?? []).map(Number);
  if (chain === undefined) return "That is not a step.";
  const turn = body.messages.filter(({ role }) => role === "assistant").length + 1;
  if (turn < (turns ?? 1)) return `READ ${ledgerOf(chain)} ${turn}`;
  return `EDIT ${ledgerOf(chain)}\n${toCodeBlock(`end ${chain};`)}\n${toCodeBlock(`step ${step}\nend ${chain};`)}`;
}
