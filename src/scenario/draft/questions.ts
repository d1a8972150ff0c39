import type { DraftBrief, DraftOutline, DraftQuestion } from "../../core/draft.js";
import { cleaned } from "../sketch.js";
import { matchName } from "./names.js";
import type { OutlineReply } from "./outline-request.js";

const MOST_QUESTIONS = 5;
const GUESSED = "It is guessed from your text.";

type Table = Pick<DraftOutline, "parties" | "topics"> & { readonly user: string };

/** What changes the advice most in any negotiation, in that order. */
function listUsualQuestions({ parties, topics, user }: Table): DraftQuestion[] {
  const own = (text: string): DraftQuestion => ({ text, assumption: GUESSED, about: user });
  const others = parties.filter(({ name }) => name !== user);
  return [
    own(`What is the worst that you would still accept? (${topics.map(({ question }) => question).join(" ")})`),
    own("What will you do if there is no deal?"),
    ...others.slice(0, 2).map(({ name }) => ({
      text: `What do you know of the limits of ${name}, and of what they would do without a deal?`,
      assumption: "Their limit is guessed, as a range.",
      about: name,
    })),
    ...(topics.length > 1 ? [own("Which of the topics matters most to you?")] : []),
  ];
}

/** The model's questions, or the usual ones if it was not asked for any; last, who has seen the documents. */
export function chooseQuestions(brief: DraftBrief, table: Table, proposed: OutlineReply["questions"]): DraftQuestion[] {
  const names = table.parties.map(({ name }) => name);
  // An answer reaches the card of the party that it is about, so one of doubtful subject stays with the user.
  const findParty = (about: string): string => matchName(about, [table.user, ...names]) ?? table.user;
  if (brief.answered) return brief.answered.map((each) => ({ ...each, about: each.about && findParty(each.about) }));
  const questions = proposed?.map(({ about, text, assumption }) => ({
    text: cleaned(text),
    assumption: cleaned(assumption) || GUESSED,
    about: findParty(about),
  }));
  const own = brief.documents.filter((_, at) => !brief.shared?.includes(brief.paths[at] ?? ""));
  const sharing = {
    text: `Which of these has every party seen: ${own.map(({ name }) => name).join(", ")}? Give their names, with commas, or "all".`,
    assumption: "They are yours alone.",
    about: null,
  };
  const last = own.length > 0 && !brief.isSharingSettled ? [sharing] : [];
  const first = (questions ?? listUsualQuestions(table)).filter(({ text }) => text !== "");
  return [...first.slice(0, MOST_QUESTIONS - last.length), ...last];
}
