/** An error, or the reason why a run stopped. */
export interface Trouble {
  readonly code: string;
  readonly message: string;
  readonly remedy: string;
}

const TERMINAL_WORDS = [
  /(^|[\s"`(])--[a-z]/, // A flag.
  /\b[A-Z]+_[A-Z_]+\b/, // A variable.
  /\b(dissensus|ollama) [a-z]|`[a-z]+`|\b(createdb|ocrmypdf)\b/, // A command.
  /(^|\s)(\/[a-z]|docs\/)|\bBearer\b|"(documents|model: human)"/, // A route, a page of the manual, or a request's field.
  /\blocal:|\bsuch as local\b/, // A model's name, as it is typed.
  /\b(in a terminal|the command\b|[Cc]orrect the file)/,
];

/** Whether a text tells its reader to do what takes a terminal or a program. */
export function isForTerminal(text: string): boolean {
  return TERMINAL_WORDS.some((words) => words.test(text));
}

const TELL_THE_HOST = "Nothing is lost. Tell whoever runs this server, and try again once it is mended.";
const ANOTHER_MODEL = "Nothing is lost. Try again, or choose another model.";
const CHOOSE_A_MODEL = "Choose another model. The page Models shows those on offer.";
const CHANGE_IT = "Change that, and try again. Nothing has been started.";
const GO_BACK = "Go back, and choose something else.";

/** What can be done on a page, for each code whose own remedy may be a flag, a variable, a command or a route. */
export const PAGE_REMEDIES: Readonly<Record<string, string>> = {
  "access.host": "Open the address that you were given for this server.",
  "access.origin": "Open the address that you were given for this server.",
  "access.protocol": "You can read it here. Whoever started it can go on with it.",
  "access.seat": "Open your own link again.",
  "access.solve": "Choose another kind of scenario.",
  "access.student": "Open your own link again.",
  "access.token": "Sign in again, or open your own link.",
  "budget.spent": "Raise the limit to go on.",
  "budget.unpriced": "Start it again, with a limit on requests and none on dollars.",
  "input.base-url": "Check the address under Models. It looks like http://localhost:8000/v1, and holds no key.",
  "input.brief": "Say in a few sentences what is to be decided, and who wants what.",
  "input.change": "Fork from the start, where anything can change, or start a new run.",
  "input.class": "Choose another case, or let a model play the other seats.",
  "input.coach": "Take a seat in a negotiation, and play it to its end.",
  "input.document-missing": "Add a document of that name, or take it out of the scenario.",
  "input.document-scanned": "Add the file that it was printed from, or a copy whose text can be selected.",
  "input.document-name": "Give each document a name of its own, and say in the scenario who reads it.",
  "input.file": "Choose another file.",
  "input.inject": "Give the news in a sentence or two, after the first turn, and choose what it bears on.",
  "input.key": "Enter the key again under Models, or choose another model.",
  "input.max-cost": "Leave Most dollars empty, and set Most requests.",
  "input.model": CHOOSE_A_MODEL,
  "input.model-missing": CHOOSE_A_MODEL,
  "input.model-name": CHOOSE_A_MODEL,
  "input.model-unsupported": CHOOSE_A_MODEL,
  "input.not-authored": "Choose a model, or fill those in.",
  "input.one-pass": "Leave that out, or set onePass to false in the scenario's YAML.",
  "input.part-of-study": "Open the study or the preparation that it belongs to, and do it there.",
  "input.protocol": GO_BACK,
  "input.question": "Shorten the question, and add the rest as a document if you can. Or choose a larger model.",
  "input.request": CHANGE_IT,
  "input.review": "Reload the page to see what waits now.",
  "input.review-stale": "Reload the page to see what waits now.",
  "input.route": "Reload the page: the server may have been upgraded.",
  "input.run-unknown": "The address may be cut short, or what it names may have been deleted.",
  "input.scenario": "Correct each of these, and try again.",
  "input.turn": "Choose another turn on the timeline.",
  "input.unsupported": "Watch one run of it instead.",
  "input.usage": CHANGE_IT,
  "input.variant": "Choose another variant, or the scenario as written.",
  "model.checksum": "Try again. If it fails again, choose another model.",
  "model.damaged": ANOTHER_MODEL,
  "model.disk-full": "Free some space on the server's disk and try again, or choose a hosted model.",
  "model.download": "Check the server's connection, and try again: the download goes on from where it stopped.",
  "model.failing": ANOTHER_MODEL,
  "model.folder": TELL_THE_HOST,
  "model.format": "Check the model's address under Models, or choose another model.",
  "model.key": "Nothing is lost. Enter a valid key under Models, or ask whoever runs this server to, and try again.",
  "model.library": ANOTHER_MODEL,
  "model.memory": "Close other programs on the server and try again, or choose a hosted model.",
  "model.quota": "Nothing is lost. Try again once you have added credit or the quota has renewed.",
  "model.rate-limit": "Nothing is lost. Try again in a few minutes, or choose another model.",
  "model.reasoning": CHOOSE_A_MODEL,
  "model.refused": "Reword the scenario, or choose another model.",
  "model.rejected": "Check that it is a chat model, or choose another.",
  "model.timeout": ANOTHER_MODEL,
  "model.unavailable": "Nothing is lost. Try again in a few minutes, or choose another model.",
  "model.unknown": "Check the model's name against its provider's list, or choose another model.",
  "model.unreachable": "Check that the model's server is running and the network is up, and try again.",
  "model.window": "Shorten the texts, or choose a model that takes longer ones.",
  "prepare.questions": "Answer them, or leave them blank.",
  "run.held": "Approve it, replace it or ask again.",
  "run.lease-lost": "Reload the page to see how it stands.",
  "run.person": "Open the seats.",
  // Only whoever runs the server can mend these.
  ...Object.fromEntries(
    [
      ...["input.address", "input.database-url", "input.hub", "input.profile", "input.proxy", "input.threads"],
      ...["input.tokens", "store.damaged", "store.disk", "store.full", "store.locked", "store.newer", "store.refused"],
      ...["store.unreachable", "store.unwritable"],
    ].map((code) => [code, TELL_THE_HOST]),
  ),
};

/** The flags that a page has a field for. Any other is called by its own words. */
const FIELDS: Readonly<Record<string, string>> = {
  "base-url": "the address",
  inject: "the news",
  "max-cost": "the limit on dollars",
  "max-requests": "the limit on requests",
  "max-tokens": "the limit on tokens",
  roles: "the list of readers",
  runs: "the number of runs",
  to: "the list of hearers",
};

const FLAG = /(?<=^|\s)--([a-z][a-z-]*)/g;
const NAMED_RUN = /\b(?:the )?(run|study|preparation|sweep) [3-9bcdfghjkmnpqrstvwx]{8}\b/gi;

/** Names fields in place of flags, and no run by its id. */
export function rewordMessage(message: string): string {
  const reworded = message
    .replace(FLAG, (_, flag: string) => FIELDS[flag] ?? `the ${flag.replaceAll("-", " ")}`)
    .replace(NAMED_RUN, (_, kind: string) => `this ${kind.toLowerCase()}`);
  return reworded[0] === message[0] ? reworded : reworded.replace(/^t/, "T");
}

/**
 * The server words its errors for programs and terminals, and stores a run's stop in those words. Every one passes
 * through here before it is shown, so that its remedy is something that can be done on a page.
 */
export function toPageWords({ code, message, remedy }: Trouble): Trouble {
  const onPage = isForTerminal(remedy) ? (PAGE_REMEDIES[code] ?? TELL_THE_HOST) : remedy;
  return { code, message: rewordMessage(message), remedy: onPage };
}
