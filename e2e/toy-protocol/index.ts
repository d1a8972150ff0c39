import { EMPTY_BOARD } from "../../core/board.js";
import type { Descriptor } from "../../core/descriptor.js";
import type { Step } from "../../core/protocol.js";
import { computeState } from "../../core/view.js";
import { bullets } from "../../report/blocks.js";
import { renderMarkdown } from "../../report/markdown.js";
import { type Poll, toyFormat } from "./format.js";
import { toyLens } from "./lens.js";
import { describeResult, listBackers, type ToyEvent, type ToyState, toy } from "./rules.js";

const NO_CALLS = { requests: 0, inputTokens: 0, outputTokens: 0 };

export const toyDescriptor: Descriptor<Poll, ToyState, ToyEvent, Step, { result: string | null }, Poll> = {
  format: toyFormat,
  protocol: toy,
  lens: toyLens,
  view: {
    board: (state) => ({
      ...EMPTY_BOARD,
      seats: state.poll?.voters.map(({ name }) => ({ name, stance: "" })) ?? [],
      topics: [
        {
          id: "motion",
          question: state.poll?.question ?? "",
          current: true,
          options: ["aye", "nay"].map((id) => ({ id, words: id, backers: listBackers(state, id), tabled: false })),
        },
      ],
      ending: describeResult(state),
    }),
  },
  files: ["tally.md"],
  prepare: async (poll) => ({ protocol: toy.name, title: poll.question, scenario: poll, seats: [] }),
  survey: (_, { model }) => ({
    dealPossible: null,
    seated: [model],
    estimates: { guided: NO_CALLS, free: NO_CALLS },
    summary: [],
  }),
  admit() {},
  lines: (event) =>
    event.type === "voted" ? [{ kind: "speech", actor: event.actor, text: `I say ${event.vote}.` }] : [],
  stage: ({ votes }) => `${votes.size} have voted`,
  deliverables({ run, log }) {
    const votes = [...computeState(toy, log).votes].map(([actor, vote]) => `${actor} said ${vote}`);
    return [{ name: "tally.md", content: renderMarkdown({ title: run.title, blocks: [bullets(votes)] }) }];
  },
  summary: ({ run }) => [`On a show of hands, ${run.outcome?.result}.`],
};
