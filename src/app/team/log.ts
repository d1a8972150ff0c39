import { type Log, openLog } from "../../telemetry/log.js";
import { sendWarningsTo } from "./warn.js";

export type { Log };

/** The log of a process that runs unattended. Where a person may be watching its terminal, it holds only trouble. */
export function operatorLog(shared: boolean): Log {
  const log = openLog(shared ? "info" : "warn");
  sendWarningsTo((message) => log.warn(message));
  return log;
}
