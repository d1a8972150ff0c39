import { splitIntoGroups } from "../../../core/groups.js";
import { capitalised } from "../../../core/language.js";
import { aside, type Section } from "../../../report/blocks.js";
import { count } from "../../../report/prose.js";
import { listEvents, type WargameHistory } from "../lens/history.js";

/** Whatever code refused or replaced of what a free model decided. */
export function buildOverridesSection({ chapters }: WargameHistory): Section | null {
  const overrides = chapters.flatMap(({ events }) => listEvents(events, "overridden"));
  if (overrides.length === 0) return null;
  const sentBack = overrides.filter(({ fate }) => fate === "sent back").length;
  const groups = splitIntoGroups(overrides, ({ actor, what, fate, reason }) =>
    JSON.stringify([actor, what, fate, reason]),
  );
  const rows = groups.flatMap(([first, ...rest]) =>
    first
      ? [
          [
            first.actor,
            { text: capitalised(first.what), note: first.reason },
            capitalised(first.fate),
            `${rest.length + 1}`,
          ],
        ]
      : [],
  );
  return {
    id: "overrides",
    kicker: "Overrides",
    heading: `Code overrode a model ${count(overrides.length, "time")}: ${sentBack} sent back, ${overrides.length - sentBack} dropped or replaced`,
    blocks: [
      { kind: "table", columns: ["Who", "What, and why", "What became of it", "Times"], rows },
      aside("Orders that the escalation filter held are counted under escalation."),
    ],
  };
}
