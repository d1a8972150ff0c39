import { z } from "zod";
import type { Message } from "../../../../../core/model.js";
import type { ActContext } from "../../../../../core/protocol.js";
import { sendBack } from "../../../../../mind/chat.js";
import { listSchema, override, requireVoice } from "../../../../../mind/exchange.js";
import { textField } from "../../../moves/definition.js";
import type { ConferenceEvent } from "../../../rules/events.js";
import type { Minutes } from "../../../rules/minutes.js";
import type { Conference } from "../../../rules/state.js";
import { checkMinutes } from "./check.js";
import { keepPublic, writeMinutesPrompt } from "./prompt.js";

const LONGEST_MINUTES = 4000;

/** More of the record than this many tokens is not read, even in a larger window, so that a long meeting's cost is bounded. */
const LONGEST_RECORD = 40_000;

function listEntriesSchema<Fields extends z.ZodRawShape>(fields: Fields) {
  return listSchema(z.object({ ...fields, turns: listSchema(z.number()) }));
}

const minutesSchema: z.ZodType<Minutes> = z.object({
  summary: z.string(),
  clauses: listEntriesSchema({ topic: textField, text: textField }),
  exchanges: listEntriesSchema({ party: textField, gave: textField, got: textField }),
  reservations: listEntriesSchema({ party: textField, text: textField }),
  gaps: listEntriesSchema({ text: textField }),
  recommendations: listEntriesSchema({ action: textField, owner: textField, firstStep: textField, why: textField }),
});

/** The model writes the meeting up. What the record does not bear out is sent back once, and then dropped. */
export async function writeMinutes(view: Conference, context: ActContext): Promise<ConferenceEvent[]> {
  if (context.silent) return [];
  const { voice } = requireVoice(context);
  const room = keepPublic(view.room);
  const { name: actor } = room.setting.chair;
  const maxTokens = Math.min(LONGEST_MINUTES, Math.floor(voice.profile.window / 5));
  const prompt = writeMinutesPrompt(room, Math.min(LONGEST_RECORD, 0.9 * voice.profile.window - 2.5 * maxTokens));
  const ask = (purpose: string, messages: readonly Message[]): Promise<Minutes | null> =>
    voice.sayObject({ purpose, messages, maxTokens, temperature: 0.3, mayFail: true }, minutesSchema);

  const written = await ask("minutes", prompt);
  if (!written) return [override(actor, { what: "minutes", reason: "Its model gave no usable reply." }, "replaced")];
  const first = checkMinutes(written, room);
  const reasons = first.objections.map(({ what, reason }) => `Your ${what}. ${reason}`);
  const again = reasons.length > 0 && (await ask("minutes again", sendBack(prompt, written, reasons)));
  const { minutes, objections } = again ? checkMinutes(again, room) : first;
  return [
    ...first.objections.map((each) => override(actor, each, "sent back")),
    ...objections.map((each) => override(actor, each, "dropped")),
    { type: "minuted", audience: "all", actor, minutes },
  ];
}
