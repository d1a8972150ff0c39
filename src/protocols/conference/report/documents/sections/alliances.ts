import type { Markup } from "../../../../../drawings/markup.js";
import { present, type Section } from "../../../../../report/blocks.js";
import { count, list } from "../../../../../report/prose.js";
import { capFindings } from "../../findings/finding.js";
import { findAlliances, type SeatedAlliance } from "../../findings/seating.js";
import type { Proceedings } from "../../record/proceedings.js";
import { listFindings } from "../evidence.js";

export function buildAlliancesSection(proceedings: Proceedings, seating: Markup): Section {
  const alliances = findAlliances(proceedings);
  const pair = ({ between }: SeatedAlliance): string => list(between.map((seat) => proceedings.actors[seat] ?? ""));
  const findings = alliances.map((alliance) => {
    const deed = {
      trade: `struck ${count(alliance.strength, "trade")}`,
      support: `were allies in ${count(alliance.strength, "speech", "speeches")}`,
      shared: `took the same side on ${count(alliance.strength, "divided topic")}`,
    }[alliance.kind];
    return { text: `${pair(alliance)} ${deed}.`, speeches: alliance.speeches.slice(0, 6) };
  });
  const pairs = new Set(alliances.map(({ between }) => between.join())).size;
  const heading = pairs > 0 ? `${count(pairs, "pair")} of actors were allies` : "No alliance formed";
  const blocks = present(
    { kind: "picture", svg: seating, description: "Seating and alliances", file: "seating.svg" },
    listFindings(capFindings(findings, 12)),
  );
  return { id: "alliances", kicker: "The table", heading, blocks };
}
