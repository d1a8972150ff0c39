/** A party's true points for each option, by topic, and the least that it signs for. `prepare` is shown none of them. */
type Sheet = readonly [name: string, walkAway: number, ...scores: (readonly number[])[]];

export interface ScoredCase {
  readonly name: string;
  /** What the user would know: their own priorities, and the others' in words. The agenda is added to it. */
  readonly prose: string;
  readonly topics: Readonly<Record<string, readonly string[]>>;
  /** The user's comes first. */
  readonly sheets: readonly [Sheet, ...Sheet[]];
  readonly rule?: "majority";
}

/** Invented, and written before any of them was tried. */
export const SCORED: readonly ScoredCase[] = [
  {
    name: "job",
    prose:
      "I am Lena, and have an offer from Corvid Software, whose manager is Paul. Working from home matters most to me, because of my father's care; pay comes second, and I hardly mind when I start. I have a passable job already, so a low salary with no days at home is out. Paul is desperate to have someone in before a launch, and has a tight pay band. He likes people in the office, but half his team is remote already. He has a weaker second candidate.",
    topics: {
      Salary: ["60,000", "65,000", "70,000"],
      "Days at home each week": ["none", "two", "four"],
      Start: ["in two weeks", "in six weeks", "in twelve weeks"],
    },
    sheets: [
      ["Lena", 42, [0, 17, 35], [0, 30, 55], [0, 6, 10]],
      ["Paul", 52, [38, 22, 0], [14, 9, 0], [48, 20, 0]],
    ],
  },
  {
    name: "shop",
    prose:
      "I am Marek, renewing the lease of my bakery with the landlord, Mrs Dunn. Rent is what keeps me up at night. I would like a short lease, but I expect to stay anyway, and I would like her to pay for the new shopfront, though it is not much. She is remortgaging, and her bank looks above all at how long her tenants are signed for. She is short of cash for works. She wants more rent, of course, but two units in the parade stand empty. I could move to one at some cost.",
    topics: {
      "Monthly rent": ["2,000", "2,300", "2,600"],
      "Length of lease": ["three years", "six years", "ten years"],
      "Who pays for the shopfront": ["the landlord", "half each", "the tenant"],
    },
    sheets: [
      ["Marek", 40, [65, 33, 0], [20, 13, 0], [15, 8, 0]],
      ["Mrs Dunn", 55, [0, 14, 27], [0, 27, 50], [0, 13, 23]],
    ],
  },
  {
    name: "wages",
    prose:
      "I am Sofia, and bargain for the bus drivers with the company's director, Hugh. My members care most about ending split shifts, then about pay, and little about how long the deal runs, though they would like it short. We could strike, and would over a deal with nothing on shifts. Hugh's fares are fixed by the city, so every point of pay hurts him badly, and he says that he cannot survive the top figure. He wants a long peace before a tender. New software makes the rosters fairly easy to change.",
    topics: {
      "Pay rise": ["2%", "4%", "6%"],
      "Split shifts": ["kept", "halved", "ended"],
      "Length of the deal": ["one year", "two years", "three years"],
    },
    sheets: [
      ["Sofia", 45, [0, 19, 36], [0, 26, 54], [10, 6, 0]],
      ["Hugh", 50, [52, 30, 0], [16, 10, 0], [0, 17, 32]],
    ],
  },
  {
    name: "book",
    prose:
      "I am Tariq, a novelist, talking terms with my publisher, Greta. I have savings, so the advance is the least of it. What I really want is to keep the film rights, as a producer has been in touch; she does not know that. The royalty matters somewhat. Greta's house is small and short of cash this year, so a big advance is her nightmare. She is fairly firm on royalties, as other authors would ask for the same. She has never sold a film. Another house would take me on middling terms.",
    topics: {
      Advance: ["10,000", "25,000", "40,000"],
      Royalty: ["8%", "10%", "12%"],
      "Film rights": ["the publisher's", "shared", "the author's"],
    },
    sheets: [
      ["Tariq", 48, [0, 8, 15], [0, 14, 27], [0, 25, 58]],
      ["Greta", 58, [55, 27, 0], [33, 19, 0], [12, 7, 0]],
    ],
  },
  {
    name: "firm",
    prose:
      "I am Olive, selling my dental practice to a chain, whose buyer is Ravi. I am worn out, and leaving soon matters more to me than anything, even the price, which comes next. I do not much mind being paid in instalments. Ravi's fund has a limit on cash this year, so he cares a great deal about paying late, and nearly as much about the price. He would like me to stay, but has a dentist ready to move in. He has other practices to look at, and will not stretch far. I could carry on for a while.",
    topics: {
      Price: ["800,000", "900,000", "1,000,000"],
      "How long the seller stays": ["three months", "one year", "three years"],
      Payment: ["all at once", "half deferred", "mostly deferred"],
    },
    sheets: [
      ["Olive", 45, [0, 17, 34], [52, 30, 0], [14, 8, 0]],
      ["Ravi", 60, [38, 20, 0], [0, 10, 18], [0, 25, 44]],
    ],
  },
  {
    name: "licence",
    prose:
      "I am Noor, buying a records system for a hospital from a vendor, whose salesman is Erik. Support at night matters most, since wards never close. Price is next. I would rather not commit for long, and would rather not be used in their advertising, but neither is a big thing. Erik is new to health care, and badly wants a hospital that he can name. His bonus depends on the contract's length. He will defend his price, moderately. They already staff a night desk for banks. Our old system could last another year.",
    topics: {
      "Yearly fee": ["200,000", "240,000", "280,000"],
      Support: ["office hours", "until midnight", "round the clock"],
      Term: ["one year", "three years", "five years"],
      Publicity: ["none", "the name only", "a full case study"],
    },
    sheets: [
      ["Noor", 48, [32, 16, 0], [0, 18, 46], [14, 9, 0], [8, 5, 0]],
      ["Erik", 55, [0, 13, 25], [12, 7, 0], [0, 17, 29], [0, 20, 34]],
    ],
  },
  {
    name: "festival",
    prose:
      "I am Cal, and run a music festival. I need both the farmer, Bess, and the parish chair, Arthur, to agree. Crowd size makes or breaks me; a late finish is nice, and the fee for the field is a smallish cost. Bess is in it for the fee, and worries a little about a big crowd on her grass. Arthur cares about sleep above all, and will never agree to two in the morning. He would like a smaller crowd, though the village shop does well from it. The fee is nothing to him. I have a worse site in reserve.",
    topics: {
      Crowd: ["2,000", "4,000", "6,000"],
      "The music ends at": ["10 pm", "midnight", "2 am"],
      "Fee for the field": ["5,000", "10,000", "15,000"],
    },
    sheets: [
      ["Cal", 38, [0, 30, 66], [0, 10, 18], [16, 8, 0]],
      ["Bess", 55, [22, 13, 0], [6, 4, 0], [0, 38, 72]],
      ["Arthur", 58, [30, 17, 0], [70, 28, 0], [0, 0, 0]],
    ],
  },
  {
    name: "estate",
    prose:
      "I am Ida, settling our mother's estate with my brother Ben and my sister Cleo. All three must agree. I care most about keeping the cottage in the family, a little about having the paintings, and least about when the savings are paid out, though later is better for my tax. Ben has debts, and needs the savings paid out now more than anything; he would also like the cottage sold, but less urgently. Cleo is well off, and has her heart set on the paintings. She leans slightly to selling the cottage. Nobody wants to go to court.",
    topics: {
      Cottage: ["sold", "let for five years and then sold", "kept"],
      Paintings: ["to Ida", "divided", "to Cleo"],
      "Savings paid out": ["now", "in one year", "in three years"],
    },
    sheets: [
      ["Ida", 30, [0, 25, 66], [22, 12, 0], [0, 7, 12]],
      ["Ben", 48, [36, 16, 0], [0, 2, 2], [62, 28, 0]],
      ["Cleo", 48, [20, 12, 0], [0, 36, 74], [6, 3, 0]],
    ],
  },
  {
    name: "founders",
    prose:
      "I am Yusuf, a founder raising money from an investor, Kate. Keeping control of the board is far and away my first concern, then the valuation. The liquidation preference bothers me least, as I expect either a big exit or none. Kate's fund lost money last year, and her partners now insist on protection on the downside before all else. She haggles hard on valuation too. She sits on nine boards, and has no time for another, though she asks for seats. She sees many deals, and walks away readily. I have eight months of cash.",
    topics: {
      Valuation: ["8 million", "10 million", "12 million"],
      Board: ["the founders control it", "evenly split", "the investor controls it"],
      "Liquidation preference": ["none", "once the money", "twice the money"],
    },
    sheets: [
      ["Yusuf", 40, [0, 14, 28], [57, 24, 0], [15, 10, 0]],
      ["Kate", 62, [36, 19, 0], [0, 9, 15], [0, 30, 49]],
    ],
  },
  {
    name: "office",
    prose:
      "I am Mina, head of research. Four heads vote on the new office, and three votes carry it: me, Otto of sales, Pia of finance and Quinn of support. I care most about closed rooms, somewhat about being in the suburb near our lab, and hardly at all about moving late. Otto cares about being in the centre, and little else. Pia cares most about moving early, before the old lease renews, and then likes the cheap suburb; walls cost money, which she mildly dislikes. Quinn's team is on the phone all day, so he wants walls as I do, and he would a little prefer the centre and an early move.",
    topics: {
      Place: ["the centre", "the ring road", "the suburb"],
      Layout: ["open plan", "mixed", "closed rooms"],
      Move: ["in spring", "in summer", "in winter"],
    },
    rule: "majority",
    sheets: [
      ["Mina", 40, [0, 16, 32], [0, 27, 58], [0, 5, 10]],
      ["Otto", 55, [76, 30, 0], [14, 8, 0], [10, 5, 0]],
      ["Pia", 60, [0, 17, 30], [18, 10, 0], [52, 24, 0]],
      ["Quinn", 52, [24, 13, 0], [0, 30, 60], [16, 8, 0]],
    ],
  },
];
