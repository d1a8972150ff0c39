import type { ConferencePolicy } from "../policy.js";
import { confer, whisper } from "./caucus.js";
import { chairMeeting } from "./chair.js";
import { takeTurn } from "./turn.js";
import { ballot, poll, ratify, seal } from "./votes.js";

/** Code lists and scores the moves, and counts the votes. The model weighs what it hears, and writes every speech. */
export const guided: ConferencePolicy = {
  seal,
  turn: takeTurn,
  invite: confer,
  answer: confer,
  ballot,
  poll,
  vote: ratify,
  whisper,
  over: ({ actor: { name } }) => [{ type: "reflected", audience: [name], actor: name, text: "" }],
  chair: chairMeeting,
  minutes: () => [],
};
