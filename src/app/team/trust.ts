import { DissensusError } from "../../core/errors.js";
import type { Access } from "../../core/sandbox.js";
import { sendsKey } from "../../models/endpoint.js";
import { list } from "../../report/prose.js";

/** What the runs of a bundle would do on this machine if they were resumed or forked. */
export interface RiskCheck {
  /** Takes note of one line of the bundle. */
  read(line: string): void;
  /** The model servers that the runs name. */
  addresses(): string[];
  /** Throws if they would send a key elsewhere, or use a right that only this machine's user can grant. */
  check(): void;
}

const GRANTS = {
  unsandboxed: "run commands outside the sandbox",
  network: "give commands the network",
  env: "give commands your variables",
  read: "show commands more of your files",
} satisfies Partial<Record<keyof Access, string>>;

function isLocal(address: string): boolean {
  return URL.canParse(address) && ["localhost", "127.0.0.1", "[::1]"].includes(new URL(address).hostname);
}

/** Looks at keys at every depth, because settings and grants appear in many events and in a study's plan. */
export function createRiskCheck(): RiskCheck {
  const [addresses, sent, acts] = [new Set<string>(), new Set<string>(), new Set<string>()];

  function note(key: string, value: unknown): unknown {
    if (key === "baseUrl" && typeof value === "string") addresses.add(value);
    if (typeof value === "string" && sendsKey(value)) sent.add("your key");
    if (key !== "access" || typeof value !== "object" || value === null) return value;
    for (const [grant, given] of Object.entries(value)) {
      if (!given || (Array.isArray(given) && given.length === 0)) continue;
      if (grant === "folder") sent.add(`the files in ${given}`);
      if (Object.hasOwn(GRANTS, grant)) acts.add(GRANTS[grant as keyof typeof GRANTS]);
    }
    return value;
  }

  return {
    read: (line) => void JSON.parse(line, note),
    addresses: () => [...addresses],
    check() {
      const elsewhere = [...addresses].filter((address) => !isLocal(address));
      const sending = elsewhere.length > 0 && sent.size > 0 ? [`send ${list([...sent])} to ${list(elsewhere)}`] : [];
      if (sending.length + acts.size === 0) return;
      const message = `Going on with the runs of this bundle could ${list([...sending, ...acts])}.`;
      throw new DissensusError("input.bundle", message, "Nothing was imported. If you trust its maker, add --trust.");
    },
  };
}
