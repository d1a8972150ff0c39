/** The fixed words of a brief. Code fills in what is in braces, so a translation cannot change a count. */
export const LABELS = {
  answer: "Your question",
  proposal: "Your proposal",
  plan: "What to propose, what to settle for, and when to walk away",
  objections: "The hardest objections",
  people: "Who matters, and what to trade",
  withhold: "What not to reveal",
  questions: "Find out before the meeting",
  trust: "How far to trust this",
  sources: "Sources",
  topic: "On",
  opening: "Open with",
  settle: "Settle for",
  limit: "Your limit",
  say: "Say",
  simulated: "{name}, as simulated",
  worked: "Worked in rehearsal",
  noneWorked: "None worked in rehearsal",
  agreedLater: "They came round later in rehearsal",
  untried: "Not rehearsed",
  rehearsal: "This is rehearsal, not prediction.",
  method: "What the brief rests on",
  assumptions: "Answers assumed for you, which the evidence lists: {assumed}.",
  unseen: "Passages of your documents that the writer had no room to read: {unseen}. A larger window would hold them.",
  draws: "In {draws} simulated draws of the guesses, the weighed package nearest to this advice passes in {passes}.",
  noDeal: "Nothing that you could sign passes in any of {draws} simulated draws.",
  onlyGuesses:
    "The count only reflects the guesses, and is not your chance at the meeting. If a guess is wrong, what passes in every draw can fail.",
  meetings: "Simulated meetings that ended in a deal: {deals} of {runs}.",
  tooFew: "That is too few to count on.",
  noMeetings: "No meeting was rehearsed aloud.",
  assumed: "Assumed, for want of your answer:",
  checked:
    "Code checked names, numbers and quotations against the sources; the table is advice. Claims dropped: {dropped}.",
};

export type Labels = Readonly<Record<keyof typeof LABELS, string>>;

const BLANK = /\{(\w+)\}/g;

export function fillLabel(label: string, values: Readonly<Record<string, string | number>>): string {
  return label.replace(BLANK, (_, name: string) => String(values[name]));
}

/** A translation that is empty, or has changed its blanks or gained a figure, gives way to the English. */
export function acceptLabels(translated: Partial<Labels> = {}): Labels {
  const listBlanks = (label: string): string => (label.match(/\{\w+\}|\d+/g) ?? []).sort().join();
  const entries = Object.entries(LABELS).map(([key, english]) => {
    const label = translated[key as keyof Labels]?.trim();
    return [key, label && listBlanks(label) === listBlanks(english) ? label : english];
  });
  return Object.fromEntries(entries);
}
