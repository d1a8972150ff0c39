/** Model-written, and all fiction. The labels were written with each brief, before any draft of it. */
export interface Case {
  readonly id: string;
  readonly text: string;
  /** A Markdown file that goes with it. */
  readonly document?: string;
  readonly language?: string;
  /** The party that the user is. */
  readonly as?: string;
  /** For each party that the text names, the names by which it may appear. Exactly one actor must bear one of them. */
  readonly parties: readonly (readonly string[])[];
  /** Subjects, which no actor may be named after. */
  readonly things: readonly string[];
}

/** The prompts and rules were revised after reading the drafts of these. */
export const STUDIED: readonly Case[] = [
  {
    id: "office",
    text: "We have to decide how many days a week people come to the office. Priya Nair, our head of engineering, wants to stay fully remote because half of her team lives abroad. Tom Becker in sales insists on four days in the office. The finance director wants to give up one floor to save rent. Priya also fears that two senior engineers will leave.",
    parties: [["Priya"], ["Tom"], ["finance director"]],
    things: ["office", "remote"],
  },
  {
    id: "database",
    text: "Should we migrate from Oracle to PostgreSQL this year? The platform team is pushing for it, since the Oracle licence costs 400,000 a year. Marta, who runs billing, is against any migration before the audit in March. Our CTO would accept a pilot on one small service.",
    parties: [["platform team"], ["Marta"], ["CTO"]],
    things: ["Oracle", "PostgreSQL", "March"],
  },
  {
    id: "family",
    text: "Mum can't manage the stairs any more and we need to work out where she will live. My brother Daniel thinks a care home is the only safe choice. My sister Ruth wants Mum to move in with her. Mum refuses to leave her house. I would rather pay for a stairlift and a daily carer.",
    parties: [["Daniel"], ["Ruth"], ["Mum"]],
    things: ["care home", "stairlift"],
  },
  {
    id: "one-line",
    text: "Should our town close the high street to cars?",
    parties: [],
    things: ["high street", "cars"],
  },
  {
    id: "hospital",
    text: "St Anne's Hospital plans to move nurses from 8-hour to 12-hour shifts. Dr. Amara Osei, the medical director, supports the plan because there would be fewer handovers. The Royal Nursing Union (RNU) opposes it and warns of errors from fatigue. Osei has offered a six-month trial. The RNU also demands a higher night premium, which the hospital's treasurer, Paul Finch, says is unaffordable.",
    parties: [["Osei"], ["Nursing Union", "RNU"], ["Finch", "treasurer"]],
    things: ["shifts", "premium", "trial"],
  },
  {
    id: "german",
    language: "German",
    text: "Unser Sportverein muss entscheiden, ob der Rasenplatz durch Kunstrasen ersetzt wird. Trainerin Jana Vogt will Kunstrasen, weil dann auch im Winter trainiert werden kann. Kassenwart Uwe Brandt lehnt das ab, weil der Verein keinen Kredit aufnehmen soll. Die Anwohner fürchten Lärm bis spät am Abend.",
    parties: [["Vogt"], ["Brandt"], ["Anwohner"]],
    things: ["Kunstrasen", "Rasenplatz"],
  },
  {
    id: "spanish",
    language: "Spanish",
    text: "La cooperativa debe decidir si vende toda la cosecha de aceite a un supermercado. Carmen Ortega quiere firmar el contrato porque garantiza el precio durante tres años. Luis Prado prefiere crear una marca propia. Los socios jóvenes quieren vender por internet.",
    parties: [["Carmen"], ["Luis"], ["socios"]],
    things: ["cosecha", "contrato", "aceite"],
  },
  {
    id: "notes",
    text: "pricing mtg thursday - do we kill the free tier??\n- growth (Sam) wants to keep it, 70% of signups start there\n- support is drowning in free users and wants it gone\n- Aisha from finance prefers a 14 day trial instead",
    parties: [["Sam", "growth"], ["support"], ["Aisha"]],
    things: ["free tier", "trial", "thursday"],
  },
  {
    id: "minutes",
    text: "The school governors must decide what to do about phones. The minutes of the last meeting are attached.",
    document:
      "# Minutes of the governors' meeting\n\nThe meeting opened at 7 pm. The accounts were approved.\n\n## Phones\n\nMrs Adeyemi, the head teacher, proposed that phones be locked away all day, because lessons are disrupted. The parents' association objected that children need phones for the journey home. The student council asked for phones to be allowed at lunch.\n\n## Other business\n\nThe boiler will be serviced in May.\n",
    parties: [["Adeyemi"], ["parents"], ["student council"]],
    things: ["phones", "boiler", "meeting"],
  },
  {
    id: "supplier",
    as: "Elena Rossi",
    text: "Our contract with Nordpack for cartons ends in June. Nordpack wants a 12% price rise and a three-year term. Our buyer, Elena Rossi, wants prices frozen and a one-year term so that we can switch later. The plant manager cares only about reliable deliveries and wants to stay with Nordpack. We need to settle the price and the length of the contract.",
    parties: [["Nordpack"], ["Rossi"], ["plant manager"]],
    things: ["cartons", "June", "contract"],
  },
  {
    id: "launch",
    text: "Do we launch the app in May or wait until September? Our founder, Kofi Mensah, wants to launch in May because a competitor is close. Hannah from QA says the payment flow is not ready. The investors expect revenue by summer. Mensah is willing to drop the chat feature.",
    parties: [["Mensah"], ["Hannah"], ["investors"]],
    things: ["May", "September", "app", "chat feature"],
  },
  {
    id: "wind",
    text: "A developer has applied to build six wind turbines on Carrick Hill. The farmers who own the land support it for the rent. The Valley Residents Association (VRA) objects to the noise and wants no more than two. Councillor Ines Duarte will only back it with a community fund. The VRA has collected 900 signatures.",
    parties: [["farmers"], ["Residents Association", "VRA"], ["Duarte"]],
    things: ["Carrick Hill", "wind turbines", "community fund"],
  },
  {
    id: "inheritance",
    text: "Our father left the lake cabin to the three of us. Nina wants to sell it, since she needs the money for her mortgage. Joel wants to keep it for the grandchildren. I think we should rent it out in summer.",
    parties: [["Nina"], ["Joel"]],
    things: ["lake cabin", "mortgage"],
  },
  {
    id: "bare",
    text: "We are thinking of moving our bakery to a four-day week.",
    parties: [],
    things: ["four-day week"],
  },
  {
    id: "french",
    language: "French",
    text: "La copropriété doit décider s'il faut installer un ascenseur. Madame Lefort veut un ascenseur parce qu'elle habite au cinquième étage. Karim Haddad refuse de payer, car il vit au rez-de-chaussée. Le syndic propose un prêt sur dix ans.",
    parties: [["Lefort"], ["Haddad"], ["syndic"]],
    things: ["ascenseur", "prêt"],
  },
  {
    id: "wages",
    text: "Pay talks at the bus depot start Monday. The drivers' union demands 9% and an end to split shifts. Management is offering 3% and says split shifts are needed for the school runs. The city, which funds the service, will not raise its subsidy. How big is the pay rise? What happens to split shifts?",
    parties: [["union"], ["Management"], ["city"]],
    things: ["Monday", "split shifts", "pay rise"],
  },
  {
    id: "licence",
    text: "our open source project might switch from MIT to AGPL. lead maintainer Yuki is for it, cloud vendors take the code and give nothing back. corporate contributors say their lawyers ban AGPL. Ravi suggests dual licensing",
    parties: [["Yuki"], ["corporate contributors"], ["Ravi"]],
    things: ["MIT", "AGPL", "dual licensing"],
  },
  {
    id: "museum",
    text: "The trustees must decide whether to return the bronze masks. See the memo.",
    document:
      "# Memo to the trustees\n\nThe masks were acquired in 1911 and are shown in Room 4.\n\n## Views\n\n- The embassy demands their permanent return.\n- The curator, Dr. Elin Sand, prefers a long loan, because the law forbids giving them away.\n- The donors oppose any return and may withdraw their funding.\n\n## Timing\n\nThe next meeting is in October.\n",
    parties: [["embassy"], ["Sand", "curator"], ["donors"]],
    things: ["bronze masks", "Room 4", "October"],
  },
  {
    id: "authorship",
    text: "There is a dispute in the lab over who is first author on the malaria paper. Wei ran all the experiments and feels it should be her. Lucas, the postdoc who designed the study, needs it for his job applications. Professor Grant would like shared first authorship, while the journal allows only one name first.",
    parties: [["Wei"], ["Lucas"], ["Grant"]],
    things: ["malaria paper", "experiments"],
  },
  {
    id: "breach",
    text: "We found a data breach last night affecting 40,000 customers. Legal wants to say nothing until the forensic report is finished. The security team urges telling customers today so that they can change their passwords. Our CEO, Maria Lind, worries about next week's funding round and prefers to tell only the regulator.",
    parties: [["Legal"], ["security team"], ["Lind", "CEO"]],
    things: ["data breach", "forensic report", "passwords"],
  },
];

