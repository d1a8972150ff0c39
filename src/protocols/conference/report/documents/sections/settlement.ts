import { groupBy } from "../../../../../core/groups.js";
import { asSentence } from "../../../../../mind/text.js";
import { type Block, bullets, type ListItem } from "../../../../../report/blocks.js";
import { list, quoted } from "../../../../../report/prose.js";
import { describeFate, listTrades } from "../../findings/compromises.js";
import { listCounteroffers } from "../../findings/dissent.js";
import { capFindings, type Finding } from "../../findings/finding.js";
import { getQuestion, quoteOption, quoteTerm, quoteTerms } from "../../findings/naming.js";
import { listLostRiders, listPromises } from "../../findings/riders.js";
import { listEvents } from "../../record/log.js";
import { getSides } from "../../record/positions.js";
import type { Proceedings } from "../../record/proceedings.js";
import { citeFinding, citeSpeeches } from "../evidence.js";

/** A list under its heading. It is left out if it is empty. */
interface SettlementPart {
  readonly heading: string;
  readonly items: readonly ListItem[];
}

export function buildParts(parts: readonly SettlementPart[], level: 2 | 3): Block[] {
  return parts.flatMap(({ heading, items }): Block[] =>
    items.length > 0 ? [{ kind: "heading", level, text: heading }, bullets(items)] : [],
  );
}

/** Where the parties last stood on each topic that divided them, and what each would have signed. */
function listDivisions(proceedings: Proceedings): Finding[] {
  const { setting, positions, tabled } = proceedings;
  const offers = listCounteroffers(proceedings).map(({ actor, changes, speech }) => ({
    text: `${actor} offered to sign with ${quoteTerms(setting, changes)}.`,
    speeches: speech ? [speech.number] : [],
  }));
  if (tabled && offers.length > 0) return [...capFindings(offers)];
  return setting.topics.flatMap(({ id }) => {
    const camps = [...groupBy(getSides(positions.last, id), ([, option]) => option)].map(
      ([option, camp]) =>
        `${list(
          camp.map(([actor]) => actor),
          6,
        )} for ${quoteOption(setting, id, option)}`,
    );
    return camps.length > 1 ? [{ text: `${getQuestion(setting, id)} ${camps.slice(0, 6).join("; ")}.` }] : [];
  });
}

/** With no deal, where the gap lay. With one, what it leaves open. */
export function listGaps(proceedings: Proceedings, file: string): SettlementPart {
  const { deal, isOver, minutes } = proceedings;
  const written = (minutes?.gaps ?? []).map(({ text, turns }) => ({ text, speeches: turns }));
  const gaps = written.length > 0 || deal || !isOver ? written : listDivisions(proceedings);
  return { heading: deal ? "Left open" : "Where the gap lay", items: gaps.map((gap) => citeFinding(gap, file)) };
}

/** The minutes' account of each party's bargain, then every trade that was agreed, with code's record of its fate. */
export function listExchanges(proceedings: Proceedings, file: string): ListItem[] {
  const { minutes, setting, deal } = proceedings;
  const [gives, gets] = deal ? ["Gave", "Got"] : ["Offered", "Wanted"];
  const written = (minutes?.exchanges ?? []).map(({ party, gave, got, turns }) => [
    { strong: `${party}.` },
    ` ${asSentence(`${gives}: ${gave}`)} ${asSentence(`${gets}: ${got}`)}`,
    ...citeSpeeches(turns, file),
  ]);
  const trades = listTrades(proceedings).map((trade) => {
    const { actor, partner, give, get, speech } = trade;
    const text = `A trade: ${actor} backed ${quoteTerm(setting, give)}, and ${partner} backed ${quoteTerm(setting, get)}. ${describeFate(proceedings, trade)}`;
    return citeFinding({ text, speeches: [speech.number] }, file);
  });
  return [...written, ...trades];
}

/** A refusal is never lost: where the minutes leave one out, the refuser's own words stand in. */
function listReservations({ minutes, log, moves }: Proceedings, file: string): ListItem[] {
  const written = minutes?.reservations ?? [];
  const isUntold = (actor: string): boolean => !written.some(({ party }) => party === actor);
  const votes = listEvents(log, "voted").filter(({ actor, accepts }) => isUntold(actor) && !(minutes && accepts));
  const walkouts = moves.filter(({ actor, move }) => move.kind === "leave" && isUntold(actor));
  return [
    ...written.map(({ party, text, turns }) => [{ strong: `${party}:` }, ` ${text}`, ...citeSpeeches(turns, file)]),
    ...votes.flatMap(({ actor, accepts, text }) =>
      text ? [[{ strong: `${actor}, ${accepts ? "signing" : "refusing"}:` }, ` ${quoted(text)}.`]] : [],
    ),
    ...walkouts.map(({ actor, text, number }) => [
      { strong: `${actor}, walking out:` },
      ` ${quoted(text)}.`,
      ...citeSpeeches([number], file),
    ]),
  ];
}

/** What was said, promised or proposed, and is no part of the package. */
export function listOutside(proceedings: Proceedings, file: string): SettlementPart[] {
  const cite = (findings: readonly Finding[]): ListItem[] => findings.map((finding) => citeFinding(finding, file));
  return [
    { heading: "Reservations and dissent", items: listReservations(proceedings, file) },
    { heading: "Promised outside the deal", items: cite(listPromises(proceedings)) },
    { heading: "Riders that were left out", items: cite(listLostRiders(proceedings)) },
  ];
}
