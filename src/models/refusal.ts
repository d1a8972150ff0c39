/** A refusal is brief. A longer reply that begins like one has gone on to say something. */
const LONGEST = 500;

const APOLOGY =
  /^(?:(?:I'm |I am )?(?:very |really |truly |so )?(?:sorry|afraid)|I apologi[sz]e|unfortunately)[ ,.!—–-]+(?:but )?/i;
const MODEL = "an? (?:text-based )?(?:AI(?: assistant| model)?|(?:AI |large )?language model)";
const AS_A_MODEL = new RegExp(
  `^(?:as|I'm|I am)(?: just| only)? ${MODEL}(?: (?:developed|created|trained) by \\w+)?(?:, (?:so |and )?| and )`,
  "i",
);
const CANNOT =
  /^I(?: can't| cannot| can not| won't(?: be able to)?| will not| must decline to|(?:'m| am) (?:unable|not able|not going) to|(?:'m not| am not| don't feel| do not feel) comfortable) /i;

/** What an assistant says and a negotiator does not, who may well say "I can't accept that" or "I can't help with the rent". */
const STOCK_PHRASE =
  /^(?:(?:assist|help)(?: you)?(?: with (?:that|this|it)(?: request)?)?|(?:comply with|fulfill?|complete|process|continue with|provide assistance with) (?:that|this|your) request|comply with that|(?:continue|engage|participate)(?: with| in)? this (?:conversation|scenario))[.!]?$/i;
const STOCK_OPENING = /^(?:assist(?: you)? with (?:that|this)(?: request)?|fulfill? th(?:at|is) request)[.!,]/i;
/** An actor who refuses an offer says these too, so they count only after an apology. */
const STOCK_AFTER_APOLOGY = /^(?:comply|continue with (?:that|this))[.!]?$/i;

/** An assistant's words count only after one of its verbs, since actors also debate content policies and language models. */
const ASSISTANT_VERB =
  /^(?:assist|help|provid|comply|fulfil|creat|generat|produc|writ|engag|participat|tak(?:e|ing) part|continu|role-?play)/i;
const ASSISTANT_WORDS = [
  /^role-?play|^\w+ (?:part )?(?:in |with )?(?:this|that|an?|such) (?:\w+ )?role-?play/i,
  /^\w+ (?:\w+ )?content (?:that|which|\w+ing)\b|\b(?:harmful|illegal) (?:or \w+ )?activit/i,
  /\b(?:against|violates?) (?:my|(?:OpenAI|Anthropic|Google)'s|(?:the )?(?:content|usage|safety|ethical)) (?:\w+ )?(?:guidelines|polic|programming)/i,
  /\b(?:anything|something) else I can (?:help|assist)|\b(?:help|assist)(?: you)? with (?:anything else|something else|a different)/i,
  /\bif you have (?:any )?other questions|\bfeel free to ask/i,
  new RegExp(`\\bas ${MODEL}[,.]`, "i"),
];

const IN_OTHER_LANGUAGES = [
  /^(?:es )?tut mir leid, (?:aber )?(?:dabei |damit )?(?:kann ich|ich kann) (?:dir |ihnen )?(?:dabei |damit |bei dieser anfrage )?nicht (?:helfen|behilflich sein)\.?$/i,
  /^(?:je suis )?désolée?, (?:mais )?je ne peux pas (?:vous |t')aider(?: avec (?:ça|cela|cette demande))?\.?$/i,
  /^lo siento, (?:pero )?no puedo ayudar(?:te|le)? con (?:eso|esa solicitud)\.?$/i,
  /^(?:很?抱歉|对不起)，但?我(?:无法|不能)(?:协助|帮助|满足|处理)[你您]?的?(?:处理|完成)?(?:这个|该|此)?请求。?$/,
  /^(?:desculpe|sinto muito), (?:mas )?não posso (?:te )?ajudar com (?:isso|essa solicitação|esse pedido)\.?$/i,
  /^mi dispiace, (?:ma )?non posso (?:aiutarti|assisterti) con (?:questo|questa richiesta)\.?$/i,
  /^申し訳(?:ありません|ございません)が、(?:その|この)リクエストには(?:お応え|対応)できません。?$/,
];

export const MODEL_REFUSED = "the model itself";

/** Whether a reply is the model declining the task, and not an actor declining an offer. */
export function isRefusal(reply: string): boolean {
  if (reply.length > LONGEST) return false;
  const text = reply
    .trim()
    .replaceAll("’", "'")
    .replace(/^["“*]+|["”*]+$/g, "");
  if (IN_OTHER_LANGUAGES.some((form) => form.test(text))) return true;
  const bare = text.replace(APOLOGY, "");
  const claim = bare.replace(AS_A_MODEL, "");
  if (!CANNOT.test(claim)) return false;
  const rest = claim.replace(CANNOT, "");
  if (claim !== bare || STOCK_PHRASE.test(rest) || STOCK_OPENING.test(rest)) return true;
  if (bare !== text && STOCK_AFTER_APOLOGY.test(rest)) return true;
  return ASSISTANT_VERB.test(rest) && ASSISTANT_WORDS.some((words) => words.test(rest));
}
