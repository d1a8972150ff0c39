import { aside, present, type Section } from "../../../../../report/blocks.js";
import { count } from "../../../../../report/prose.js";
import { buildBargaining, type DealWorth, type DemandHistory } from "../../findings/bargaining.js";
import { capFindings } from "../../findings/finding.js";
import { formatPoints } from "../../findings/naming.js";
import type { Proceedings } from "../../record/proceedings.js";
import { listFindings } from "../evidence.js";

const ASKS_SHOWN = 8;

function formatScore(value: DealWorth | undefined): string {
  if (value === null) return "Unknown";
  return value === undefined ? "None" : formatPoints(value);
}

function buildRow({ actor, asks, tabled, walkAway }: DemandHistory): string[] {
  const all = asks.map(formatScore);
  const shown = all.length > ASKS_SHOWN ? [...all.slice(0, 2), "…", ...all.slice(3 - ASKS_SHOWN)] : all;
  return [actor, shown.join(" → "), formatScore(tabled), formatScore(walkAway)];
}

export function buildBargainingSection(proceedings: Proceedings): Section {
  const { demands, caucuses, holds, alliances } = buildBargaining(proceedings);
  const lowered = demands.filter(({ asks }) => asks.some((ask) => ask !== null && ask < (asks[0] ?? 0))).length;
  const parts = [
    demands.length > 0 && `${lowered} of ${count(demands.length, "actor")} lowered their demands`,
    alliances.formed > 0 &&
      `${count(alliances.formed, "private alliance")} formed, and ${alliances.broken || "none"} broke`,
  ];
  const columns = [
    "Actor",
    "From their first positions, what they would sign",
    proceedings.deal ? "The deal" : "Last package",
    "Walk-away value",
  ];
  return {
    id: "bargaining",
    kicker: "Behind the offers",
    heading: parts.filter(Boolean).join("; ") || "No private alliance formed",
    blocks: present(
      demands.length > 0 &&
        aside(
          "In each actor’s own scores, which nobody else saw. Rows cannot be compared with each other. Riders and invented options count at the actor’s own estimate, and a package with an option that it never valued is of unknown worth.",
        ),
      { kind: "table", columns, rows: demands.map(buildRow), figures: true },
      listFindings([...capFindings(caucuses, 12), ...capFindings(holds, 12)]),
    ),
  };
}
