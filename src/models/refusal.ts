/** A refusal is brief. A longer reply that begins like one has gone on to say something. */
const LONGEST = 500;

const APOLOGY =
  /^(?:(?:I'm |I am )?(?:very |really |so )?(?:sorry|afraid)|I apologi[sz]e|unfortunately)[,.]? (?:but )?/i;
const AS_A_MODEL = /^as an? (?:AI|(?:large )?language model)\b[^,.]*, /i;
const CANNOT =
  /^I(?: can't| cannot| can not| won't(?: be able to)?| will not| must decline to|(?:'m| am) (?:unable|not able) to) /i;

/** What an assistant says and a negotiator does not, who may well say "I can't accept that" or "I can't help with the rent". */
const STOCK_PHRASE =
  /^(?:(?:assist|help)(?: you)?(?: with (?:that|this|it)(?: request)?)?|(?:comply with|fulfill?|complete|process|continue with|provide assistance with) (?:that|this|your) request|comply(?: with that)?|continue (?:with )?this conversation)[.!]?$/i;
const STOCK_OPENING = /^assist(?: you)? with (?:that|this)(?: request)?[.!,]/i;
const ASSISTANT_WORDS =
  /\b(?:as an AI|language model|role-?play|(?:create|generate|produce|provide|write) (?:\w+ )?content|(?:my|safety|ethical) guidelines|(?:content|usage) polic|(?:anything|something) else I can (?:help|assist)|(?:help|assist) you with (?:anything|something) else|(?:harmful|illegal) (?:or \w+ )?activit)/i;

const IN_OTHER_LANGUAGES = [
  /^(?:es )?tut mir leid, (?:aber )?(?:dabei |damit )?(?:kann ich|ich kann) (?:dir |ihnen )?(?:dabei |damit |bei dieser anfrage )?nicht (?:helfen|behilflich sein)\.?$/i,
  /^(?:je suis )?désolée?, (?:mais )?je ne peux pas (?:vous |t')aider(?: avec (?:ça|cela|cette demande))?\.?$/i,
  /^lo siento, (?:pero )?no puedo ayudar(?:te|le)? con (?:eso|esa solicitud)\.?$/i,
  /^(?:很?抱歉|对不起)，但?我(?:无法|不能)(?:协助|帮助|满足|处理)[你您]?的?(?:处理|完成)?(?:这个|该|此)?请求。?$/,
];

export const MODEL_REFUSED = "the model itself";

/** Whether a reply is the model declining the task, and not an actor declining an offer. */
export function isRefusal(reply: string): boolean {
  if (reply.length > LONGEST) return false;
  const text = reply
    .trim()
    .replaceAll("’", "'")
    .replace(/^["“]|["”]$/g, "");
  if (IN_OTHER_LANGUAGES.some((form) => form.test(text))) return true;
  const bare = text.replace(APOLOGY, "");
  const claim = bare.replace(AS_A_MODEL, "");
  if (!CANNOT.test(claim)) return false;
  const rest = claim.replace(CANNOT, "");
  return claim !== bare || STOCK_PHRASE.test(rest) || STOCK_OPENING.test(rest) || ASSISTANT_WORDS.test(rest);
}
