import { accept } from "./accept.js";
import { answer } from "./answer.js";
import { argue } from "./argue.js";
import { aside } from "./aside.js";
import { ask } from "./ask.js";
import { challenge } from "./challenge.js";
import { comment } from "./comment.js";
import { concede } from "./concede.js";
import { decline } from "./decline.js";
import { dodge } from "./dodge.js";
import { endorse } from "./endorse.js";
import { leave } from "./leave.js";
import { offer } from "./offer.js";
import { pass } from "./pass.js";
import { promise } from "./promise.js";
import { rider } from "./rider.js";
import { support } from "./support.js";
import { threaten } from "./threaten.js";
import { trade } from "./trade.js";
import { withdraw } from "./withdraw.js";

/** Every move of the conference, by its kind, in the order in which prompts and menus list them. */
export const MOVES = {
  argue,
  challenge,
  support,
  concede,
  trade,
  accept,
  decline,
  offer,
  endorse,
  ask,
  answer,
  dodge,
  comment,
  promise,
  threaten,
  rider,
  withdraw,
  aside,
  pass,
  leave,
};

/** What an actor attempts in a turn. */
export type Move = NonNullable<ReturnType<(typeof MOVES)[keyof typeof MOVES]["read"]>>;
