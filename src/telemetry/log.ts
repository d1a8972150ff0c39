import { type Logger, pino } from "pino";
import { DissensusError } from "../core/errors.js";

const LEVELS = ["debug", "info", "warn", "error", "silent"];

export type ProcessLog = Pick<Logger, "debug" | "info" | "warn" | "error">;

/** One JSON object a line, on standard error. `DISSENSUS_LOG` replaces the usual level. */
export function openLog(usual: "info" | "warn"): ProcessLog {
  const level = process.env.DISSENSUS_LOG?.trim().toLowerCase() || usual;
  if (!LEVELS.includes(level)) {
    const message = `DISSENSUS_LOG must be one of ${LEVELS.join(", ")}.`;
    throw new DissensusError("input.usage", message, "For example: DISSENSUS_LOG=info");
  }
  return pino(
    {
      level,
      timestamp: pino.stdTimeFunctions.isoTime,
      formatters: { level: (label) => ({ level: label }) },
      // An error's other fields may hold a whole request, or a client with its password.
      serializers: {
        err: ({ code, message, remedy, stack }) => ({ code, message, ...(remedy ? { remedy } : { stack }) }),
      },
    },
    process.stderr,
  );
}
