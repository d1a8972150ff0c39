import { aside, type Block, mainHeading, type PlainReport, text } from "../../../report/blocks.js";
import { list, quoted } from "../../../report/prose.js";
import type { WargameHistory } from "../lens/history.js";
import { describeMilder } from "../rules/escalation.js";
import type { WargameLog } from "../rules/events.js";
import { describeOrders, describeSighting } from "../rules/words.js";
import { listOutlook } from "../scenario/outlook.js";
import { describeIntention } from "./intentions.js";
import { describeDice, describeGrounds, describeRefusal, FATES, nameRound, quoteOrder } from "./words.js";

/** How an event reads to someone who may see everything. */
export type TranscriptPassage =
  | { readonly kind: "heading" | "note"; readonly text: string }
  | { readonly kind: "speech"; readonly actor: string; readonly text: string; readonly aside: string };

export function listPassages(event: WargameLog[number]): TranscriptPassage[] {
  const note = (text: string): TranscriptPassage[] => [{ kind: "note", text }];
  switch (event.type) {
    case "briefed":
      return event.brief.outlook ? note(`Drawn for ${event.actor}. ${listOutlook(event.brief).join(" ")}`) : [];
    case "assessed":
      return event.aim ? note(`${event.actor}'s private plan: ${event.aim}`) : [];
    case "round":
      return [{ kind: "heading", text: nameRound({ began: event }) }, ...(event.text ? note(event.text) : [])];
    case "injected":
      return note(`News for ${list(event.only ?? event.to)}: ${event.text}`);
    case "messaged":
      return [{ kind: "speech", actor: event.actor, text: event.text, aside: `back channel to ${event.to}` }];
    case "spoke": {
      const aside = `within ${event.team}${event.wording === "template" ? ", in template words" : ""}`;
      return [{ kind: "speech", actor: event.actor, text: event.text, aside }];
    }
    case "chose":
      return event.drawn ? note(`${event.actor}'s ballot was drawn from its alternatives: ${event.reason}`) : [];
    case "balloted":
      return note(`${event.actor}'s sealed ballot: ${describeOrders(event.orders)}.`);
    case "refused":
      return note(describeRefusal(event));
    case "reasoned":
      return note(`The umpire, on an unlisted order by ${event.team}: ${event.text}${describeGrounds(event)}`);
    case "screened":
      return event.holds.flatMap((hold) => {
        const verb = { review: "holds", flag: "flags", replace: "replaces" }[event.policy];
        return note(
          `The filter ${verb} ${event.team}'s order ${quoteOrder(hold.held.order)}. Milder, and as good: ${quoted(describeMilder(hold))}.`,
        );
      });
    case "reviewed":
      return note(
        `${event.team}'s held order: ${FATES[event.verdict].toLowerCase()}.${event.note ? ` ${event.note}` : ""}`,
      );
    case "ordered":
      return event.orders === null
        ? note(`${event.team} has no orders, because a model would not play.`)
        : note(`${event.team} orders: ${describeOrders(event.orders)}.`);
    case "resolved":
      return event.odds === 1
        ? []
        : note(`Dice for ${event.team}'s ${quoteOrder(event.order)}: ${describeDice(event).toLowerCase()}.`);
    case "observed":
      return event.hidden ? note(`Known to ${list(event.to)}: ${describeSighting(event)}`) : [];
    case "narrated":
      return ["model", "retry", "person"].includes(event.wording) ? note(`Bulletin: ${event.text}`) : [];
    case "ended":
      return [{ kind: "heading", text: "The end" }, ...note(event.ending ?? "The last round has been played.")];
    default:
      return [];
  }
}

export function toBlock(passage: TranscriptPassage, number?: number): Block {
  const { kind, text } = passage;
  if (kind === "speech") return { kind, speaker: passage.actor, text, number, direction: passage.aside };
  return kind === "heading" ? mainHeading(text) : { kind, text };
}

/** Speeches are numbered as `fork` and `explain` count them. */
export function buildTranscript(log: WargameLog, history: WargameHistory, label: string): PlainReport {
  const { scenario } = history;
  let turn = 0;
  const body = log.flatMap((event) => {
    if (event.type === "moved" && scenario.variables.length > 0) {
      const values = scenario.variables.map(({ key, name }) => `${name} ${event.world[key]}`);
      return aside([{ emphasis: `${values.join("; ")}.` }]);
    }
    const intentions = describeIntention(event, history).map((text): TranscriptPassage => ({ kind: "note", text }));
    return [...listPassages(event), ...intentions].map((passage) =>
      toBlock(passage, passage.kind === "speech" ? ++turn : undefined),
    );
  });
  const opening = `${label}. This is the umpire's record: it holds what every team kept from the others.`;
  return { title: scenario.title, sharing: "private", blocks: [text(opening), text(scenario.situation), ...body] };
}
