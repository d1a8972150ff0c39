import { asSentence } from "../../../../../mind/text.js";
import { type Block, type ListItem, present, type TextSpan, text } from "../../../../../report/blocks.js";
import { listTerms } from "../../../moves/move.js";
import { addUp, describeSum } from "../../../moves/totals.js";
import { describeRider, getOptionText, getQuestion, quoteOption } from "../../findings/naming.js";
import { describePackageStatus } from "../../findings/outcome.js";
import { describeOrigin, listTabledRiders } from "../../findings/riders.js";
import type { Proceedings } from "../../record/proceedings.js";
import { citeSpeeches } from "../evidence.js";

/** The package on the table, exactly as it was voted on. It has no rows before the first draft. */
function buildTermsTable(proceedings: Proceedings): Block {
  const { setting, tabled = {} } = proceedings;
  const rows = [
    ...listTerms(tabled).map((term) => [getQuestion(setting, term.topic), getOptionText(setting, term)]),
    ...listTabledRiders(proceedings).map((rider) => [describeOrigin(rider), describeRider(rider)]),
  ];
  return { kind: "table", columns: ["Question", describePackageStatus(proceedings)], rows };
}

/** A model's wording of a term is followed by the term itself, which is what binds. */
function listClauses(proceedings: Proceedings, file: string): ListItem[] {
  const { setting, tabled = {}, minutes } = proceedings;
  const terms = listTerms(tabled).map((term): TextSpan[] => {
    const clause = minutes?.clauses.find(({ topic }) => topic === term.topic);
    const words = getOptionText(setting, term);
    if (!clause) return [`${getQuestion(setting, term.topic)} ${asSentence(words)}`];
    const isVerbatim = clause.text.toLowerCase().includes(words.toLowerCase().replace(/\.$/u, ""));
    const exact = { small: [{ emphasis: `As tabled: ${quoteOption(setting, term.topic, term.option)}.` }] };
    return [clause.text, ...(isVerbatim ? [] : [" ", exact]), ...citeSpeeches(clause.turns, file)];
  });
  const riders = listTabledRiders(proceedings).map((rider): TextSpan[] => [
    `${describeRider(rider)} `,
    { small: [{ emphasis: `${describeOrigin(rider)}.` }] },
    ...citeSpeeches(rider.speech ? [rider.speech] : [], file),
  ]);
  return [...terms, ...riders];
}

/** The package on the table: as clauses if a model wrote the meeting up, and otherwise as a table. */
export function buildTerms(proceedings: Proceedings, file = ""): Block[] {
  const { setting, tabled, minutes } = proceedings;
  const sums = (tabled ? addUp({ topics: setting.topics, setting }, tabled) : []).map((sum) => text(describeSum(sum)));
  if (!minutes || !tabled) return present(buildTermsTable(proceedings), ...sums);
  return [
    { kind: "heading", level: file ? 2 : 3, text: describePackageStatus(proceedings) },
    { kind: "list", numbered: true, items: listClauses(proceedings, file) },
    ...sums,
  ];
}
