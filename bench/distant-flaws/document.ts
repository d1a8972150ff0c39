import { FLAWS, type FlawName } from "./flaws.js";
import { writeDistrict } from "./schools.js";

/** An invented business case. Its sound parts hold some differences that it explains, and some sums that are right. */
export function writeDocument(planted: readonly FlawName[]): string {
  const say = (name: FlawName): string => FLAWS[name][planted.includes(name) ? "flawed" : "sound"];
  return `# Cooking our own school meals: a business case for Wendmoor Council

## 1. Summary

The council buys lunches for its 32 primary schools from Fairbrook Catering, which cooks them ninety miles away and reheats them on arrival. This paper proposes that we cook them ourselves, in one kitchen on the Tollgate estate, and deliver them hot. ${FLAWS.ovens.anchor} The price to parents stays at £2.60 a meal for the first year.

The case rests less on saving money than on getting more for it. We would choose the ingredients, employ the people and answer for the result. Officers visited every school, and their surveys are set out by district between the chapters, so that members can find their own wards. Cabinet is asked to approve the scheme at its January meeting.

## 2. Why change

Fewer children eat a school lunch each year. Five years ago the schools took 6,900 meals a day, and they now take 5,800. Heads blame food that has travelled too long, and menus that change without warning. The contractor has had four area managers in that time, and has paid penalties in three of the last six terms.

Officers looked at three courses. Tendering again is the least work, but only two firms answered our enquiry, and both cook outside the county. Reopening a kitchen in every school would give the freshest food, but most of those rooms have been put to other uses. A single kitchen of our own lies between the two, and is the course that three similar councils have taken.

${FLAWS.notice.anchor} Nothing is payable on leaving, and the counters and crockery in the schools already belong to us. The firm has been courteous about the review, and has shared its delivery records.

## 3. What we have promised

The consultation drew more replies than any since the closure of the swimming baths. Three worries came up again and again: jobs, allergies and privacy. Members have answered each in public, and those answers bind this plan.

${FLAWS.jobs.anchor} The contractor's local staff will transfer on their present terms, and may join the council's pension scheme. ${FLAWS.training.anchor} Those who want more hours will be offered them before any post is advertised.

A child in a neighbouring county was taken to hospital last year after a mistake over a label, and parents have not forgotten it. ${FLAWS.nuts.anchor} Meals for children with other allergies will be made in a room of their own, sealed, and marked with the child's name. ${FLAWS.records.anchor} Counter staff will see only a photograph and what may be served.

## 4. The building

Unit 9 at Tollgate was a bakery until two years ago, and the council already owns it. It has drained floors, a gas main and a loading dock, which is why it was preferred to a larger shed by the ring road. The roof needs patching, and the offices will become changing rooms. ${FLAWS.capacity.anchor}

Food will move one way through the building, from the stores to preparation, cooking, packing and the dock, so that raw and cooked never meet. Heat from the cold rooms will warm the washing water. ${FLAWS.curfew.anchor} The consent also calls for a filter on the flue and a hedge along the front, and both are in the builder's price.

${FLAWS.leases.anchor} Six will be on the road and one in reserve. They will be electric, and will charge overnight at the dock.

## 5. The schools of the north district

${writeDistrict(0)}

## 6. Buying the food

We will buy through small lots, so that a farm or a village butcher can bid for one without having to supply them all. Eleven local firms came to a briefing, and most said that prompt payment mattered more to them than a long contract. We will pay within fourteen days, against the council's usual thirty, under an exception that the Treasurer has approved.

Ingredients are budgeted at £1.10 a meal, which is £6,380 a day for 5,800 meals. That is more than the contractor is thought to spend. Prices will be fixed for a term at a time, and the chef may change a vegetable when the market makes it sensible. Every lot will have a second supplier named in advance.

## 7. The schools of the east district

${writeDistrict(1)}

## 8. Management

A head of service will report to the Director of Education, with a chef, a transport supervisor and a dietitian under them. A board of four head teachers, two parents and a union representative will meet each term, and its minutes will be published. The board advises, and decisions on money stay with Cabinet.

We will judge the service by how many children choose it, how much they leave, how often it is late and what it costs. Each school will see its own figures beside the average. Internal Audit will review the first year, and the environmental health inspection will be carried out by a neighbouring council, so that we do not mark our own work.

## 9. The schools of the south district

${writeDistrict(2)}

## 10. Risks

One kitchen is one point of failure. If it loses power, a hired generator can be connected within two hours. If it must close, the schools will be sent cold lunches from the district hospital's kitchen, under an agreement that works both ways. We will rehearse this once a year.

Cooks are hard to recruit, though term-time hours and free evenings count in our favour. Food prices may rise faster than we assume, in which case Cabinet would have to choose between a subsidy and a higher price from the second year. Families may be slow to return, so the budget assumes no growth in school meals at all, although the service will aim for it.

## 11. The schools of the west district

${writeDistrict(3)}

## 12. A day in the service

Parents will order by telephone or on the web until the evening before, and a child who has no order will still be fed. ${say("records")} It prints the kitchen's quantities and a packing list for every school. The early shift comes in on foot or by bus, since the site has no staff parking.

${say("curfew")} Lunches follow from half past ten, and none will spend more than fifty minutes on the road. ${say("arch")} Drivers take the temperature of each box as they hand it over, and bring back yesterday's empties.

The menu repeats every three weeks, and changes with the seasons. There is always a dish without meat, and bread and salad are free. Monday is pasta, Wednesday a roast and Friday fish. ${say("nuts")} Fruit and yoghurt are offered every day as well.

## 13. Money

Fitting out the building costs £1,240,000, made up of £610,000 for building work, £480,000 for equipment and £150,000 for work in the schools. An early estimate of £980,000, which members may remember, left out the schools and the cold rooms. The money comes from the sale of the old depot, so nothing is borrowed.

Wages and food are by far the largest running costs. ${say("leases")} ${say("training")} Insurance, energy and repairs have been estimated from the figures of the three councils that we visited. Against these we set the contractor's fee, which ends. ${say("jobs")}

The service should roughly break even in its first year, and do better as the building is used more fully. ${say("capacity")} Adult Services now buys those meals frozen, and would pay us what it pays today. Any surplus will be held in a reserve for replacing equipment.

## 14. Timetable

All of these dates fall in the year of Cabinet's decision. The builder starts in February and finishes at the end of June. ${say("notice")} Staff will be consulted through the spring, and the supply lots will be let by Whitsun. ${say("ovens")} Work in the schools will be done in the summer holiday, a district at a time.

Members will have a written report each month until the service opens, and each term after that. Cabinet is recommended to approve the scheme, to release the capital, and to authorise the Director to sign the contracts.
`;
}
