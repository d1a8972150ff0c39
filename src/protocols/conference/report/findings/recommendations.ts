import { own, tally } from "../../../../core/groups.js";
import { count, list } from "../../../../report/prose.js";
import type { ReportedTerm } from "../record/log.js";
import { getSides, listHolders } from "../record/positions.js";
import type { Proceedings } from "../record/proceedings.js";
import { describeFate, listTrades, type ReportedTrade } from "./compromises.js";
import { findObjections, listCounteroffers, wasAnswered } from "./dissent.js";
import { type Finding, toQuotation } from "./finding.js";
import { describeRule, getOptionText, getQuestion, hasTerm, quoteOption, quoteTerm, quoteTerms } from "./naming.js";
import { listRefusers } from "./outcome.js";

export interface Recommendation {
  readonly source: "topic" | "trade" | "safeguard";
  /** Only what the vote adopted is `agreed`. */
  readonly status: "agreed" | "did not pass" | "not put to a vote";
  readonly title: string;
  /** The question that it answers, if it has just one. */
  readonly question?: string;
  readonly action: Finding;
  readonly condition: string;
  readonly backing: string;
  readonly dissent: readonly Finding[];
}

export interface Recommendations {
  readonly asked: number;
  readonly items: readonly Recommendation[];
  /** Says so when the log supports fewer than were asked for. */
  readonly shortfall: string | undefined;
}

type Objections = ReturnType<typeof findObjections>;

const MOST_QUOTED = 5;

/** The tabled option of each topic or, before any draft, the one most backed in a debate that has begun. */
function leadingTerms({ setting, tabled, positions, speeches }: Proceedings): ReportedTerm[] {
  const backing = ({ topic, option }: ReportedTerm): number =>
    listHolders(getSides(positions.last, topic), option).length;
  return setting.topics
    .flatMap(({ id }) => {
      const [leading] = [...tally(getSides(positions.last, id).values())].sort((a, b) => b[1] - a[1]);
      const option = own(tabled, id) ?? (speeches.some(({ during }) => during === id) ? leading?.[0] : undefined);
      return option === undefined ? [] : [{ topic: id, option }];
    })
    .sort((a, b) => backing(b) - backing(a));
}

function getStatus({ count: counted, deal }: Proceedings, terms: readonly ReportedTerm[]): Recommendation["status"] {
  if (terms.every((term) => hasTerm(deal, term))) return "agreed";
  return terms.every((term) => hasTerm(counted?.package, term)) ? "did not pass" : "not put to a vote";
}

function listDissent(proceedings: Proceedings, term: ReportedTerm, objections: Objections): Finding[] {
  const { actors, positions, setting, count: counted } = proceedings;
  const sides = getSides(positions.last, term.topic);
  const refusers = listRefusers(proceedings);
  const opposed = actors.filter((actor) => (sides.get(actor) ?? term.option) !== term.option);
  const ranked = opposed.sort((a, b) => Number(refusers.includes(b)) - Number(refusers.includes(a)));
  const findings = ranked.slice(0, MOST_QUOTED).map((actor): Finding => {
    const vote = refusers.includes(actor)
      ? " and refused the package"
      : counted?.accepted.includes(actor)
        ? ", but accepted the package"
        : "";
    const text = `${actor} last stood for ${quoteOption(setting, term.topic, sides.get(actor) ?? "")}${vote}.`;
    const [objection] = objections(actor, term);
    return objection ? { text, quotation: toQuotation(objection) } : { text };
  });
  const rest = ranked.slice(MOST_QUOTED);
  if (rest.length > 0) findings.push({ text: `${list(rest)} also stood for something else.` });
  const others = refusers.filter((actor) => !opposed.includes(actor));
  if (others.length > 0) findings.push({ text: `${list(others)} refused the package as a whole.` });
  return findings;
}

function describeCondition(proceedings: Proceedings, term: ReportedTerm): string {
  const { setting, deal } = proceedings;
  if (!deal) return `It binds nobody unless it is part of a package accepted by ${describeRule(setting)}.`;
  const bargains = listTrades(proceedings).flatMap(({ actor, partner, give, get, honoured }) => {
    if (!honoured || ![give.topic, get.topic].includes(term.topic)) return [];
    const [who, price] = give.topic === term.topic ? [actor, get] : [partner, give];
    return [`${who} backs it in return for ${quoteTerm(setting, price)}.`];
  });
  const rest = setting.topics.length - 1;
  const whole =
    rest > 0
      ? `Only together with the deal’s ${rest === 1 ? "other term" : `${rest} other terms`}.`
      : "No condition was attached.";
  return [whole, ...bargains.slice(0, MOST_QUOTED)].join(" ");
}

function fromTopic(proceedings: Proceedings, term: ReportedTerm, objections: Objections): Recommendation {
  const { setting, positions, deal, count: counted } = proceedings;
  const backers = listHolders(getSides(positions.last, term.topic), term.option);
  const signers = counted?.accepted ?? [];
  const words = quoteOption(setting, term.topic, term.option);
  const proposers = list(backers.length > 0 ? backers : signers, 8);
  const proposal = proposers
    ? `${proposers} would adopt ${words}.`
    : `The package has ${words}, which nobody stood for.`;
  const along = signers.filter((actor) => !backers.includes(actor));
  const stood = list(backers) || "Nobody";
  return {
    source: "topic",
    status: getStatus(proceedings, [term]),
    title: getOptionText(setting, term),
    question: getQuestion(setting, term.topic),
    action: { text: deal ? `${list(signers, 8)} will adopt ${words}.` : proposal },
    condition: describeCondition(proceedings, term),
    backing:
      along.length > 0 ? `${stood} stood for it; ${list(along)} accepted it as part of the package.` : `${stood}.`,
    dissent: listDissent(proceedings, term, objections),
  };
}

