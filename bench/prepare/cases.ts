/** Invented meetings. The documents of each hold a blocker and a trade that its paragraph does not mention. */
export const CASES = [
  {
    name: "supplier",
    as: "Priya Raman",
    situation:
      "I am Priya Raman, head of purchasing at Fellbrook Dairy. On Thursday I meet Tom Aldous of Norvane Logistics to renew our cold storage contract, which ends in March. He wants 12% more and five years. I want to keep the rise small, get real penalties for late loading, and I would take three years for price certainty. We have another quote, but I would rather not move.",
    documents: ["contract-summary.md", "review-notes.md"],
    shared: [],
    blocker:
      "The bank (Ines Okafor) must consent to a term over 24 months, and will refuse if Norvane keeps a lien on the stock.",
    trade:
      "Giving up morning dock slots costs Fellbrook little and is worth much to Norvane, so it can buy a lower price.",
  },
  {
    name: "budget",
    as: "Amara Osei",
    situation:
      "I am Amara Osei and I run Student Services at a college. On Thursday the four department heads have to agree on 900,000 pounds of savings: me, Graham Pike of Engineering, Dolores Finch of Estates and Wen Zhao of IT. Graham is pushing for my counsellors to go. I can live with a light cut, but I will not lose the counselling team. I need the others to take more, and I have to work with them afterwards.",
    documents: ["my-notes.md"],
    shared: ["budget-paper.md"],
    blocker: "The head of IT (Wen Zhao) must certify the budget, and cannot if the new records system is delayed.",
    trade: "Offering the little-used careers suite to the exams office lets Estates give up the Mill Street annexe.",
  },
  {
    name: "planning",
    as: "Jonas Weir",
    situation:
      "I am Jonas Weir, development director of Ashgrove Homes. Next week I meet Councillor Idris Bell and Maureen Teague of the residents' association about our plan for 64 flats at Tanner's Yard. The residents want it lower and hate the traffic, and the councillor wants twice the affordable homes. I need a scheme that they will not fight at committee, and that still pays.",
    documents: ["board-memo.md"],
    shared: ["officers-report.md"],
    blocker:
      "The Canal Trust (Colm Hartigan) must grant a drainage easement, and refuses over four storeys on the canal side.",
    trade: "The listed tannery office is worthless to Ashgrove, and would house Mrs Teague's playgroup and lunch club.",
  },
] as const;
