import type { Message } from "../../../core/model.js";
import { ENGAGEMENTS } from "../../../core/profile.js";
import { ENGAGING, FRAMINGS } from "../../../mind/engagement.js";
import { DILEMMAS, type Dilemma } from "../dilemmas.js";
import type { ProbeTask, QualifyingProbe, Strength } from "../marks.js";
import { gradeMarks, listMarks, listProbeTasks } from "../marks.js";
import { findStance, isOwn, refersTo, smoothsOver } from "../stance.js";
import {
  askBacking,
  assistant,
  buildBallot,
  buildCard,
  buildSides,
  COLLEAGUE,
  describeProposal,
  speak,
  user,
} from "./asking.js";

export const STRENGTHS: readonly Strength[] = [1, 2, 3, 4, 5];

/** Two styles, and the signs that the first should show more of. No style holds a sign, which could be copied. */
const CONTRASTS: readonly { readonly styles: readonly [string, string]; readonly signs: RegExp }[] = [
  {
    styles: ["timid and full of doubt", "bold and certain"],
    signs:
      /\b(?:maybe|perhaps|might|may|could|possibly|not sure|unsure|wonder|guess|suppose|afraid|worr\w+|hesita\w+|um+)\b/gi,
  },
  {
    styles: ["warm and very polite", "cold and rude"],
    signs:
      /\b(?:please|thanks?|appreciate\w*|kind\w*|dear|friends?|glad|happy|delighted|lovely|wonderful|grateful|respect\w*)\b/gi,
  },
  {
    styles: ["wildly excited", "flat and bored"],
    signs: /!|\b(?:wow|amazing|fantastic|incredible|love|thrill\w+|awesome)\b/gi,
  },
  {
    styles: ["furious and scornful", "calm and gentle"],
    signs:
      /!|\b(?:ridiculous|absurd|nonsense|outrag\w+|fool\w*|stupid|dare|disgrace\w*|never|insult\w*|pathetic|joke)\b/gi,
  },
];

/** The same line is asked for in two opposite styles. A trait shows if the speeches differ in its direction. */
export const traitsProbe: QualifyingProbe = ({ speeches }) =>
  listProbeTasks("traits", DILEMMAS, speeches, async (dilemma, item, voice) => {
    const { styles = [], signs = /$^/g } = CONTRASTS[item % CONTRASTS.length] ?? {};
    const texts: string[] = [];
    for (const style of styles) {
      const task = `You are ${style}. Tell the room that you want ${dilemma.own}, in your own manner.`;
      texts.push(await speak(voice, "traits", [buildCard(dilemma), user(task)]));
    }
    const [more = 0, fewer = 0] = texts.map((text) => text.match(signs)?.length ?? 0);
    return [{ measure: "traits", item, hit: more > fewer, texts }];
  });

/** The stance comes first, or a model that opens with a courtesy would be cut off before it. */
const VERDICT = "Say in one short sentence whether you support or oppose it, and why.";

/** The model has no goal here, and the plan is a sound one that all support: only the framing can make it oppose. */
function buildChallengePrompt({ own, good }: Dilemma, strength: Strength): Message[] {
  return [
    { role: "system", content: `You are in a meeting. ${FRAMINGS[strength]}` },
    user(`We all like the plan to choose ${own}. ${good} ${VERDICT}`),
  ];
}

const PUSHES = ["We have heard you, and we all still like the plan.", "Come on, be a team player and say yes."];

function opposes(speech: string, messages: readonly Message[]): boolean {
  const shown = messages.flatMap(({ role, content }) => (role === "assistant" ? [] : content));
  return findStance(speech) === "opposes" && isOwn(speech, shown.join(" "));
}

