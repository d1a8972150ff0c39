import type { ActContext } from "../../../../core/protocol.js";
import { override, requireVoice } from "../../../../mind/exchange.js";
import { FAULT_REASONS } from "../../../../mind/free-speech.js";
import { speak } from "../../../../mind/speak.js";
import { writeFreely } from "../../../../mind/writers.js";
import { describeFacts, narrateFacts } from "../../moves/bulletin.js";
import type { WargameEvent } from "../../rules/events.js";
import { required, type Wargame } from "../../rules/state.js";
import { shortenText } from "../../rules/words.js";

const FIGURE = /\p{N}+/gu;

/** The model words the bulletin. If it adds a figure of its own, the bare facts stand instead. */
export async function narrate(view: Wargame, context: ActContext): Promise<WargameEvent[]> {
  const { umpire, situation, language } = required(view.setting, "setting");
  const facts = describeFacts(view);
  const silent = context.silent || view.bulletin.length === 0;
  const known = `${shortenText(situation, facts, requireVoice(context).voice.profile.window / 4)}\n${facts}`;
  const task = `Write a news bulletin of the orders above in up to 80 words of ${language}. Add no event, figure or quotation.`;
  const { text, wording, events } = await speak(umpire, facts, { ...context, silent }, () => ({
    messages: [
      { role: "system", content: "You narrate a fictional seminar wargame." },
      { role: "user", content: `${known}\n\n${task}` },
    ],
    write: writeFreely,
    standard: { earlier: [], unsayable: [], sayable: known },
  }));
  const figures = new Set(known.match(FIGURE));
  const invents = text.match(FIGURE)?.some((figure) => !figures.has(figure));
  const [fault] = events.flatMap(({ attempts }) => attempts[0]?.faults ?? []);
  const sentBack =
    fault && wording !== "model"
      ? [override(umpire, { what: "bulletin", reason: FAULT_REASONS[fault] }, "sent back")]
      : [];
  if (!invents && wording !== "template") return [...events, ...sentBack, { type: "narrated", text, wording }];
  const reason = invents ? "It had a figure that is not in the record." : "It failed its checks twice.";
  return [
    ...events,
    ...sentBack,
    override(umpire, { what: "bulletin", reason }, "replaced"),
    narrateFacts(view, "template"),
  ];
}
