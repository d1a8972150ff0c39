import { type Topic, topicById } from "../../../mind/topic.js";
import { type ChairMove, changesFrom, listTerms, type Package, samePackage } from "../moves/move.js";
import { listed, phrase } from "../moves/phrase.js";
import { explainBrokenTotals } from "../moves/totals.js";
import { listVoters } from "./ratification.js";
import { listBackers, type Room } from "./room.js";

const NAMES_READ_OUT = 5;

/**
 * What the chair says. Every name, count and term in it is read from the room, so it cannot invent agreement.
 * It uses no idiom, since a small model translates one word for word.
 */
export function writeChairWords(room: Room, move: ChairMove): string {
  // Wordings take turns by topic, so that no two topics running sound alike.
  const oneOf = (...wordings: string[]): string => wordings[room.summaries.size % wordings.length] ?? "";
  switch (move.kind) {
    case "introduce": {
      const topic = topicById(room.topics, move.topic);
      const last = room.summaries.size === room.topics.length - 1;
      const lead =
        room.summaries.size === 0
          ? "The meeting is open. The first question."
          : last
            ? "The last question."
            : oneOf("We move on.", "The next question.");
      return `${lead} ${topic.question} ${describeDivision(room, topic)}`.trim();
    }
    case "continue":
    case "bargain":
      return "";
    case "provoke":
      return move.because === "ballot"
        ? `You all back ${phrase(room.topics, move)} aloud, but the secret ballot says otherwise. ${move.target}, tell us what is wrong with it.`
        : `A whole round, and nobody has objected. ${move.target}, tell us what is wrong with ${phrase(room.topics, move)}, or else why it deserves no objection.`;
    case "caucus":
      return `I will speak with ${nameActors(move.members)} in private.`;
    case "link": {
      const stuck = oneOf(
        "Nobody has moved.",
        "You are where you began.",
        "I hear good arguments and no movement.",
        "Another round, and no change.",
      );
      if (move.other === undefined) return `${stuck} Tell me what it would take.`;
      const ask = oneOf(
        "I will hear trades, and would start with this question:",
        "Who would give ground here to gain on this?",
        "Set it beside another question, and make an offer.",
        "Consider a trade against this:",
      );
      return `${stuck} ${ask} ${topicById(room.topics, move.other).question}`;
    }
    case "summarise":
      if (move.agreed) return `On this the room is agreed: ${phrase(room.topics, move)}.`;
      return `${oneOf("There is no agreement.", "This question stays open.", "We have not settled this question.")} ${describeDivision(room, topicById(room.topics, move.topic))}${
        listBackers(room, move).length === room.setting.seats.length ? " The secret ballot did not bear that out." : ""
      }`.trim();
    case "draft": {
      const ask = move.calls && `${nameActors(move.calls)}, can you sign it?`;
      const lead = room.summaries.size === 0 ? "The meeting is open, and we take the questions together. " : "";
      if (room.draft && !room.drafting) {
        return `The meeting is open, on this proposal: ${spellOut(room, move.package)}. ${ask ?? "A straw vote, please."}`;
      }
      if (!room.draft)
        return `${lead}Here is my draft of the whole: ${spellOut(room, move.package)}. ${ask ?? "A straw vote, please."}`;
      if (samePackage(room.draft, move.package))
        return ask ? `The draft is unchanged. ${ask}` : "Time is short, and I see no better draft. I ask you again.";
      return `I amend the draft, so that it has ${listed(changesFrom(room.draft, move.package).map((term) => phrase(room.topics, term)))}. The rest is unchanged. ${ask ?? "Vote again."}`;
    }
    case "put":
      return `I put this to ratification: ${spellOut(room, move.package)}.`;
    case "close": {
      if (!room.count) return "There is no deal. The meeting is over.";
      const voters = listVoters(room.setting.seats);
      const refused = voters
        .map(({ name }) => name)
        .filter((name) => !room.votes.get(name) && !room.nonVoters.has(name));
      const count = `${room.count?.accepted.length} of ${voters.length} have signed`;
      const unheard = room.nonVoters.size > 0 ? ` I have no vote from ${nameActors([...room.nonVoters])}.` : "";
      const broken = explainBrokenTotals(room, room.count.package);
      if (broken) return `${count}, but the package is not possible. ${broken} There is no deal. The meeting is over.`;
      if (!room.count?.passed)
        return `${count}${refused.length > 0 ? `; ${nameActors(refused)} refused` : ""}.${unheard} There is no deal. The meeting is over.`;
      return `${count}, and the package is ratified.${refused.length > 0 ? ` I record the dissent of ${nameActors(refused)}.` : ""}${unheard} The meeting is over.`;
    }
  }
}

function nameActors(names: readonly string[]): string {
  return names.length > NAMES_READ_OUT ? `${names.length} of you` : listed(names);
}

function describeDivision(room: Room, topic: Topic): string {
  return Object.keys(topic.options)
    .map((option) => ({ option, backers: listBackers(room, { topic: topic.id, option }) }))
    .filter(({ backers }) => backers.length > 0)
    .sort((a, b) => b.backers.length - a.backers.length)
    .map(
      ({ option, backers }) =>
        `${nameActors(backers)} ${backers.length === 1 ? "is" : "are"} for ${phrase(room.topics, { topic: topic.id, option })}.`,
    )
    .join(" ");
}

function spellOut(room: Room, choice: Package): string {
  return listTerms(choice)
    .map((term) => phrase(room.topics, term))
    .join("; ");
}
