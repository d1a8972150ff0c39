import type { Coaching } from "./coaching.js";
import type { Logged } from "./event.js";
import type { Negotiation } from "./negotiation.js";

/** How a run stands, in terms that fit any protocol. Made from an actor's view, it holds only what that actor knows. */
export interface Board {
  readonly situation: string;
  readonly seats: readonly {
    readonly name: string;
    readonly stance: string;
    /** Its team. */
    readonly group?: string;
    /** A chair or an umpire, who has no stake. */
    readonly presides?: boolean;
    /** Its last word on what is tabled. */
    readonly accepts?: boolean;
    /** It was asked whether it would sign, and its model gave no usable answer. */
    readonly unanswered?: boolean;
  }[];
  /** Who has the floor. */
  readonly speaker: string | null;
  readonly topics: readonly {
    readonly id: string;
    readonly question: string;
    /** It is under discussion. */
    readonly current: boolean;
    /** Of a range, only the values that somebody backs or that are tabled. */
    readonly options: readonly {
      readonly id: string;
      readonly words: string;
      readonly backers: readonly string[];
      /** It is in the draft, the deal or the orders. */
      readonly tabled: boolean;
    }[];
  }[];
  /** Extra terms in their proposers' own words. Each one's backer is whoever proposed it. */
  readonly riders?: Board["topics"][number]["options"];
  readonly gauges: readonly {
    readonly name: string;
    readonly value: number;
    readonly min: number;
    readonly max: number;
  }[];
  /** The parts into which the work was split. */
  readonly tasks?: readonly {
    readonly id: string;
    readonly goal: string;
    readonly actor: string | null;
    readonly state: "waiting" | "active" | "done" | "failed";
    readonly words: string;
  }[];
  /** How it ended, in a sentence. */
  readonly ending: string | null;
  /** The words beside an option that is tabled, and above the ending. */
  readonly labels?: { readonly tabled?: string; readonly ending?: string };
}

/** What only one actor knows of itself. */
export type Papers = readonly {
  readonly heading: string;
  readonly lines: readonly { readonly text: string; readonly figure?: string }[];
}[];

/** What a person learns once the run is over. It may show what the others hid. */
export interface SeatDebrief {
  readonly title: string;
  /** Present where the protocol has a coach. It comes before the sections. */
  readonly coaching?: Coaching;
  readonly sections: readonly {
    readonly heading: string;
    readonly lines: readonly string[];
    /** It gives commands, so a page leaves it out. */
    readonly forTerminal?: boolean;
  }[];
}

/** Something that an actor thought or did, and kept from the room. */
export interface PrivateNote {
  readonly actor: string;
  readonly label: string;
  readonly text: string;
}

export interface Boards<State = unknown> {
  board(state: State): Board;
  papers?(view: State, actor: string): Papers;
  /** Of the events of one step, which `state` includes. */
  notes?(step: readonly Logged[], state: State): PrivateNote[];
  /** Given only the events that its reader may know. */
  negotiation?(events: readonly Logged[]): Negotiation;
}

export const EMPTY_BOARD: Board = { situation: "", seats: [], speaker: null, topics: [], gauges: [], ending: null };

/** A part of an actor's papers, or none if there is nothing to say. */
export function paper(heading: string, texts: readonly (string | undefined)[] = []): Papers {
  const lines = texts.flatMap((text) => (text ? [{ text }] : []));
  return lines.length > 0 ? [{ heading, lines }] : [];
}
