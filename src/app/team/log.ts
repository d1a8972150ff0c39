import { openLog, type ProcessLog } from "../../telemetry/log.js";
import { sendWarningsTo } from "./warn.js";

export type { ProcessLog as Log };

/** The log of a process that runs unattended. Where a person may be watching its terminal, it holds only trouble. */
export function openOperatorLog(shared: boolean): ProcessLog {
  const log = openLog(shared ? "info" : "warn");
  sendWarningsTo((message) => log.warn(message));
  return log;
}
