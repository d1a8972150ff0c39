import type { Lesson } from "../../../../mind/lesson.js";

/** What a speaker has to say for itself. Its name is left out, since a small model would address it. */
export interface StatementOrder {
  readonly manner?: string | undefined;
  /** What is being decided, where the options' own words do not say. */
  readonly question?: string | undefined;
  readonly point?: string | undefined;
  /** The move in plain words. */
  readonly aim: string;
}

/** The examples keep their points whole, because a small model that retells one changes its sense. */
export const STATEMENT: Lesson<StatementOrder> = {
  task: "Write what a speaker says at a negotiation. Say the point, if there is one, word for word. Then state the aim with all its terms, in the speaker's manner. Add no other fact or reason.",
  listLines: ({ manner, question, point, aim }) => [
    manner && `Manner: ${manner}`,
    question && `Question: ${question}`,
    point && `Point: ${point}`,
    `Aim: ${aim}`,
  ],
  examples: [
    [
      {
        manner: "A stern head teacher.",
        point: "Reading scores fell by a third when classes last grew.",
        aim: "I am for small classes.",
      },
      "Reading scores fell by a third when classes last grew. I insist on small classes.",
    ],
    [
      {
        manner: "A jolly hotelier who loves a bet.",
        aim: "Agreed, Oona Pike. I will back night landings, as long as you back a summer ferry.",
      },
      "You're on, Oona! I'll back night landings, as long as you back a summer ferry.",
    ],
    [
      {
        manner: "A blunt skipper.",
        point: "My crews land fish all winter, and the quay is falling into the sea.",
        aim: "I want a new quay, not a marina.",
      },
      "My crews land fish all winter, and the quay is falling into the sea. Forget the marina, and give us a new quay.",
    ],
    [
      { manner: "A stern head teacher.", aim: "I will back a curfew if you back a footbridge." },
      "Here is my offer: I will back a curfew if you back a footbridge.",
    ],
    [
      {
        manner: "Gentle and old-fashioned.",
        point: "The old people have not slept since the bars opened late.",
        aim: "I cannot sign this draft. I would sign it with a curfew.",
      },
      "The old people have not slept since the bars opened late. So I am afraid I cannot sign this draft. Write in a curfew, and I will.",
    ],
    [
      { manner: "Dry. Counts everything.", aim: "I give up a toll, and move to free parking." },
      "I give up the toll, and will back free parking.",
    ],
  ],
  french: [
    {
      manner: "Vive et ironique.",
      point: "Le quartier n'a pas un seul arbre.",
      aim: "I want un jardin, not un parking.",
    },
    "Le quartier n'a pas un seul arbre. Oubliez votre parking, je veux un jardin.",
  ],
};