function fromTrade(proceedings: Proceedings, trade: ReportedTrade): Recommendation {
  const { setting, positions, actors } = proceedings;
  const { actor, partner, give, get } = trade;
  const dissent = [give, get].flatMap((term) => {
    const sides = getSides(positions.last, term.topic);
    const opposed = actors.filter((each) => (sides.get(each) ?? term.option) !== term.option);
    return opposed.length > 0 ? [{ text: `${list(opposed)} did not stand for ${quoteTerm(setting, term)}.` }] : [];
  });
  const refusers = listRefusers(proceedings).filter((each) => each === actor || each === partner);
  if (refusers.length > 0) dissent.push({ text: `${list(refusers)} later refused the package.` });
  const status = getStatus(proceedings, [give, get]);
  return {
    source: "trade",
    status: status === "agreed" && refusers.length > 0 ? "not put to a vote" : status,
    title: `${trade.honoured ? "Keep" : "Return to"} the trade between ${actor} and ${partner}`,
    action: {
      text: `${actor} backs ${quoteTerm(setting, give)}, and ${partner} backs ${quoteTerm(setting, get)}.`,
      quotation: toQuotation(trade.speech),
    },
    condition: `Each only for as long as the other does. ${describeFate(proceedings, trade)}`,
    backing: `${actor} and ${partner}.`,
    dissent,
  };
}

const UNASKED = [{ text: "Unknown: nobody was asked." }];

function fromObjections(proceedings: Proceedings, term: ReportedTerm, objections: Objections): Recommendation[] {
  const { actors, positions, setting, deal } = proceedings;
  const sides = getSides(positions.last, term.topic);
  return actors.flatMap((actor): Recommendation[] => {
    if ((sides.get(actor) ?? term.option) === term.option) return [];
    const open = objections(actor, term).find((speech) => !wasAnswered(proceedings, speech, term.topic));
    if (!open) return [];
    const words = quoteOption(setting, term.topic, term.option);
    const who = deal ? "The signers" : "Its backers";
    return [
      {
        source: "safeguard",
        status: "not put to a vote",
        title: `Answer the objection from ${actor}`,
        question: getQuestion(setting, term.topic),
        action: {
          text: `${who} should answer this case against ${words}, which nobody challenged.`,
          quotation: toQuotation(open),
        },
        condition: deal ? "Before that term takes effect." : "Before that term is put to a vote.",
        backing: `${actor} raised the objection. The safeguard is drawn from the record; nobody moved it.`,
        dissent: UNASKED,
      },
    ];
  });
}

function fromCounteroffers(proceedings: Proceedings): Recommendation[] {
  const { setting, deal, positions } = proceedings;
  return listCounteroffers(proceedings).map(({ actor, changes, speech }) => {
    const holders = changes.flatMap(({ topic }) => {
      const tabled = own(proceedings.tabled, topic) ?? "";
      const names = listHolders(getSides(positions.last, topic), tabled).filter((each) => each !== actor);
      const text = `${list(names)} stood for ${quoteTerm(setting, { topic, option: tabled })}, which it replaces.`;
      return names.length > 0 ? [{ text }] : [];
    });
    return {
      source: "safeguard",
      status: "not put to a vote",
      title: `Take up the offer from ${actor}`,
      action: {
        text: `The ${setting.chair.absent ? "parties" : "chair"} should test the package again with ${quoteTerms(setting, changes)}.`,
        ...(speech ? { quotation: toQuotation(speech) } : {}),
      },
      condition: deal ? `If the signers want ${actor} in the deal.` : "If the talks go on.",
      backing: `${actor}, who offered to sign that package.`,
      dissent: holders.length > 0 ? holders : UNASKED,
    };
  });
}

/** Ranked: one a topic, widest backing first; then accepted trades; then safeguards drawn from dissent. */
export function buildRecommendations(proceedings: Proceedings): Recommendations {
  const asked = proceedings.scenario.recommendations ?? proceedings.setting.topics.length;
  const objections = findObjections(proceedings);
  const terms = leadingTerms(proceedings);
  const trades = listTrades(proceedings)
    .filter(({ withdrawal }) => !withdrawal)
    .sort((a, b) => Number(b.honoured) - Number(a.honoured));
  const items = [
    ...terms.map((term) => fromTopic(proceedings, term, objections)),
    ...trades.map((trade) => fromTrade(proceedings, trade)),
    ...fromCounteroffers(proceedings),
    ...terms.toReversed().flatMap((term) => fromObjections(proceedings, term, objections)),
  ].slice(0, asked);
  const shortfall = `The scenario asks for ${count(asked, "recommendation")}, but the record supports ${items.length || "none"}.`;
  return { asked, items, shortfall: items.length < asked ? shortfall : undefined };
}

export function writeRecommendationsHeading({ deal, isOver }: Proceedings, { items }: Recommendations): string {
  if (items.length === 0) return "No recommendations";
  if (!isOver) return `${count(items.length, "proposal")} so far, with no vote yet`;
  if (!deal) return `${count(items.length, "recommendation")}: proposals that did not pass`;
  const agreed = items.filter(({ status }) => status === "agreed").length;
  const share = agreed < items.length ? `${agreed} of them agreed` : agreed === 1 ? "agreed" : "all agreed";
  return `${count(items.length, "recommendation")}, ${share}`;
}

export const STATUS_WORDS: Readonly<Record<Recommendation["status"], string>> = {
  agreed: "Agreed",
  "did not pass": "Proposal: did not pass",
  "not put to a vote": "Proposal: not put to a vote",
};
