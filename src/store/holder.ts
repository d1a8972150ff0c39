import { readFileSync } from "node:fs";
import { hostname } from "node:os";

/** The process that holds a lease. */
export interface Holder {
  readonly host: string;
  readonly pid: number;
  /** When the process started, where the system tells. It sets a process apart from a later one with the same pid. */
  readonly birth?: string;
  /** In a shared store a host's name proves nothing, since containers share one, and a frozen worker must lose its run. */
  readonly shared?: boolean;
}

export const LEASE_MILLISECONDS = 120_000;

/** Inference or a model's conversion can block a writer's event loop, and with it the renewal of its lease. */
const BLOCKED_MILLISECONDS = 3_600_000;

/** Fields 3 and 22 of Linux's proc_pid_stat(5). Field 2, a name in brackets, may itself hold spaces and brackets. */
function getStatus(pid: number): { state?: string; birth?: string } {
  try {
    const stat = readFileSync(`/proc/${pid}/stat`, "utf8");
    const fields = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
    return { state: fields[0], birth: fields[19] };
  } catch {
    return {};
  }
}

export function thisProcess(): Holder {
  return { host: hostname(), pid: process.pid, birth: getStatus(process.pid).birth };
}

function isAlive({ pid, birth }: Holder): boolean {
  try {
    process.kill(pid, 0);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ESRCH") return false;
  }
  // A killed process keeps its pid, as a zombie, until its parent collects it.
  const now = getStatus(pid);
  return now.state !== "Z" && (now.birth === undefined || now.birth === birth);
}

/** On this machine the process itself is checked, so a killed run is free at once. Elsewhere only the expiry tells. */
export function stillHolds(holder: Holder, expiresAt: string, now = Date.now()): boolean {
  const overdue = now - Date.parse(expiresAt);
  return !holder.shared && holder.host === hostname() ? overdue < BLOCKED_MILLISECONDS && isAlive(holder) : overdue < 0;
}
