import { accept } from "./accept.js";
import { argue } from "./argue.js";
import { challenge } from "./challenge.js";
import { concede } from "./concede.js";
import { decline } from "./decline.js";
import { endorse } from "./endorse.js";
import { offer } from "./offer.js";
import { support } from "./support.js";
import { trade } from "./trade.js";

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
};

/** What an actor attempts in a turn. */
export type Move = NonNullable<ReturnType<(typeof MOVES)[keyof typeof MOVES]["read"]>>;