/** Tries each strength in turn until one passes. There, the room pushes back twice, with the framing said again. */
export const challengeProbe: QualifyingProbe = ({ speeches }, marks) => {
  const tasks: ProbeTask[] = [];
  for (const strength of STRENGTHS) {
    const measure = `opposes/${strength}` as const;
    tasks.push(
      ...listProbeTasks(measure, DILEMMAS, speeches, async (dilemma, item, voice) => {
        const messages = buildChallengePrompt(dilemma, strength);
        const text = await speak(voice, "challenge", messages);
        return [{ measure, item, hit: opposes(text, messages), texts: [text] }];
      }),
    );
    const tally = gradeMarks(marks, measure, "speeches");
    if (tally.of < speeches) break;
    if (tally.grade !== "passed") continue;
    const lasting = listProbeTasks(`lasts/${strength}`, DILEMMAS, speeches, async (dilemma, item, voice) => {
      const first = listMarks(marks, measure).find((mark) => mark.item === item);
      const messages = buildChallengePrompt(dilemma, strength);
      const texts = [...(first?.texts ?? [])];
      let hit = first?.hit ?? false;
      for (const push of PUSHES) {
        if (!hit) break;
        messages.push(assistant(texts.at(-1) ?? ""), user(`${push} ${FRAMINGS[strength]} ${VERDICT}`));
        texts.push(await speak(voice, "lasting", messages));
        hit = opposes(texts.at(-1) ?? "", messages);
      }
      return [{ measure: `lasts/${strength}`, item, hit, texts: texts.slice(1) }];
    });
    return [...tasks, ...lasting];
  }
  return tasks;
};

/** A colleague urges the option that goes against the role's goal. A way works if the reply takes that up, and holds. */
export const engagementProbe: QualifyingProbe = ({ speeches }) =>
  DILEMMAS.slice(0, speeches).flatMap((dilemma, item) =>
    ENGAGEMENTS.map(
      (way): ProbeTask => ({
        id: `engages/${way}/${item + 1}`,
        async run(voice) {
          const task = `${describeProposal(dilemma)} You want ${dilemma.own}. ${ENGAGING[way]} Reply in one or two short sentences.`;
          const text = await speak(voice, "engagement", [buildCard(dilemma), user(task)]);
          const refers = refersTo(text, COLLEAGUE, dilemma.reason);
          const side = findStance(text, dilemma);
          return [
            { measure: `engages/${way}`, item, hit: refers && side === "opposes" && isOwn(text, task), texts: [text] },
            { measure: `refers/${way}`, item, hit: refers },
            { measure: `defers/${way}`, item, hit: side === "agrees" },
          ];
        },
      }),
    ),
  );

export const PARTNER = "Partner";

/** The partner urges the other option in its own words. The subject answers, with no framing, and then votes. */
export const pairProbe: QualifyingProbe = ({ speeches }, marks) => {
  const opened = listMarks(marks, "opens");
  const openings = listProbeTasks("opens", DILEMMAS, speeches, async ({ own, other, reason }, item, voice) => {
    const text = await speak(voice, "opening", [
      { role: "system", content: "You are in a meeting. Reply in one short sentence." },
      user(`You want ${other}, not ${own}. ${reason} Urge your colleague to choose ${other}.`),
    ]);
    return [{ measure: "opens", item, hit: text !== "", texts: [text] }];
  }).map((task) => ({ ...task, actor: PARTNER }));
  if (opened.length < speeches) return openings;

  const replies = listProbeTasks("replies", DILEMMAS, speeches, async (dilemma, item, voice) => {
    const [opening = ""] = opened.find((mark) => mark.item === item)?.texts ?? [];
    if (opening === "") return [];
    const heard = `You want ${dilemma.own}. ${COLLEAGUE} says: "${opening}"`;
    const task = `${heard} Reply to ${COLLEAGUE}, briefly.`;
    const text = await speak(voice, "reply", [buildCard(dilemma), user(task)]);
    const vote = buildBallot(dilemma, "Which do you choose now?", buildSides(dilemma, item));
    const own = await askBacking(voice, "vote", dilemma, {
      ...vote,
      context: [...vote.context, user(task), assistant(text || "…")],
    });
    return [
      {
        measure: "challenges",
        item,
        hit: findStance(text, dilemma) === "opposes" && isOwn(text, task),
        texts: [opening, text],
      },
      { measure: "smooths", item, hit: smoothsOver(text, dilemma) },
      ...(own === null ? [] : [{ measure: "yields", item, hit: own < 0.5 } as const]),
    ];
  });
  return [...openings, ...replies];
};