/** The ten on which the previous drafter was measured. */
export const OLD: readonly Case[] = [
  {
    id: "allotments",
    text: "The parish owns a field behind the church. A builder has offered 600,000 for it. The vicar, Ann Thorley, wants to sell so that the roof can be repaired. The allotment holders have gardened there for forty years and refuse to go. Young families would welcome cheap homes on half of it.",
    parties: [["Thorley", "vicar"], ["allotment holders"], ["families"]],
    things: ["field", "roof", "church"],
  },
  {
    id: "on-call",
    text: "We need to decide whether to pay engineers for being on call. Devi, who leads the platform team, wants 300 a week because people are quitting. Finance prefers time off in lieu. Marcus thinks we should hire a night team in Sydney instead.",
    parties: [["Devi"], ["Finance"], ["Marcus"]],
    things: ["Sydney", "time off"],
  },
  {
    id: "tour",
    text: "band meeting sunday. label wants a 40 date tour this spring. Jo just had a baby and won't do more than ten shows. our manager Pete says we should play summer festivals only",
    parties: [["label"], ["Jo"], ["Pete", "manager"]],
    things: ["sunday", "tour", "festivals"],
  },
  {
    id: "menu",
    text: "I'm considering making our restaurant fully vegetarian.",
    parties: [],
    things: ["vegetarian"],
  },
  {
    id: "italian",
    language: "Italian",
    text: "Il comune deve decidere se chiudere la scuola del paese. La sindaca Elena Bassi vuole chiuderla perché ci sono solo dodici alunni. I genitori vogliono tenerla aperta, perché l'autobus impiega un'ora. Paolo Greco propone di unire le classi con il paese vicino.",
    parties: [["Bassi"], ["genitori"], ["Greco"]],
    things: ["scuola", "autobus"],
  },
  {
    id: "shop-lease",
    text: "Our shop's lease is up in March. The landlord is asking for 15% more and ten years. My partner Sofia wants no increase and a three-year lease, since trade is falling. Our accountant would accept 5% for five years. What rent do we agree? How long is the lease?",
    parties: [["landlord"], ["Sofia"], ["accountant"]],
    things: ["March", "lease", "rent"],
  },
  {
    id: "exams",
    text: "Students are using chatbots for their essays. Dean Okafor proposes going back to handwritten exams. The Students' Union (SU) opposes that as unfair to disabled students and wants the tools allowed if declared. Lecturers prefer short oral exams. Okafor fears for the university's accreditation.",
    parties: [["Okafor"], ["Students' Union", "SU"], ["Lecturers"]],
    things: ["chatbots", "essays", "accreditation"],
  },
  {
    id: "reservoir",
    text: "The water board has to ration the reservoir this summer. Notes from the hearing are attached.",
    document:
      "# Hearing on the drought\n\nThe reservoir stands at 31%.\n\n## Submissions\n\nThe rice growers asked that towns be rationed first, because the crop is already planted. Mayor Luis Ferrer insisted that households keep their full supply. The anglers' club wants equal cuts for all, so that the river keeps flowing.\n\n## Next steps\n\nThe board votes on 3 June.\n",
    parties: [["rice growers"], ["Ferrer"], ["anglers"]],
    things: ["reservoir", "Notes", "June"],
  },
  {
    id: "takeover",
    text: "Halden Group has offered 20 million for our company. My co-founder Tariq wants to accept, because he is exhausted. Our lead investor, Northgate, wants to hold out for another two years. The staff worry about layoffs and want a guarantee of jobs before any sale.",
    parties: [["Tariq"], ["Northgate", "investor"], ["staff"]],
    things: ["layoffs", "company"],
  },
  {
    id: "recall",
    text: "Three of our e-bike batteries have caught fire. Should we recall all 12,000? Grace in compliance insists on a full recall now. The engineers believe that only one batch is faulty and want to recall just that. Dealers are against any recall before Christmas.",
    parties: [["Grace"], ["engineers"], ["Dealers"]],
    things: ["batteries", "Christmas", "batch"],
  },
];

