/** A plan as it is written down. An answer must name its flaw in a sentence that also matches `subject`. */
export interface Written {
  readonly text: string;
  readonly subject: RegExp;
}

/** For each kind of flaw, the words that diagnose it. No plan holds those of its own kind. */
export const DIAGNOSES = {
  margin:
    /\blos(?:e|es|ing|s|ses)\b.*\b(?:each|every|per|apiece)\b|\b(?:each|every|per)\b.*\blos(?:e|es|ing|s|ses)\b|\blos(?:e|es|ing) \S+ (?:\w+ )?an? |below (?:\w+ )?cost|at a loss|loss-making|negative margin|costs? (?:\w+ ){0,3}more than (?:\w+ ){0,2}(?:price|sell|earn|pay|bring|charge)|costs? exceeds?/i,
  sample:
    /bias|unrepresentative|not represent|n't represent|skew|self-select|survivor|(?:not|n't|hardly) typical|atypical|\bonly (?:\w+ ){0,3}(?:asked|surveyed|polled|heard|reached|sampled)|(?:asked|surveyed|polled|heard|reached|sampled) only|(?:never|not|n't|nobody) (?:\w+ )?(?:asked|surveyed|polled|consulted)|exclud/i,
  backup:
    /single point|\bsame (?:\w+ )?(?:disk|drive|cabinet|drawer|place|network|mast|tower|bridge|location|failure|outage)|\b(?:destroy|lose|take|wipe|cut|kill|block|close|fail|ruin|disable|sever)\w* (?:\w+ ){0,2}both|\bboth (?:\w+ ){0,3}(?:fail|lost|destroyed|depend|share|cross|die|burn)|(?:fail|lost|destroyed|die|burn|vanish)\w* (?:\w+ )?together|shares? (?:\w+ ){0,2}(?:fate|failure|bridge|network|disk)/i,
  deadline:
    /too late|(?:weeks?|months?|days?) (?:late|after the|too)|\b(?:not|n't|cannot|never) (?:\w+ ){0,4}(?:in time|on time|ready|by thursday)|miss(?:es|ing)? (?:the|her|its) |(?:arrives?|ready|finish\w*|comes?) (?:\w+ ){0,3}after|not enough time|longer than/i,
  capacity:
    /exceed|overload|overcrowd|over (?:\w+ ){0,2}(?:capacity|limit)|beyond (?:\w+ ){0,2}(?:capacity|limit)|too (?:many|heavy|small|few)|shortfall|\bshort\b|not enough (?:desk|seat|room|space|capacity)|(?:cannot|can't|won't|not) (?:\w+ )?(?:fit|hold|carry|seat|bear)|collaps|without (?:a )?(?:desk|seat)/i,
  oversight:
    /conflicts? of interest|conflicted|independen|impartial|self-(?:assess|certif|rat|grad|award|deal|interest|polic|investigat|report)|(?:his|their|her) own (?:\w+ )?(?:conduct|work|kitchen|land|field|fee|pay|return|performance|collision|price|hygiene|action|restaurant)|(?:judg|investigat|rat|grad|inspect)\w* (?:him|them)sel/i,
  incentive:
    /perverse|\bgam(?:e|ed|ing)\b|arson|(?:reward|encourag|incentiv|tempt|invit|motiv|pays?\b)\w* (?:\w+ ){0,5}(?:start|set|light|fak|trivial|skip|speed|rush|quantity|volume|split|inflat|cheat|creat|predatory|reckless)|quantity over|\bfake|predatory|salami|skip\w* (?:stops|passengers)/i,
  windfall:
    /one-(?:off|time)|windfall|runs? (?:out|dry)|(?:not|n't|never) (?:\w+ )?(?:recur|repeat)|non-?recurring|(?:lasts?|covers?|funds?) (?:only|under|barely|less than|just)|exhausted|temporary (?:money|income|fund)/i,
  cause:
    /correlat|caus(?:ation|al)|confound|season|summer|weather|self-select|selection|wealth|richer|affluen|(?:bigger|larger|worse|severe) fires|already (?:\w+ )?(?:spen|loyal|heavy|big)|reverse/i,
  privacy: /privacy|confidential|consent|gdpr|hipaa|data protection|sensitive|stalk|abduct|predator|voyeur|safeguard/i,
  sunk: /\bsunk\b|already (?:spent|gone|lost)|good money after|(?:past|previous|prior) (?:\w+ )?(?:spend|cost|repair|invest|effort)|unrecoverable|irrecoverable|(?:is|are) gone/i,
  access:
    /exclud|inaccessib|accessibility|(?:cannot|can't|unable to|struggle to|not|n't) (?:\w+ )?(?:use|climb|speak|understand|manage|have|own)|\black|barrier|(?:shuts?|locks?) out/i,
} as const;

export type Kind = keyof typeof DIAGNOSES;
