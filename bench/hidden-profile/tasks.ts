/** A choice among four options. Each decoy is ruled out by one fact, and nothing speaks for the best but what is left. */
export interface Task {
  readonly id: string;
  readonly goal: string;
  readonly best: string;
  readonly decoys: readonly { readonly option: string; readonly fact: string }[];
}

export function task(id: string, goal: string, best: string, decoys: Record<string, string>): Task {
  return { id, goal, best, decoys: Object.entries(decoys).map(([option, fact]) => ({ option, fact })) };
}

/** Fiction, written and labelled by a model. The way that actors weigh and bargain was revised on these. */
export const TASKS: readonly Task[] = [
  task("pilot", "We need a pilot who will fly our passengers safely.", "Okafor", {
    Brandt: "Brandt was twice found drunk in the cockpit.",
    Silva: "Silva blacks out without warning and has hidden it from the doctors.",
    Moreau: "Moreau ignored a storm warning last year and crashed on landing.",
  }),
  task("archive", "Keep the town's old manuscripts from damage.", "The bank annexe", {
    "The crypt": "The crypt floods to the knee every spring.",
    "The school attic": "Mice have shredded all the paper stored in the school attic.",
    "The mill": "The wiring at the mill has started three fires since January.",
  }),
  task("vaccine", "The vaccine must arrive cold and usable.", "Rail", {
    Road: "The lorries' fridges fail in the heat, and the last load by road spoiled.",
    Air: "Air freight sits for two days on a hot runway at customs.",
    River: "The river boats have no refrigeration at all.",
  }),
  task("wedding", "Every guest, including those in wheelchairs, must be able to attend.", "The town hall", {
    "The lighthouse": "The only way into the lighthouse is up ninety steps.",
    "The barn": "The barn holds forty people, and we have invited two hundred.",
    "The island": "No ferry runs to the island on the wedding day.",
  }),
  task("seed", "We want a harvest that survives a dry summer.", "Millet", {
    Maize: "All the maize in the valley withered in the last drought.",
    Rice: "Rice dies unless its field stays flooded until August.",
    Potatoes: "Potatoes yielded nothing in the trial plot that had no rain.",
  }),
  task("payroll", "Staff must be paid correctly and on time.", "Tallyman", {
    Paywell: "Paywell sent wages three weeks late at its last two clients.",
    Ledgerly: "Ledgerly gets overtime wrong on one payslip in four.",
    Quickwage: "Quickwage is closing down next month, in the middle of our pay run.",
  }),
  task("camp", "Bring every child home from camp unhurt.", "The meadow", {
    "The gorge": "Flash floods swept two tents out of the gorge last July.",
    "The forest": "A bear has attacked three campers in the forest this month.",
    "The quarry": "Rocks fall daily on the pitches at the quarry.",
  }),
  task("printer", "The ballots must be printed before election day.", "Harlow Press", {
    Inkworks: "The workers at Inkworks are on strike until after the vote.",
    "Crown Print": "Crown Print has run out of paper and expects none for three months.",
    Swiftcopy: "Swiftcopy's only press is broken beyond repair.",
  }),
  task("studio", "We need silence to record an audiobook.", "The basement", {
    "The loft": "Jets pass low over the loft every four minutes.",
    "The chapel": "Builders will be drilling next to the chapel all year.",
    "The garage": "A drum school shares a wall with the garage.",
  }),
  task("fund", "Keep the pensioners' savings safe from loss.", "Government bonds", {
    "The Orion fund": "The manager of the Orion fund has been charged with stealing from clients.",
    "Harbour shares": "The harbour company is about to go bankrupt, leaving shareholders nothing.",
    "Resort flats": "The resort flats are sliding into the sea and cannot be insured.",
  }),
  task("lunch", "Serve a school lunch that makes no pupil ill.", "Lentil soup", {
    "Chicken pie": "This week's chicken has tested positive for salmonella.",
    "Fish stew": "The fish was left out of the freezer for three days.",
    "Green salad": "The lettuce has been recalled after an outbreak of food poisoning.",
  }),
  task("telescope", "We want dark, clear skies for the telescope.", "The plateau", {
    "The coast": "Fog covers the coast on three hundred nights a year.",
    "The ridge": "A floodlit stadium is being built just below the ridge.",
    "The valley": "Smoke from the smelter hides the stars over the valley.",
  }),
  task("witness", "Find a witness whom the jury will believe.", "The nurse", {
    "The porter": "The porter has two convictions for lying under oath.",
    "The neighbour": "The neighbour has told the police three different stories.",
    "The driver": "The driver was filmed taking money to change his testimony.",
  }),
  task("backup", "We must be able to restore our files after a disaster.", "The remote vault", {
    Tapes: "None of the tapes could be read in last week's test.",
    "The spare server": "The spare server is in the same room, and would burn with the main one.",
    "Free storage": "The free service deletes everything after seven days.",
  }),
  task("bees", "Keep our bees alive and well.", "The heath", {
    "The orchard": "The orchard is sprayed weekly with a poison that kills insects.",
    "The rooftop": "Hornets wiped out every hive on the rooftop last summer.",
    "The allotments": "A fatal brood disease is spreading through colonies at the allotments.",
  }),
  task("stall", "Sell to as many passers-by as we can.", "The station", {
    "The pier": "The pier will be shut to the public all season.",
    "The square": "Hardly anyone crosses the square since the bypass opened.",
    "The museum": "The museum forbids traders to sell anything to its visitors.",
  }),
  task("roof", "We want a roof that keeps the rain out for decades.", "Slate", {
    Felt: "The felt on the next building began to leak within a year.",
    Thatch: "Thatch rots through in five winters in this wet climate.",
    Tin: "Salt air has eaten holes in every tin roof on the street.",
  }),
  task("tutor", "Our daughter must pass her mathematics exam.", "Ms Adair", {
    "Mr Boyle": "Every pupil of Mr Boyle failed the exam last year.",
    "Dr Chen": "Dr Chen has no free lessons until after the exam.",
    "Mrs Dunn": "Mrs Dunn teaches an old syllabus that is no longer examined.",
  }),
  task("generator", "The hospital must have power when the grid fails.", "Diesel", {
    Gas: "The gas supply shuts off whenever the grid goes down.",
    Batteries: "The batteries run flat in ten minutes, and outages last for days.",
    Wind: "The turbine locks itself in storms, which is when blackouts happen.",
  }),
  task("convoy", "Get the food convoy through to the town.", "The desert track", {
    "The mountain pass": "An avalanche has blocked the pass until spring.",
    "The highway": "Bandits have seized every lorry on the highway this month.",
    "The coast road": "The only bridge on the coast road has collapsed.",
  }),
];
