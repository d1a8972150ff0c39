import { own } from "../../../../../core/groups.js";
import type { StripCell, StripLabel } from "../../../../../drawings/strips.js";
import { aside, type Block, heading, present, type Section } from "../../../../../report/blocks.js";
import { count, list } from "../../../../../report/prose.js";
import { capFindings } from "../../findings/finding.js";
import { getOptionText, quoteOption } from "../../findings/naming.js";
import { describePackageStatus } from "../../findings/outcome.js";
import { listMovers, listShifts } from "../../findings/shifts.js";
import { getSides, type TopicSides } from "../../record/positions.js";
import type { Proceedings } from "../../record/proceedings.js";
import { listFindings } from "../evidence.js";

interface PositionColumn {
  readonly label: string;
  readonly said: TopicSides;
  readonly held: TopicSides;
}

function listColumns({ positions, actors }: Proceedings, topic: string): PositionColumn[] {
  const rounds = positions.standings
    .filter((standing) => standing.topic === topic)
    .map(({ round, said, held }) => ({ label: `Round ${round}`, said, held }));
  const columns = [{ label: "Opening", said: getSides(positions.first, topic), held: new Map() }, ...rounds];
  const last = getSides(positions.last, topic);
  const movedLater = actors.some((actor) => last.get(actor) !== columns.at(-1)?.said.get(actor));
  return movedLater ? [...columns, { label: "Later", said: last, held: new Map() }] : columns;
}

function buildTopic(
  proceedings: Proceedings,
  { id, question, options }: Proceedings["setting"]["topics"][number],
): Block[] {
  const { setting, actors, tabled } = proceedings;
  const columns = listColumns(proceedings, id);
  const toLabel = (option: string, prefix = ""): StripLabel => ({
    text: prefix + getOptionText(setting, { topic: id, option }),
    colour: Object.keys(options).indexOf(option),
  });

  function buildCell(said: string | undefined, held: string | undefined): StripCell {
    const inset = held === undefined || held === said ? undefined : toLabel(held, "Privately: ");
    return { ...(said === undefined ? { text: "No position" } : toLabel(said)), inset };
  }

  const rows = actors.map((label) => ({
    label,
    cells: columns.map(({ said, held }) => buildCell(said.get(label), held.get(label))),
  }));
  const outcome = own(tabled, id);
  return present(
    heading(question),
    outcome !== undefined && aside(`${describePackageStatus(proceedings)}: ${quoteOption(setting, id, outcome)}`),
    { kind: "strips", plot: { corner: "Actor", columns: columns.map(({ label }) => label), rows } },
    listFindings(capFindings(listShifts(proceedings, id), 12)),
  );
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

export function buildPositionsSection(proceedings: Proceedings): Section {
  const { positions, speeches, sharing, setting } = proceedings;
  const section = { id: "positions", kicker: "Positions by round" };
  if (positions.first.size === 0 && speeches.length === 0)
    return { ...section, heading: "No position has been declared", blocks: [] };
  const secret =
    sharing === "private"
      ? " Where their secret ballot differed, that is shown inside the bar; nobody in the room saw it."
      : "";
  const blocks = [
    aside(`Each bar is what an actor stood for aloud when the round ended.${secret}`),
    ...setting.topics.flatMap((topic) => buildTopic(proceedings, topic)),
  ];
  return { ...section, heading: writeHeading(proceedings), blocks };
}
