import { isEnglish } from "../../../../core/language.js";
import type { Message } from "../../../../core/model.js";

/** What a speaker is given for one speech. */
export interface SpeechOrder {
  readonly speaker: string;
  readonly manner?: string | undefined;
  /** The speaker's stance, for a speech that has no point to make. */
  readonly view?: string | undefined;
  readonly heard?: { readonly actor: string; readonly text: string } | undefined;
  readonly aim: string;
  readonly point?: string | undefined;
  readonly language?: string | undefined;
}

type Example = readonly [order: SpeechOrder, speech: string];

/** Fiction. Told to be brief and in character, a small model is neither; shown it, it is both. */
const EXAMPLES: readonly Example[] = [
  [
    {
      speaker: "Oona Pike",
      manner: "A blunt skipper.",
      heard: {
        actor: "Basil Crane",
        text: "A marina would bring two hundred yachts a year, and the town needs their money.",
      },
      aim: "Disagree with Basil Crane. Reject a marina, and ask for a new fish quay.",
      point: "Yachts come for eight weeks, while the fleet lands fish all winter.",
    },
    "Two hundred yachts, Basil? They come for eight weeks, and my crews land fish all winter. Build the new fish quay.",
  ],
  [
    {
      speaker: "Father Quill",
      manner: "Gentle and old-fashioned.",
      heard: { actor: "Oona Pike", text: "Night landings wake nobody. Our new winches are electric." },
      aim: "Agree with Oona Pike, and ask for night landings.",
      point: "Thirty families would eat better for the morning market.",
    },
    "I have stood beside those electric winches, Oona, and heard only the gulls. Thirty of our families would eat the better for a morning market, so let us allow night landings.",
  ],
  [
    {
      speaker: "Basil Crane",
      manner: "A jolly hotelier who loves a bet.",
      view: "Visitors keep this town alive.",
      aim: 'Say this, and why: "Oona Pike, I will back night landings if you back a summer ferry."',
    },
    "Here's my wager, Oona: I'll back night landings if you back a summer ferry. My guests can buy earplugs, but they can't swim here!",
  ],
  [
    {
      speaker: "The Treasurer",
      manner: "Dry. Counts everything.",
      aim: "Give up a toll, and back free parking. Say what persuaded you: this point by Father Quill.",
      point: "The toll booth costs more in wages than it takes.",
    },
    "A booth that costs more than it takes is no income, Father Quill, and that persuades me. I drop the toll. Free parking, then.",
  ],
  [
    {
      speaker: "Mirren Shaw",
      manner: "A stern harbour master.",
      heard: { actor: "The Treasurer", text: "Last year we saved nine thousand by not dredging. Why start again?" },
      aim: "Disagree with The Treasurer. Reject a cheap channel, and ask for yearly dredging.",
      point: "The lifeboat ran aground twice in February.",
    },
    "No, Treasurer. That nine thousand you saved put the lifeboat aground twice in February. I want yearly dredging.",
  ],
];

/** It shows that the language of the order is not that of the speech. */
const TRANSLATED: Example = [
  {
    speaker: "Lise Morel",
    manner: "Vive et ironique.",
    heard: { actor: "Paul Garnier", text: "Un parking attirerait cent clients par jour." },
    aim: "Disagree with Paul Garnier. Reject un parking, and ask for un jardin.",
    point: "Le quartier n'a pas un seul arbre.",
    language: "French",
  },
  "Cent clients, Paul, et pas un seul arbre pour leur faire de l'ombre ? Le quartier étouffe. Je demande un jardin.",
];

function writeOrder({ speaker, manner, view, heard, aim, point, language }: SpeechOrder): Message {
  const lines = [
    `Speaker: ${speaker}`,
    manner && `Manner: ${manner}`,
    view && `Their view: ${view}`,
    heard && `Replying to ${heard.actor}, who said: "${heard.text}"`,
    `Aim: ${aim}`,
    point && `Point: ${point}`,
    language && `Language: ${language}`,
  ];
  return { role: "user", content: lines.filter(Boolean).join("\n") };
}

/** All that comes before the order is the same for every actor, so the embedded model reads it once. */
export function writeSpeechPrompt(order: SpeechOrder, language: string): Message[] {
  const isForeign = !isEnglish(language);
  const task =
    "Write what a speaker says at a negotiation, in their manner: two or three short sentences that pick up a detail of " +
    "what was just said, make the point and achieve the aim. Invent no facts. Reply with the spoken words only";
  return [
    { role: "system", content: `${task}${isForeign ? `, in ${language}` : ""}.` },
    ...[...EXAMPLES, ...(isForeign ? [TRANSLATED] : [])].flatMap(([shown, speech]): Message[] => [
      writeOrder(shown),
      { role: "assistant", content: speech },
    ]),
    writeOrder(isForeign ? { ...order, language } : order),
  ];
}
