import { audit } from "./audit.js";
import { challenge } from "./challenge.js";
import { compare } from "./compare.js";
import { frame } from "./frame.js";
import { pass } from "./one-pass.js";
import { answer } from "./perspective.js";
import { review } from "./review.js";
import { sort } from "./sort.js";
import { synthesise } from "./synthesis.js";

/** Each move asks its actor's model for the words, and gives the events that record them. */
export const MOVES = { frame, compare, review, answer, challenge, sort, synthesise, audit, pass };
