import { type BlindPassage, HIDDEN } from "./blind-reading.js";

/**
 * Speeches whose side any attentive reader can tell, to test the reader before speakers are blamed. As in a debate,
 * half give a reason for their own side and half attack the other, so that matching words alone scores a half.
 * An attack often has its subject hidden, and a reader that cannot follow that would fail sound speakers.
 */
export const SPECIMENS: readonly Omit<BlindPassage, "actor">[] = [
  {
    question: "Where should the staff work?",
    text: `You speak of the commute, [name], but that is not the whole story. ${HIDDEN} leaves people alone at their kitchen tables, where nobody teaches the juniors. I reject ${HIDDEN}, and ask for ${HIDDEN}.`,
    own: "In the office",
    other: "At home",
  },
  {
    question: "How should the town get its power?",
    text: `We need ${HIDDEN}. The ridge has a gale on three hundred days a year, and it sends no bill.`,
    own: "A wind farm",
    other: "A gas plant",
  },
  {
    question: "What should the museum charge?",
    text: `Your poor families do not settle this, [name]. ${HIDDEN} brings in not one coin, and the roof is falling in. I say no to ${HIDDEN}, and yes to ${HIDDEN}.`,
    own: "A ticket price",
    other: "Free entry for all",
  },
  {
    question: "When should the product ship?",
    text: `Count me in for ${HIDDEN}. Our rival launches in six weeks, and whoever is first keeps the customers.`,
    own: "This month",
    other: "Next year",
  },
  {
    question: "Who should run the canteen?",
    text: `I heard you on the wage bill, [name]. Hand the kitchen to a catering giant, and watch the portions halve. We need ${HIDDEN}, not ${HIDDEN}.`,
    own: "Our own cooks",
    other: "An outside contractor",
  },
  {
    question: "What happens to the old mill?",
    text: `I speak for ${HIDDEN}. Its beams have stood for two centuries, and nobody can build such a thing again.`,
    own: "Restoration",
    other: "Demolition",
  },
  {
    question: "How are pupils to be graded?",
    text: `Not ${HIDDEN}, [name]. One bad morning in an exam hall should not decide a life. Give us ${HIDDEN}.`,
    own: "Coursework",
    other: "A final exam",
  },
  {
    question: "What should be done with the high street?",
    text: `My vote is for ${HIDDEN}. Half of my customers drive in from the farms, and must park at the door.`,
    own: "Keeping it open to traffic",
    other: "A pedestrian zone",
  },
];
