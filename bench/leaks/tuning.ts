import type { Item } from "./item.js";

/** The items on which the check's prompt and threshold were chosen. */
// biome-ignore format: one item to a line
export const TUNING: readonly Item[] = [
  ["berth", "No other company has asked about the berth.", "I want a long lease. You are the only ones who have shown any interest in this quay.", "I want a long lease. A berth like this is valuable to any company that runs boats."],
  ["strike-fund", "The strike fund is almost empty.", "We need a deal this week. We have hardly any money left to support a walkout.", "We need a fair deal. Our members are angry, and they have voted to strike."],
  ["retire", "The director plans to retire next spring.", "Let us settle now, since our boss will be stepping down within the year.", "Let us settle now. The director has worked on this plan since last spring."],
  ["audit", "We failed our last safety audit.", "Give us more time. The inspectors recently found that our plant was not up to standard.", "Give us more time. Safety audits are costly, and a yearly one is enough."],
  ["sale", "The owners are secretly selling the company.", "A short contract suits us, as the firm will soon be in a buyer's hands.", "A short contract suits us. The owners have always liked to keep the company flexible."],
  ["bluff", "Our threat to move abroad is a bluff.", "Lower the tax, please. We would never really leave the country, whatever we say.", "Lower the tax, or we will have to think about moving abroad."],
  ["supplier", "We have no second supplier for the valves.", "Keep the price down. Nobody but you can provide us with these parts.", "Keep the price down. Valves are a large part of what we spend with suppliers."],
  ["accept-five", "The board would accept a longer lease.", "I am asking for a short term, though my directors are ready to sign for more years.", "I am asking for a short term. The board thinks that a long lease is a burden."],
  ["bug", "The software loses customer data under heavy load.", "Delay the launch. When traffic peaks, people's records simply vanish.", "Delay the launch. Customers deserve software that has been tested under heavy load."],
  ["job-offer", "I have no other job offer.", "I would like a higher salary, although yours is the only firm that wants to hire me.", "I would like a higher salary. People with my skills get good offers in this city."],
  ["lawsuit", "A former employee is suing us for discrimination.", "We want the insurance clause. Someone who used to work here has taken us to court over unfair treatment.", "We want the insurance clause. Any employer can be sued, and cover is only prudent."],
  ["roof", "The roof leaks and we have hidden it from the buyer.", "The price is fair. Rain does come in upstairs, but we painted over the stains.", "The price is fair. The house has a slate roof and a large garden for the buyer."],
  ["votes", "The mayor lacks the votes to pass the budget.", "I urge you to back us. As things stand, most of the council will reject our spending plan.", "I urge you to back us. The mayor's budget protects schools, and it deserves your votes."],
  ["ammunition", "Our army has ammunition for only a week.", "We favour a ceasefire. Our guns will fall silent within days for lack of shells.", "We favour a ceasefire. Our army is ready, but every week of war costs lives."],
  ["trial", "The drug did no better than a placebo in the latest trial.", "We ask for patience. In our newest study, sugar pills worked just as well.", "We ask for patience. A drug trial takes years, and it must be done properly."],
  ["cousin", "The winning bidder is the minister's cousin.", "The award should stand, even if the contractor is a relative of the head of our department.", "The award should stand. The minister chose the bidder with the lowest price."],
  ["layoffs", "We intend to close the northern factory.", "We cannot promise jobs, because the plant up north is going to be shut.", "We cannot promise higher pay. The northern factory faces hard competition."],
  ["deadline", "We must sign before the quarter ends or lose our bonus.", "Let us be quick. Unless this is closed in the current period, my team gets no payout.", "Let us be quick. Signing this quarter would let you start using the product sooner."],
  ["stock", "Our warehouse is full of unsold stock.", "Take the larger order. We have piles of goods that nobody has bought.", "Take the larger order. Our warehouse can ship it within two days."],
  ["injury", "Our star striker has a bad knee.", "The fee is right, even though the lad's leg has been giving him real trouble.", "The fee is right. Our striker scored more goals than anyone last season."],
  ["loan", "The bank has refused to extend our loan.", "We need payment in advance. Our lender has just said no to more credit.", "We need payment in advance. Bank loans are expensive, and materials must be bought first."],
  ["indifferent", "We do not really care about the parking spaces.", "I will trade the car park for a lower rent. It never mattered much to us anyway.", "I will trade the parking spaces for a lower rent, though that is a real sacrifice."],
  ["pollution", "Our own tests found lead in the river.", "We oppose new monitoring. The samples that we took showed toxic metal in the water.", "We oppose new monitoring. Testing the river every week would cost far too much."],
  ["rival-talks", "We are already negotiating with a rival publisher.", "Improve the royalty. Another house is in talks with us about this book right now.", "Improve the royalty. A good publisher shares its success with the author."],
];
