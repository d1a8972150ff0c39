import { type Board, type Boards, EMPTY_BOARD, type Papers, paper } from "../../core/board.js";
import { listSpeakingPapers } from "../../mind/shown.js";
import { asSentence } from "../../mind/text.js";
import { listNotes } from "./report/notes.js";
import type { Wargame } from "./rules/state.js";
import { listOutlook } from "./scenario/outlook.js";
import { ORDERS } from "./scenario/schema.js";

export const wargameBoards: Boards<Wargame> = { board, papers, notes: listNotes };

function board({ setting, scenario, rules, teamStates, minds, world, phase, ending }: Wargame): Board {
  if (!setting) return EMPTY_BOARD;
  const known = [...teamStates.values()];
  // A view has no world, only what its team was last told of it.
  const readings = Object.assign(
    {},
    ...known.map(({ teamRound }) => teamRound?.results ?? teamRound?.asked.readings),
    world,
  );
  const variables = (scenario ?? rules)?.variables ?? known.flatMap((teamState) => teamState.variables);
  const talking = known.flatMap(({ teamRound }) => teamRound?.floor[teamRound.turns] ?? []);
  return {
    situation: setting.situation,
    seats: [
      { name: setting.umpire, stance: "", presides: true },
      ...setting.teams.flatMap(({ name: group, stance = "", members }) =>
        members.map((name) => ({ name, stance: minds.get(name)?.actor.stance ?? stance, group })),
      ),
    ],
    speaker: phase === "orders" ? (talking[0] ?? null) : null,
    topics: known.flatMap(({ papers: { name }, teamRound }) => {
      if (!teamRound) return [];
      const options = teamRound.menu.actions.map(({ id, text }) => ({
        id,
        words: text,
        backers: [...teamRound.attempt.ballots].flatMap(([actor, orders]) =>
          orders?.some(({ action }) => action === id) ? actor : [],
        ),
        tabled: teamRound.ordered?.some(({ action }) => action === id) ?? false,
      }));
      const question = `${name}: orders for round ${teamRound.asked.round}`;
      const chosen = options.filter(({ backers, tabled }) => tabled || backers.length > 0);
      return { id: name, question, current: teamRound.ordered === undefined, options: chosen };
    }),
    gauges: variables.flatMap(({ key, name, min, max }) =>
      readings[key] === undefined ? [] : { name, value: readings[key], min, max },
    ),
    ending: phase === "over" ? asSentence(ending ?? "The last round has been played") : null,
    labels: { tabled: "ordered" },
  };
}

function papers({ setting, rules, teamStates, minds }: Wargame, name: string): Papers {
  const {
    papers: team,
    actions = [],
    theirs = [],
  } = [...teamStates.values()].find((teamState) => teamState.papers.members.includes(name)) ?? {};
  const actor = minds.get(name)?.actor;
  return [
    ...paper("Stance", [actor?.stance]),
    ...paper("Outlook", actor && listOutlook(actor)),
    ...paper(`The brief of ${team?.name}`, [team?.brief]),
    ...paper(
      "Objectives",
      team?.objectives.map(({ text }) => text),
    ),
    ...paper(
      "Concerns",
      actor?.concerns?.map(({ text }) => text),
    ),
    ...paper(
      "Red lines",
      actions.flatMap(({ id, text }) => (actor?.redLines?.[ORDERS]?.includes(id) ? text : [])),
    ),
    ...paper("Secrets", actor?.secrets),
    ...paper(
      "What the team can order",
      actions.map(({ text }) => text),
    ),
    ...paper(
      "What the others are known to be able to order",
      theirs.map(({ text }) => text),
    ),
    ...paper(
      "The listed orders",
      rules?.actions.map(({ text }) => text),
    ),
    ...paper(
      "What each team says",
      setting?.teams.map(({ name, stance }) => stance && `${name}: ${stance}`),
    ),
    ...listSpeakingPapers(actor ?? {}),
  ];
}
