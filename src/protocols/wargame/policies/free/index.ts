import type { WargamePolicy } from "../policy.js";
import { castBallot } from "./ballot.js";
import { narrate } from "./bulletin.js";
import { countPromptTokens } from "./prompt.js";
import { ruleOnOrders } from "./ruling.js";
import { formFirstView, sendMessages, takeTurn } from "./turn.js";

/** The model plans, argues, signals and votes, and as umpire it rules. Code keeps the rules. */
export const freePolicy: WargamePolicy = {
  asksLeans: false,
  appraises: false,
  assess: formFirstView,
  message: sendMessages,
  talk: takeTurn,
  ballot: castBallot,
  rule: ruleOnOrders,
  narrate,
  countPromptTokens,
};
