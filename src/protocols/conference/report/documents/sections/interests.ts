import { groupBy } from "../../../../../core/groups.js";
import { aside, type Block, heading, present, type Section } from "../../../../../report/blocks.js";
import { count, list } from "../../../../../report/prose.js";
import { capFindings, type Finding } from "../../findings/finding.js";
import { describeMargin, describeWants, listEstimatedSignatures, listMissedGains } from "../../findings/interests.js";
import { describeValue, readThoughts, type Thought } from "../../findings/thoughts.js";
import type { Proceedings } from "../../record/proceedings.js";
import { citeFinding, listFindings } from "../evidence.js";

const MOST_ACTORS = 12;
const MOST_LISTED = 4;

/** A thought, with the speech that it lay behind, if it has a number. */
type Placed = Thought & { readonly speeches: readonly number[] };

/** Its latest values that weigh most: the largest changes of mind, and the riders that it cared about. */
function listMovers(proceedings: Proceedings, thoughts: readonly Placed[]): Finding[] {
  const values = thoughts.flatMap(({ values, speeches }) => values.map((value) => ({ value, speeches })));
  const measure = ({ value }: (typeof values)[number]): number => Math.abs(value.points - (value.before ?? 0));
  return [...new Map(values.map((each) => [JSON.stringify(each.value.item), each])).values()]
    .filter((each) => measure(each) > 0)
    .sort((a, b) => measure(b) - measure(a))
    .slice(0, MOST_LISTED)
    .map(({ value, speeches }) => ({ text: describeValue(proceedings, value), speeches }));
}

function buildActor(
  proceedings: Proceedings,
  name: string,
  thoughts: readonly Placed[],
  marks: readonly Finding[],
): Block[] {
  const bluffs = thoughts.flatMap(({ bluffs, speeches }) => bluffs.map((text) => ({ text, speeches })));
  const repeated = [...groupBy(bluffs, ({ text }) => text)].map(([text, all]) => ({
    text,
    speeches: all.flatMap(({ speeches }) => speeches).slice(0, 6),
  }));
  const noted = thoughts
    .filter(({ notes, speeches }) => notes && speeches.length > 0)
    .map(({ notes, speeches }) => ({ text: notes, speeches }));
  const facts: [string, readonly Finding[]][] = [
    ["Wanted", [{ text: describeWants(proceedings, name) }]],
    ["Came away with", [{ text: describeMargin(proceedings, name) }, ...marks]],
    ["What moved it", listMovers(proceedings, thoughts)],
    ["Said against believed", capFindings(repeated, MOST_LISTED)],
    ["Notes at their first speech", noted.slice(0, 1)],
    ["Notes at their last", noted.slice(1).slice(-1)],
  ];
  const filled = facts.filter(([, findings]) => findings.length > 0);
  return [
    heading(name),
    {
      kind: "facts",
      facts: filled.map(([label, findings]) => ({ label, items: findings.map((each) => citeFinding(each)) })),
    },
  ];
}

/** For the private report of a run with free actors. */
export function buildInterestsSections(proceedings: Proceedings): Section[] {
  const { log, actors, speeches } = proceedings;
  const numbers = new Map(speeches.map(({ seq, number }) => [seq, [number]]));
  const placed = [...readThoughts(log)].map(([seq, thought]) => ({ ...thought, speeches: numbers.get(seq) ?? [] }));
  const thoughts = groupBy(placed, ({ actor }) => actor);
  if (!actors.some((name) => thoughts.has(name))) return [];
  const marks = listEstimatedSignatures(proceedings);
  const bluffers = actors.filter((name) => thoughts.get(name)?.some(({ bluffs }) => bluffs.length > 0));
  const findings = [
    bluffers.length > 0 && `${count(bluffers.length, "actor")} said one thing and believed another`,
    marks.length > 0 && `${count(marks.length, "signature rests", "signatures rest")} on the signer’s own estimate`,
  ].filter((finding) => finding !== false);
  const missed = listMissedGains(proceedings);
  const blocks = present(
    aside(
      "Figures are in each actor’s own points, and cannot be compared between actors. What a rider or a new option is worth is the actor’s own estimate.",
    ),
    ...actors.slice(0, MOST_ACTORS).flatMap((name) =>
      buildActor(
        proceedings,
        name,
        thoughts.get(name) ?? [],
        marks.filter(({ actor }) => actor === name),
      ),
    ),
    actors.length > MOST_ACTORS && aside(`The transcript has the notes of the other ${actors.length - MOST_ACTORS}.`),
    missed.length > 0 && heading("Left on the table"),
    listFindings(missed),
  );
  const title = list(findings) || "No gap showed between what was said and what was believed";
  return [{ id: "interests", kicker: "What each side really wanted", heading: title, blocks }];
}
