import type { Survey } from "../../../core/descriptor.js";
import { createModelTest, getModel, type Settings } from "../../../core/settings.js";
import { list } from "../../../report/prose.js";
import { addUp, describeBounds, describeSum } from "../moves/totals.js";
import { listVoters } from "../rules/ratification.js";
import type { ConferenceScenario } from "../schema.js";
import { checkScenario, type ScenarioCheck } from "./check/check.js";
import type { Attached } from "./reading/protocol.js";

const NAMES_SHOWN = 6;

export function surveyScenario(scenario: Attached, settings: Settings): Survey {
  const found = checkScenario(scenario, createModelTest(settings));
  const documents = scenario.attached?.map(({ document }) => document.name) ?? [];
  return {
    dealPossible: found.deals.possible,
    seated: [...scenario.actors, ...(scenario.chair.absent ? [] : [scenario.chair])].map(({ name }) =>
      getModel(settings, name),
    ),
    estimates: found.estimates,
    derivation: found.derivation,
    summary: [
      ...describeDeals(scenario, found),
      ...describeTotals(scenario, found),
      ...describeCases(found),
      ...describeProcedure(scenario),
      ...describeGaps(scenario, found),
      ...(documents.length > 0 ? [`Actors with a model will read ${list(documents, NAMES_SHOWN)}.`] : []),
    ],
  };
}

function describeDeals({ actors, topics, injects, totals }: ConferenceScenario, { deals }: ScenarioCheck): string[] {
  const { possible, counts, example, neverSign } = deals;
  if (possible === null) return ["Cannot tell whether a deal is possible: a search of the packages found none."];
  const stuck = neverSign.length > 0 ? [`No package is good enough for ${list(neverSign, NAMES_SHOWN)}.`] : [];
  if (deals.withinTotals === 0) return ["No deal is possible: no package of the listed options keeps the totals."];
  if (!possible) return ["No deal is possible: no package meets enough walk-away values and red lines.", ...stuck];
  const mandates = [...actors, ...injects.flatMap(({ set = {} }) => Object.values(set))];
  if (!totals && mandates.every(({ walkAway, redLines }) => walkAway === undefined && redLines === undefined)) {
    return ["A deal is possible: no actor has a walk-away value or a red line."];
  }
  const tally = counts
    ? `: ${counts.passing} of ${counts.packages} packages pass, ${counts.unanimous} unanimously`
    : "";
  const terms = topics.flatMap(({ id, options }) => options[example?.package[id] ?? ""] ?? []);
  return [
    `A deal is possible${tally}.`,
    ...(terms.length > 0 ? [`${example?.accepted.length} of ${listVoters(actors).length} could sign this one:`] : []),
    ...terms.map((words) => `  - ${words}`),
    ...stuck,
  ];
}

function describeTotals({ topics, totals, proposal }: ConferenceScenario, { deals }: ScenarioCheck): string[] {
  const { withinTotals, counts } = deals;
  return [
    ...Object.entries(totals ?? {}).map(([name, total]) => `The total of ${name} must be ${describeBounds(total)}.`),
    ...(withinTotals && counts ? [`${withinTotals} of ${counts.packages} packages keep the totals.`] : []),
    ...(proposal
      ? [
          [
            "The meeting opens on a proposal.",
            ...addUp({ topics, setting: { totals } }, proposal).map(describeSum),
          ].join(" "),
        ]
      : []),
  ];
}

function describeCases({ atHighest, beforeNews }: ScenarioCheck): string[] {
  const found = ({ possible, counts }: ScenarioCheck["deals"]): string => {
    if (possible === null) return "a search found no deal";
    if (!possible) return "no deal is possible";
    return counts ? `${counts.passing} of ${counts.packages} would pass` : "a deal is possible";
  };
  return [
    ...(atHighest
      ? [`That is with each drawn walk-away value at its lowest. At the highest, ${found(atHighest)}.`]
      : []),
    ...(beforeNews ? [`That is once the news has changed the mandates. Before it, ${found(beforeNews)}.`] : []),
  ];
}

function describeProcedure({ chair, agenda, actors }: ConferenceScenario): string[] {
  const consulted = actors.filter(({ votes }) => votes === 0).map(({ name }) => name);
  return [
    ...(chair.absent ? ["The talks are direct: there is no chair, and the parties exchange offers."] : []),
    ...(agenda === "together" ? ["Whole packages are on the table from the start."] : []),
    ...(consulted.length > 0 ? [`Consulted, with no vote: ${list(consulted, NAMES_SHOWN)}.`] : []),
  ];
}

function describeGaps({ topics }: ConferenceScenario, { gaps }: ScenarioCheck): string[] {
  const parts = {
    "the options on": topics.flatMap(({ id, question }) => (gaps.options.includes(id) ? `“${question}”` : [])),
    "the positions of": gaps.actors.filter(({ positions }) => positions.length > 0).map(({ name }) => name),
    "the scores of": gaps.actors.filter(({ scores }) => scores).map(({ name }) => name),
    "the concerns of": gaps.actors.filter(({ concerns }) => concerns).map(({ name }) => name),
  };
  return Object.entries(parts).flatMap(([part, names]) =>
    names.length > 0 ? [`A model will fill in ${part} ${list(names, NAMES_SHOWN)}.`] : [],
  );
}
