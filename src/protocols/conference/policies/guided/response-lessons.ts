import type { Lesson } from "../../../../mind/lesson.js";

/** What another has said. The speaker's own point is not shown with it, since a small model blends the two. */
export interface ResponseOrder {
  readonly actor: string;
  readonly text: string;
  /** The speaker's own move, in plain words, for the answer to a question. */
  readonly view?: string;
  /** What tone to take, where the lesson shows several. */
  readonly how?: string | undefined;
}

/** Left to itself, a small model opens every objection alike. Asked for a hard question, it asks a senseless one in three. */
export const DOUBTS = [
  "Say that it does not settle the question.",
  "Say that it is only part of the matter.",
  "Say that it does not move you.",
];
const [UNSETTLED, LIMIT, DISMISS] = DOUBTS;
export const GREETINGS = { welcome: "Welcome it.", regret: "Regret it." };

/** Those who are spoken to in the examples. A speech that names one has taken them for the meeting. */
export const EXAMPLE_NAMES = ["Basil", "Oona", "Quill", "Mirren", "Paul", "Treasurer"];

const MARINA = { actor: "Basil Crane", text: "A marina would bring two hundred yachts a year to the town." };
const CLASSES = {
  actor: "The Treasurer",
  text: "Larger classes would save nine salaries, and I have checked the sums.",
};
const WINCHES = { actor: "Oona Pike", text: "Our new winches are electric, so night landings wake nobody." };
const ROAD = { actor: "Mirren Shaw", text: "My pupils cross that road in the dark, and one was hit last year." };
const CURFEW = { actor: "Father Quill", text: "I cannot sign this draft. I would sign it with a curfew." };
const TOLL = { actor: "Basil Crane", text: "A toll is highway robbery, and it takes three pounds from every nurse." };
const PARKING = { actor: "Paul Garnier", text: "Un parking attirerait cent clients par jour." };

function defineLesson(
  task: string,
  examples: Lesson<ResponseOrder>["examples"],
  french: Lesson<ResponseOrder>["french"],
): Lesson<ResponseOrder> {
  return {
    task: `You are at a negotiation. ${task} Write one short sentence, and invent no fact.`,
    listLines: ({ actor, text, view, how }) => [`${actor} said: "${text}"`, view && `Your view: ${view}`, how],
    examples,
    french,
  };
}

/**
 * Each way of responding has its own examples: after mixed ones, a small model begins an attack with "You're right".
 * They name what the other spoke about, and never retell it, since a small model that retells a point changes its sense.
 */
export const RESPONSES = {
  doubt: defineLesson(
    "Object to what an opponent said. Name one thing that they spoke about, in their own words.",
    [
      [{ ...MARINA, how: UNSETTLED }, "Your point about two hundred yachts does not settle this, Basil."],
      [{ ...CLASSES, how: LIMIT }, "You speak of nine salaries, Treasurer, but that is not the whole story."],
      [{ ...WINCHES, how: DISMISS }, "Your talk of electric winches leaves me cold, Oona."],
      [{ ...CURFEW, how: UNSETTLED }, "Your call for a curfew cannot decide this for all of us, Father Quill."],
      [{ ...ROAD, how: LIMIT }, "What you say about that road is only one side of it, Mirren."],
      [{ ...TOLL, how: DISMISS }, "I heard your line about highway robbery, Basil, and it does not move me."],
    ],
    [{ ...PARKING, how: UNSETTLED }, "Votre argument des cent clients ne règle pas la question, Paul."],
  ),
  agree: defineLesson(
    "Agree with an ally. Name one thing that they spoke about, in their own words.",
    [
      [MARINA, "Basil's point about two hundred yachts is a good one."],
      [WINCHES, "Oona is right about the winches."],
      [TOLL, "Basil is right to speak of highway robbery."],
    ],
    [PARKING, "Paul a raison pour les cent clients."],
  ),
  acknowledge: defineLesson(
    "Before you offer a bargain, show that you have listened. Name one thing that they spoke about, in their own words.",
    [
      [MARINA, "I take your point about two hundred yachts, Basil."],
      [ROAD, "I have heard what you said about that road, Mirren."],
      [CLASSES, "You have made your point about nine salaries, Treasurer."],
    ],
    [PARKING, "J'ai bien entendu votre argument des cent clients, Paul."],
  ),
  concede: defineLesson(
    "What was said has changed your mind. Say so, and name one thing that it was about, in its own words.",
    [
      [CLASSES, "I have no answer to your point about nine salaries, Treasurer."],
      [
        { actor: "The news", text: "Inspectors have found asbestos throughout the old wing." },
        "The news about asbestos changes everything for me.",
      ],
      [ROAD, "What Mirren said about that road has changed my mind."],
    ],
    [PARKING, "Votre argument des cent clients m'a fait changer d'avis, Paul."],
  ),
  greet: defineLesson(
    "Somebody has changed sides.",
    [
      [
        { actor: "Basil Crane", text: "I give up a toll, and move to free parking.", how: GREETINGS.welcome },
        "I am glad to have you with us, Basil, now that you have dropped the toll.",
      ],
      [
        { actor: "Mirren Shaw", text: "I give up a footbridge, and move to a crossing.", how: GREETINGS.regret },
        "I am sorry that you gave up the footbridge, Mirren.",
      ],
    ],
    [
      { actor: "Paul Garnier", text: "I give up un jardin, and move to un parking.", how: GREETINGS.regret },
      "Vous avez renoncé trop vite au jardin, Paul.",
    ],
  ),
  answer: defineLesson(
    "Answer the question that was put to you, as your view requires.",
    [
      [
        { actor: "Father Quill", text: "Could your boats not share the old quay?", view: "I am for a new quay." },
        "No, Father Quill, sharing the old quay will not do.",
      ],
      [
        { actor: "Oona Pike", text: "What matters most to you here?", view: "I am for small classes." },
        "What matters most to me, Oona, is the size of the classes.",
      ],
    ],
    [
      { actor: "Paul Garnier", text: "Accepteriez-vous un parking ?", view: "I am for un jardin." },
      "Non, Paul, un parking ne me convient pas.",
    ],
  ),
};
