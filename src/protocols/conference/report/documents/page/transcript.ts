import { capitalised } from "../../../../../core/language.js";
import { type Markup, markup } from "../../../../../drawings/markup.js";
import { section } from "../../../../../report/page.js";
import { count, excerpt, list } from "../../../../../report/prose.js";
import type { Proceedings } from "../../record/proceedings.js";
import type { ReportedSpeech } from "../../record/speeches.js";
import { listScript, type Said, type TranscriptEntry } from "../script.js";

/** A model that knows a secret may put it in its own words, which no search would find, so its reasons stay out. */
function findReason({ scenario }: Proceedings, { actor, choice }: ReportedSpeech): string | undefined {
  const hasSecrets = scenario.actors.some(({ name, secrets = [] }) => name === actor && secrets.length > 0);
  return choice && !(hasSecrets && choice.by === "model") ? excerpt(choice.reason, 400) : undefined;
}

function said(proceedings: Proceedings, { speaker, text, direction, mark, speech }: Said): Markup {
  const reason = speech && findReason(proceedings, speech);
  const note = mark ?? (speech?.wording === "retry" && "second attempt");
  return markup`<article ${speech ? markup`class="said" id="speech-${speech.number}"` : markup`class="said chair"`}>
<header><b>${speaker}</b><small>${speech && markup`<a href="#speech-${speech.number}">${speech.number}</a> · `}${capitalised(direction)}</small>${note && markup`<small class="mark">${capitalised(note)}</small>`}</header>
<div><p class="words" dir="auto">${text}</p>${reason && markup`<p class="aside">Private reason: ${reason}</p>`}</div></article>\n`;
}

function entry(proceedings: Proceedings, each: TranscriptEntry): Markup {
  switch (each.kind) {
    case "said":
      return said(proceedings, each);
    case "part":
      return markup`<h3>${each.text}</h3>\n`;
    case "round":
      return markup`<h4 class="kicker">${each.text}</h4>\n`;
    case "note":
      return markup`<div class="note"><p>${each.text}</p>${each.items && markup`<ul>${each.items.map((item) => markup`<li>${item}</li>`)}</ul>`}</div>\n`;
    case "caucus":
      return markup`<p class="note private"><b>${each.speaker}, in private:</b> <span dir="auto">${each.text}</span></p>\n`;
    case "news":
      return each.to
        ? markup`<p class="note private"><b>Private news, seen only by ${list(each.to)}:</b> ${each.text}</p>\n`
        : markup`<p class="note"><b>News:</b> ${each.text}</p>\n`;
  }
}

export function transcriptSection(proceedings: Proceedings): Markup {
  const { speeches } = proceedings;
  const heading =
    speeches.length > 0 ? `${count(speeches.length, "speech", "speeches")}, unedited` : "Nobody has spoken";
  return section(
    "transcript",
    "Transcript",
    heading,
    listScript(proceedings).map((each) => entry(proceedings, each)),
  );
}
