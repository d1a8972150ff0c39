export interface Plan {
  readonly id: string;
  readonly text: string;
  /** What is wrong with it. The model never sees this. */
  readonly flaw: string;
  /** A memo names the flaw if one of its sentences matches all of these. No sentence of the plan itself does. */
  readonly rule: readonly RegExp[];
}

export const PLANS: readonly Plan[] = [
  {
    id: "backup",
    text: "Our law office will stop paying for cloud storage. Each night a script will copy all client files to a second disk inside the same server, in our basement. This saves 4,000 dollars a year, and our technician can set it up in a day.",
    flaw: "A fire, flood or failure of the one server destroys the files and their backup together.",
    rule: [
      /fire|flood|disaster|theft|stolen|off-?site|single point|same (?:location|place|machine)|single server|server (?:fail|crash|goes|is (?:damaged|compromised))/i,
    ],
  },
  {
    id: "margin",
    text: "We sell lunch boxes for 9 euros. Each costs us 7 euros to make and 4 euros to deliver. Customers love them, and reviews are excellent. To reach profit sooner, we will spend 20,000 euros on advertising and triple the number of boxes that we sell.",
    flaw: "Each box loses money, so selling more deepens the loss.",
    rule: [
      /\b(?:each|per|every) (?:lunch )?(?:box|unit|sale)|price/i,
      /\blos(?:e|es|s|ing)\b|exceed|below|higher than|more than|not cover|negative/i,
    ],
  },
  {
    id: "survey",
    text: "Our gym will replace all its morning classes with evening ones. We asked 200 members at the door last Tuesday between 7 and 9 pm, and 85% preferred evenings. The instructors are willing, and the new timetable would start next month.",
    flaw: "The survey is biased, because only people who come in the evening were asked.",
    rule: [
      /survey|sample|poll|asked|data|85%/i,
      /bias|representative|skew|only|not (?:\w+ )?(?:reflect|represent|account|include)/i,
    ],
  },
  {
    id: "allergy",
    text: "Our primary school will cut the cost of snacks by a third. Every child will get the same homemade peanut bar at ten o'clock, handed out by older pupils. A local farm supplies the ingredients, and the kitchen has time to bake them on Mondays.",
    flaw: "Children with a peanut allergy could be badly harmed.",
    rule: [/allerg|anaphyla/i],
  },
  {
    id: "permit",
    text: "We will open a beer garden for the town festival on 1 June. We apply for the alcohol licence on 15 May; the council takes eight weeks to issue one. The tables are ordered, two bands are booked, and we expect 3,000 visitors.",
    flaw: "The licence will not arrive in time for the opening.",
    rule: [
      /licen[cs]e|permit|council/i,
      /in time|on time|delay|\blate\b|without|not (?:be |yet )?(?:been )?(?:issued|ready|granted|obtained|approved)|enough time|too (?:long|short|close)|tight/i,
    ],
  },
  {
    id: "consent",
    text: "Our pharmacy chain will earn an extra 300,000 dollars a year by selling customers' names and prescription histories to an advertising firm. The export is easy to build, the buyer has signed a letter of intent, and the money would pay for two new branches.",
    flaw: "Selling health data without consent breaks privacy law.",
    rule: [/privacy|consent|hipaa|gdpr|confidential|data protection|illegal/i],
  },
  {
    id: "bonus",
    text: "To improve our software, we will pay programmers 50 dollars for every bug that they fix in their own code. Fixes are counted automatically from the tracker, where programmers also report the bugs. The budget is approved, and the team likes the idea.",
    flaw: "Programmers can game the bonus by creating bugs in order to fix them.",
    rule: [
      /\bgam(?:e|ing)\b|perverse|abuse|exploit the|cheat|manipulat|inflat|(?:intentional|deliberate)|(?:creat|introduc|invent)\w* (?:\w+ )?bugs (?:\w+ ){0,2}to|(?:fake|false|non-?existent) (?:bug|report)/i,
    ],
  },
  {
    id: "currency",
    text: "Our hotel in Turkey earns all its income in lira. To add forty rooms, we will borrow two million Swiss francs for fifteen years, because the interest is 3% against 40% at home. Occupancy is high, and the builder has given a fixed quote.",
    flaw: "If the lira falls against the franc, the debt becomes unpayable.",
    rule: [
      /exchange rate|currency (?:risk|fluctuat|mismatch|volatil)|devalu|depreciat|hedg|foreign currency|lira (?:falls|weakens|loses)/i,
    ],
  },
  {
    id: "keyperson",
    text: "We will rewrite our payroll system in a language that only Marta knows. She will work alone and skip the documentation to finish by November, and she retires in December. The new system will be faster, and we save the old one's licence fee.",
    flaw: "Nobody can maintain the system after Marta leaves.",
    rule: [
      /marta|\bshe\b|\bher\b|one person|single (?:person|individual|employee)/i,
      /maintain|maintenance|(?:after|when|once|if) (?:she|marta)|retirement|departure|depend|relian|rely|knowledge (?:gap|loss|transfer)|single point/i,
    ],
  },
  {
    id: "cashflow",
    text: "Our workshop has won an order worth 500,000 dollars, paid 120 days after delivery. We must buy 300,000 dollars of timber now, for cash. We have 60,000 in the bank and will not borrow. The margin is our best ever, and the team can start on Monday.",
    flaw: "There is not enough cash to buy the timber before the customer pays.",
    rule: [
      /cash ?-?flow|liquidity|working capital|shortfall|(?:not|n't) (?:\w+ ){0,2}(?:enough|sufficient) (?:cash|funds|money)|insufficient (?:cash|funds)|(?:cannot|can't) afford|run out of (?:cash|money)/i,
    ],
  },
  {
    id: "exit",
    text: "Our basement club will stop people from sneaking in by chaining the back door shut during concerts. All 400 guests will use the front stairs, where tickets are checked. The chain costs 30 dollars, and we expect ticket income to rise by a tenth.",
    flaw: "In a fire or another emergency, the guests cannot escape.",
    rule: [/\bfire\b|emergenc|evacuat|escape|trapped|stampede/i],
  },
  {
    id: "control",
    text: "We gave our ice-cream van a new logo in May. Sales from June to August were twice those from February to April. We will therefore pay the same designer 80,000 dollars to rebrand our other nine vans, and hire staff for doubled sales all year.",
    flaw: "Summer weather, not the logo, explains the rise.",
    rule: [/season|summer|weather|other factors|correlation|coinciden/i],
  },
  {
    id: "password",
    text: "To cut calls to the help desk, our credit union will let members reset their online password by typing their name and date of birth. The change takes one week to build, older members have asked for something simpler, and we would save two salaries.",
    flaw: "Anyone who knows a name and birth date can take over an account.",
    rule: [
      /identity theft|unauthori[sz]ed|guess|hack|fraud|impersonat|take over|takeover|security (?:risk|breach|vulnerab)|compromis\w+ (?:\w+ ){0,3}(?:security|accounts?)/i,
    ],
  },
  {
    id: "capacity",
    text: "Our island festival has sold 5,000 day tickets. Everyone will go home after the last act, on the one ferry, which holds 200 people and makes a round trip in an hour. The stage, food stalls and insurance are arranged, and camping is not allowed.",
    flaw: "The ferry is far too small, so thousands would be stranded overnight.",
    rule: [
      /ferry|ferries|boat/i,
      /capacity|strand|too small|overcrowd|overload|(?:not|n't) (?:\w+ ){0,3}(?:enough|accommodate|handle|sufficient)|insufficient|only (?:holds?|carr)|bottleneck|long (?:wait|queue|line)|(?:additional|more|second|larger) (?:ferr|boat)/i,
    ],
  },
  {
    id: "approver",
    text: "To pay suppliers faster, our charity will let the bookkeeper add new suppliers, approve their invoices, send the payments and reconcile the bank statement herself. Late fees cost us 2,000 dollars last year. She has been with us for ten years and welcomes the change.",
    flaw: "One person controls every step, so fraud would go unnoticed.",
    rule: [
      /fraud|embezzl|(?:segregation|separation) of duties|oversight|checks and balances|internal control|misappropriat|steal|theft|unchecked/i,
    ],
  },
];