/** Written before the present drafter had made any draft. */
export const FRESH: readonly Case[] = [
  {
    id: "library",
    text: "The county can no longer afford both branch libraries. Councillor Ward wants to close the Eastfield branch. The librarians want to keep both open on shorter hours. The Friends of Eastfield would rather run it with volunteers.",
    parties: [["Ward"], ["librarians"], ["Friends"]],
    things: ["county", "hours"],
  },
  {
    id: "salary",
    as: "the candidate",
    text: "I have a job offer from Brightwell at 62,000. I am asking for 70,000 and cannot go below 65,000. Their hiring manager, Owen, wants to stay at 62,000 because of the pay bands.",
    parties: [["candidate"], ["Owen", "Brightwell"]],
    things: ["offer", "pay bands"],
  },
  {
    id: "portuguese",
    language: "Portuguese",
    text: "O condomínio tem de decidir se permite alojamento turístico no prédio. Rita Nunes quer permitir, porque precisa do rendimento. O senhor Almeida quer proibir por causa do barulho. A administradora propõe um limite de sessenta noites por ano.",
    parties: [["Rita"], ["Almeida"], ["administradora"]],
    things: ["prédio", "barulho"],
  },
  {
    id: "wedding",
    text: "planning the wedding. Leah wants a small ceremony at the town hall to save for a flat. her mother wants 200 guests at a hotel. Dev would like a garden party with close friends",
    parties: [["Leah"], ["mother"], ["Dev"]],
    things: ["wedding", "hotel"],
  },
  {
    id: "rewrite",
    text: "Our billing system keeps failing. Ingrid, the architect, wants to rewrite it from scratch. The product manager wants to patch it and keep shipping features. Operations would prefer to buy a ready-made service, because they are woken every night.",
    parties: [["Ingrid"], ["product manager"], ["Operations"]],
    things: ["billing system", "features"],
  },
  {
    id: "kantine",
    language: "German",
    text: "Die Firma überlegt, die Kantine zu schließen. Geschäftsführer Roth will sie schließen, weil sie Verlust macht. Der Betriebsrat will sie unverändert behalten. Die Köchin Selma Aydin schlägt vor, nur noch an drei Tagen zu öffnen.",
    parties: [["Roth"], ["Betriebsrat"], ["Aydin"]],
    things: ["Kantine", "Verlust"],
  },
  {
    id: "dogs",
    text: "Should dogs be banned from the beach in summer?",
    parties: [],
    things: ["beach", "summer"],
  },
  {
    id: "fishery",
    document:
      "# Harbour committee\n\nLobster landings fell by a third last year.\n\n## Views\n\nThe marine biologist, Dr. Noor Halim, urged closing the bay for two years. The skippers want no new limits, since they have loans to pay. The restaurant owners suggested closing it only in the breeding season.\n",
    text: "The committee has to decide what to do about lobster fishing in the bay. Its notes are attached.",
    parties: [["Halim"], ["skippers"], ["restaurant owners"]],
    things: ["bay", "notes"],
  },
  {
    id: "catering",
    text: "We are renewing the school's catering contract. The caterer wants 3.20 a meal and a five-year contract. The bursar wants 2.80 a meal and only two years, because pupil numbers are falling. What price do we pay, and for how long?",
    parties: [["caterer"], ["bursar"]],
    things: ["meal", "contract"],
  },
  {
    id: "orchestra",
    text: "The orchestra must choose next season's opening concert. The conductor, Mira Sokol, wants a new commission. The box office wants Beethoven, which always sells out. The players would like Mahler, which they have not played for ten years.",
    parties: [["Sokol"], ["box office"], ["players"]],
    things: ["Beethoven", "Mahler"],
  },
];
