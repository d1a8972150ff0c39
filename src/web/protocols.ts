import { CONFERENCE_FORMS, CONTROLS } from "./conference/forms.js";
import { Memo } from "./deliberation/memo.js";
import type { ProtocolView } from "./parts/protocol-view.js";
import { WARGAME_FORMS } from "./wargame/forms.js";

export { BLANK } from "./conference/scenario.js";
export { ChallengePage } from "./deliberation/challenge.js";

/** The protocols that have a browser view of their own. Any other is shown by the general one. */
const VIEWS = new Map<string, ProtocolView>([
  ["conference", { forms: CONFERENCE_FORMS, readsDocuments: true, controls: CONTROLS }],
  ["deliberation", { readsDocuments: true, report: { name: "memo", Outcome: Memo } }],
  ["wargame", { forms: WARGAME_FORMS }],
]);

/** A scenario that names no protocol is a conference. */
export function findView(protocol = "conference"): ProtocolView {
  return VIEWS.get(protocol) ?? {};
}
