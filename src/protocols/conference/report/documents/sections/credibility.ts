import type { HeatCell } from "../../../../../drawings/heat.js";
import { aside, present, type Section } from "../../../../../report/blocks.js";
import { count, percent } from "../../../../../report/prose.js";
import { type Credibility, measureCredibility } from "../../findings/credibility.js";
import { capFindings } from "../../findings/finding.js";
import type { Proceedings } from "../../record/proceedings.js";
import { listFindings } from "../evidence.js";

function toCell(link: Credibility["links"][number][number]): HeatCell {
  if (!link) return { share: 0, figure: "–" };
  const [first, last] = [percent(link.first), percent(link.last)];
  return first === last
    ? { share: link.last, figure: last }
    : { share: link.last, figure: `${first} → ${last}`, mark: "changed during the run" };
}

export function buildCredibilitySection(proceedings: Proceedings): Section {
  const { actors } = proceedings;
  const { links, changes } = measureCredibility(proceedings);
  const levels = new Set(links.flat().flatMap((link) => (link ? [link.first, link.last].map(percent) : [])));
  const rows = links.map((row, seat) => ({ label: actors[seat] ?? "", cells: row.map(toCell) }));
  const heading =
    changes.length > 0
      ? `Trust changed over ${count(changes.length, "claim or promise", "claims and promises")}`
      : "No claim or promise was put to the test, so trust did not change";
  const blocks = present(
    levels.size > 1 && { kind: "heat", plot: { corner: "Listener ↓, speaker →", columns: actors, rows } },
    levels.size > 1 &&
      aside(
        "How much of a speaker’s point each listener believes, averaged over the topics. It starts at 50% unless the author set it.",
      ),
    listFindings(capFindings(changes, 12)),
  );
  return { id: "credibility", kicker: "Who believes whom", heading, blocks };
}
