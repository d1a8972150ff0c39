import type { ActContext } from "../../../../core/protocol.js";
import { exchange, override, type ReplyFault, type Request, requireVoice } from "../../../../mind/exchange.js";
import { buildShelf } from "../../../../mind/shelf.js";
import type { ChairMove } from "../../moves/move.js";
import { listed } from "../../moves/phrase.js";
import { listAsideMembers } from "../../rules/caucus.js";
import { decideChairMove } from "../../rules/chair.js";
import { writeChairWords } from "../../rules/chair-words.js";
import type { Chaired, ConferenceEvent } from "../../rules/events.js";
import type { Conference } from "../../rules/state.js";
import { writeChairSystem, writeChairTask } from "./chair-prompt.js";
import { type ChairReply, chairReplySchema, readChairReply } from "./chair-reply.js";
import { breaksConfidence, checkChairSpeech } from "./chair-speech.js";
import { CONFIDENCE_BROKEN } from "./confidences.js";
import { buildHearing } from "./heard.js";

function buildRequest(
  view: Conference,
  context: ActContext,
): Pick<Request<ChairReply, unknown>, "actor" | "system" | "shelf" | "schema"> {
  const { room } = view;
  const shelf = buildShelf(room.documents, [], requireVoice(context).voice.profile);
  return { actor: room.setting.chair.name, system: writeChairSystem(view, shelf), shelf, schema: chairReplySchema };
}

/** The model decides what the meeting does next. If it twice names something illegal, the rules' own chair decides this once. */
export async function chairMeeting(view: Conference, context: ActContext): Promise<ConferenceEvent[]> {
  const { room } = view;
  const { name: actor } = room.setting.chair;
  async function judge(reply: ChairReply): Promise<{ moves: ChairMove[]; objections: ReplyFault[] }> {
    const read = readChairReply(reply, view);
    if (typeof read === "string") return { moves: [], objections: [{ what: "action", reason: read }] };
    if (breaksConfidence(read.at(-1), room))
      return { moves: [], objections: [{ ...CONFIDENCE_BROKEN, what: "rider" }] };
    return { moves: read, objections: await checkChairSpeech(reply.speech, read.at(-1), room, context) };
  }
  const task = writeChairTask(view, context.random);
  const { last, events } = await exchange(
    { ...buildRequest(view, context), purpose: "chair", task, judge },
    buildHearing(room, actor),
    context,
  );
  const chosen = last?.moves.at(-1);
  const move = chosen ?? decideChairMove(view, context.random);
  const base = { type: "chaired", audience: "all", actor } as const;
  const text = last?.objections.length === 0 && !context.silent ? last?.reply.speech.trim() : undefined;
  const said: Pick<Chaired, "text" | "wording" | "inReply"> = text
    ? { text, wording: "model", inReply: true }
    : { text: writeChairWords(room, move), wording: context.silent ? "plain" : "template" };
  return [
    ...events,
    ...(last?.objections ?? []).map((objection) => override(actor, objection, "replaced")),
    ...(last?.moves ?? [])
      .slice(0, -1)
      .map((summary): Chaired => ({ ...base, move: summary, text: "", wording: "plain" })),
    { ...base, move, ...said },
  ];
}

/** The chair's turn in a caucus that it has called. */
export async function leadCaucus(view: Conference, context: ActContext): Promise<ConferenceEvent[]> {
  const { room } = view;
  const { name: actor } = room.setting.chair;
  const audience = listAsideMembers(room);
  const stage = room.aside?.spoken === 0 ? "Ask what you need to know." : "Follow up once, or try an idea on them.";
  const task = `You are in private with ${listed(audience.filter((name) => name !== actor))}. ${stage} Give only \`notes\` and \`speech\`, with the action caucus.`;
  const judge = async ({ speech }: ChairReply) => ({
    objections: await checkChairSpeech(speech, undefined, room, context),
  });
  const request = { ...buildRequest(view, context), purpose: "private talk", task, judge };
  const { last, events } = await exchange(request, buildHearing(room, actor), context);
  const text = last?.objections.length === 0 && !context.silent ? last.reply.speech.trim() : undefined;
  const replaced = (last?.objections ?? []).map((objection) => override(actor, objection, "replaced"));
  const said = text
    ? ({ text, wording: "model", inReply: true } as const)
    : ({ text: "Between ourselves, what would it take?", wording: context.silent ? "plain" : "template" } as const);
  return [...events, ...replaced, { type: "whispered", audience, actor, ...said }];
}
