import { getMind } from "../../rules/state.js";
import { seal } from "../guided/votes.js";
import type { ConferencePolicy } from "../policy.js";
import { chairMeeting, leadCaucus } from "./chair.js";
import { writeMinutes } from "./minutes/minutes.js";
import { decideAlliance, speakInPrivate } from "./private-talk.js";
import { reflect } from "./reflection.js";
import { takeTurn } from "./turn.js";
import { castBallot, castStrawVote, castVote } from "./votes.js";

/** The model decides its moves, words, ballots and signatures, and the chair's acts. Code keeps the rules. */
export const free: ConferencePolicy = {
  // First positions are the author's.
  seal,
  turn: takeTurn,
  invite: decideAlliance,
  answer: decideAlliance,
  ballot: castBallot,
  poll: castStrawVote,
  vote: castVote,
  over: reflect,
  whisper: (speaker, view, context) =>
    speaker === view.room.setting.chair.name
      ? leadCaucus(view, context)
      : speakInPrivate(getMind(view, speaker), view.room, context),
  chair: chairMeeting,
  minutes: writeMinutes,
};
