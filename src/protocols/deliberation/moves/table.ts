import { audit } from "./audit.js";
import { challenge } from "./challenge.js";
import { frame } from "./frame.js";
import { answer } from "./perspective.js";
import { review } from "./review.js";
import { synthesise } from "./synthesis.js";

/** Each move asks its actor's policy for the words, and gives the events that record them. */
export const MOVES = { frame, review, answer, challenge, synthesise, audit };
