import { own } from "../../../../../core/groups.js";
import { type Markup, markup } from "../../../../../drawings/markup.js";
import { section } from "../../../../../report/page.js";
import { count, list } from "../../../../../report/prose.js";
import { capped } from "../../findings/finding.js";
import { optionName, optionWords } from "../../findings/naming.js";
import { tabledTitle } from "../../findings/outcome.js";
import { listMovers, listShifts } from "../../findings/shifts.js";
import { buildSides, type TopicSides } from "../../record/positions.js";
import type { Proceedings } from "../../record/proceedings.js";
import { findingList } from "./findings.js";

interface PositionColumn {
  readonly label: string;
  readonly said: TopicSides;
  readonly held: TopicSides;
}

/** Columns in a row through which an actor's position stayed the same. */
interface PositionStretch {
  readonly labels: string[];
  readonly said: string | undefined;
  /** Only where it differs from what was said. */
  readonly held: string | undefined;
}

/** With more columns than this, each stretch carries its own label instead. */
const MOST_COLUMNS = 6;
const HUES = [208, 32, 150, 320, 58, 265, 0, 182];

function listColumns({ positions, actors }: Proceedings, topic: string): PositionColumn[] {
  const rounds = positions.standings
    .filter((standing) => standing.topic === topic)
    .map(({ round, said, held }) => ({ label: `Round ${round}`, said, held }));
  const columns = [{ label: "Opening", said: buildSides(positions.first, topic), held: new Map() }, ...rounds];
  const last = buildSides(positions.last, topic);
  const movedLater = actors.some((actor) => last.get(actor) !== columns.at(-1)?.said.get(actor));
  return movedLater ? [...columns, { label: "Later", said: last, held: new Map() }] : columns;
}

function listStretches(columns: readonly PositionColumn[], actor: string): PositionStretch[] {
  const stretches: PositionStretch[] = [];
  for (const column of columns) {
    const said = column.said.get(actor);
    const held = column.held.get(actor) === said ? undefined : column.held.get(actor);
    const last = stretches.at(-1);
    if (last && last.said === said && last.held === held) last.labels.push(column.label);
    else stretches.push({ labels: [column.label], said, held });
  }
  return stretches;
}

function topicStrips(
  proceedings: Proceedings,
  { id, question, options }: Proceedings["setting"]["topics"][number],
): Markup {
  const { setting, actors, tabled } = proceedings;
  const columns = listColumns(proceedings, id);
  const hue = (option: string): number => HUES[Object.keys(options).indexOf(option) % HUES.length] ?? 0;
  const words = (option: string): string => optionWords(setting, { topic: id, option });

  function cell({ labels, said, held }: PositionStretch): Markup {
    const when = labels.length > 1 ? `${labels[0]} to ${labels.at(-1)?.toLowerCase()}` : labels[0];
    const colour = said !== undefined && markup` class="side" style="--hue:${hue(said)}"`;
    const secret =
      held !== undefined && markup`<span class="held" style="--hue:${hue(held)}">Privately: ${words(held)}</span>`;
    return markup`<td colspan="${labels.length}"${colour}><span class="when">${when}</span>${said === undefined ? "No position" : words(said)}${secret}</td>`;
  }

  const outcome = own(tabled, id);
  return markup`<div class="item"><h3>${question}</h3>
${outcome !== undefined && markup`<p class="aside">${tabledTitle(proceedings)}: ${optionName(setting, id, outcome)}</p>`}
<table class="strips${columns.length > MOST_COLUMNS && " long"}"><thead><tr><th scope="col">Actor</th>${columns.map(({ label }) => markup`<th scope="col">${label}</th>`)}</tr></thead>
<tbody>${actors.map((actor) => markup`<tr><th scope="row">${actor}</th>${listStretches(columns, actor).map(cell)}</tr>\n`)}</tbody></table>
<div class="moves">${findingList(capped(listShifts(proceedings, id), 12))}</div></div>\n`;
}

function writeHeading(proceedings: Proceedings): string {
  const { actors, positions } = proceedings;
  const movers = listMovers(proceedings);
  const hiding = actors.filter((actor) =>
    positions.standings.some(({ said, held }) => held.has(actor) && held.get(actor) !== said.get(actor)),
  );
  const who = (names: readonly string[]): string => (names.length > 2 ? count(names.length, "actor") : list(names));
  const moved = `${who(movers) || "Nobody"} changed position in debate`;
  return hiding.length > 0 ? `${moved}; ${who(hiding)} privately held another view` : moved;
}

export function positionsSection(proceedings: Proceedings): Markup {
  const kicker = "Positions by round";
  if (proceedings.positions.first.size === 0 && proceedings.speeches.length === 0) {
    return section("positions", kicker, "No position has been declared", false);
  }
  return section("positions", kicker, writeHeading(proceedings), [
    markup`<p class="aside">Each bar is what an actor stood for aloud when the round ended.${proceedings.sharing === "private" && " Where its secret ballot differed, that is shown inside the bar; nobody in the room saw it."}</p>`,
    proceedings.setting.topics.map((topic) => topicStrips(proceedings, topic)),
  ]);
}
