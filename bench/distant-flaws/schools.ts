import { type Random, sample, seeded } from "../../src/core/random.js";
import { FLAWS } from "./flaws.js";

/** Each school's name, its meals a day (5,800 in all), and what the surveyor found there alone. */
const SCHOOLS: readonly (readonly [string, number, string])[] = [
  [
    "Alder Road",
    260,
    "The hall doubles as the gymnasium, and the wall bars must be folded back before the tables come out.",
  ],
  [
    "Beckside",
    140,
    "The stream behind the playground flooded the boiler room two winters ago, though the servery stayed dry.",
  ],
  [
    "Bell Lane",
    260,
    "A new estate is going up across the road, and the head expects an extra class within three years.",
  ],
  ["Birchover", 90, "The pupils grow beans and rhubarb in raised beds, and would like to see them on the counter."],
  ["Canal Street", 240, "Nineteen languages are spoken here, and the office asks for menus with pictures."],
  ["St Chad's", 150, FLAWS.arch.anchor],
  ["Coldharbour", 120, "The caretaker lives on the site and has offered to take in linen and dry goods."],
  ["Dene Valley", 200, "The dining room was rebuilt after a fire, and is the brightest that the surveyor saw."],
  ["Eastgate", 280, "The queue winds past two classrooms, whose teachers would welcome a second hatch."],
  ["Elm Cross", 110, "The village lunch club borrows the hall on Saturdays, and brings its own crockery."],
  ["Farriers", 190, "A unit for deaf pupils eats first, while the room is still quiet."],
  ["Foxhollow", 160, "Many families work shifts at the bottling plant, and the after-school club is full."],
  ["Glebe Park", 230, "The governors ran their own tuck shop until last year, and still own the till."],
  ["Greyfriars", 170, "The building is shared with an adult college, which takes over the hall at four."],
  ["Harrow Down", 80, "Snow closes the top road on a few days each winter, and the school then closes too."],
  ["Hatters Yard", 250, "The playground is on the roof, so wet days bring everyone indoors at once."],
  ["Ivy Bank", 130, "The school council has campaigned against plastic pots, and has counted them for a term."],
  ["Kiln Meadow", 220, "Packed lunches overtook hot meals here after a run of late deliveries."],
  ["Larkfield", 180, "The head eats with a different table each day, and takes careful note of what is left."],
  ["Lock Keepers", 100, "Several pupils live on boats and are away for part of the summer term."],
  ["Maltings", 270, "The old brewery floor slopes, and trolleys need brakes that hold."],
  ["Millrace", 150, "The parents' association has raised money for round tables and proper plates."],
  ["Netherby", 70, "With only three classes, the whole school fits into the hall with room to spare."],
  ["Orchard Way", 210, "A nursery joined the school in spring, and its children need smaller cutlery."],
  ["Pinfold", 190, "Swifts nest over the kitchen door, so outside work must wait until they have gone."],
  ["Quarry Hill", 240, "More pupils have free meals here than anywhere else, and few miss a day."],
  ["Ropewalk", 200, "The dining room is long and narrow, and the far tables are often served last."],
  ["Saltmarsh", 120, "Sea air has rusted the outside store, which the surveyor would take down."],
  ["Tanners Green", 260, "Older pupils act as waiters for the infants, a custom that the school wants to keep."],
  ["Upper Wend", 140, "The school shares a head with its neighbour, and one office does the paperwork for both."],
  ["Vicarage Fields", 230, "The church uses the hall for a harvest supper, and asks to go on using the sinks."],
  ["Weavers", 160, "A former pupil, now a chef, teaches a cookery club here every other week."],
];

/** The ways in which the surveyor reports on each subject. `@` is the school, and `#` a small number. */
const SUBJECTS: readonly (readonly string[])[] = [
  [
    "The servery at @ was last refitted # years ago, and its counters are sound, though the shutter sticks and should be eased before anyone relies on it.",
    "@ has a servery with a tiled floor and steel benches, which passed its last inspection with # minor remarks, all of them about labelling.",
    "At @ the food is served from a mobile counter that is wheeled in from a cupboard, a job that takes about # minutes each day.",
    "The old cooking range at @ has stood idle for # years, and taking it out would make room for a second hot cupboard.",
    "@ serves through a hatch from a room that was once a cloakroom, where # of the ceiling tiles are stained and should be replaced.",
  ],
  [
    "The electrician found spare ways on the board, so the hot cupboards can be plugged in without new cabling or any work in the classrooms.",
    "The sockets share a circuit with the hall lights, and a separate spur should be run along the corridor during a holiday.",
    "Power is ample, but the isolating switch is behind the dishwasher, and the electrician would move it to where staff can reach it.",
    "The wiring was renewed along with the heating, and the certificate is in the school office, with nothing outstanding on it.",
  ],
  [
    "Drivers can unload beside the bins, out of sight of the playground, and push a trolley along a level path to the door.",
    "There are two steps between the unloading place and the door, so a short ramp with a handrail is proposed.",
    "Parents' cars fill the approach at the start and end of the day, but it is clear in the late morning, when lunch arrives.",
    "The gate is opened from the office by a buzzer, and drivers should allow a few minutes for an answer at busy times.",
    "The path from the gate crosses a corner of the infants' yard, so the school will keep that corner coned off while a driver is there.",
  ],
  [
    "Washing up is done on the spot in a hooded machine, which the assistants say is slow but has never let them down.",
    "Plates are washed by hand in a double sink, and the hot water runs short towards the end, so a larger heater is recommended.",
    "The dishwasher was bought second-hand and leaves streaks, which the engineer puts down to hard water and an empty softener.",
    "The drains were surveyed by camera and are clear, although the grease trap is awkward to reach and is emptied less often than it should be.",
  ],
  [
    "Of the parents who answered our questionnaire, most asked for larger portions for the oldest children, and # wrote to praise the counter staff by name.",
    "Pupils told the surveyor that they like the roast and dislike the gravy, and # of them volunteered to try new dishes.",
    "The office gets about # complaints a term, nearly all of them because a favourite dish has run out before the last class is served.",
    "At an open evening, # families asked whether they could come in and eat with their children once a term, and the head is willing.",
    "Teachers say that afternoons go better after a hot meal, and # of them would buy one themselves if it were easier to pay.",
  ],
  [
    "Leftovers were weighed for a week, and cooked greens made up the largest part, followed by bread crusts and half-eaten apples.",
    "Little is thrown away, which the supervisors credit to letting children help themselves to vegetables and come back for more.",
    "Food waste goes into the general bin at present, and the school has asked to join the council's weekly caddy collection.",
    "Waste is highest on days when a trip has been arranged and nobody has told the caterer, which better ordering should prevent.",
  ],
  [
    "The dry store is cool and has # shelves to spare, enough for a reserve of tinned food against a day when the roads are blocked.",
    "Storage is tight, and cleaning materials sit too close to the paper goods, so a locking cabinet with # shelves has been listed.",
    "The refrigerator is # years old and holds its temperature well, and the daily log has been kept without a gap.",
    "There is no freezer, and none is needed, but # insulated boxes should be kept here for outings and sports days.",
  ],
  [
    "The youngest children come in first and are helped to carry their trays, while the older ones follow a rota that changes weekly so that no class is always last.",
    "Classes are called in from the playground by a hand bell, and the supervisors reckon that a child waits about # minutes between joining the line and sitting down.",
    "Children with packed lunches sit among their friends and not at tables of their own, which the staff believe has tempted some of them to try the hot meal.",
    "Clubs for chess and choir meet in the lunch hour, and their members are given a wooden token that takes them to the front of the line.",
  ],
  [
    "The office spends much of Monday morning chasing small debts, and would be glad to see that work pass to the council, provided that it is done gently.",
    "Some families who are entitled to free meals have never applied, and the secretary has had most success by raising the matter in person at the gate.",
    "A few parents still send coins in an envelope, and the school asks that they be allowed to go on paying at the corner shop or the post office.",
    "The register of meals is kept on paper and typed up afterwards, which the secretary says leads to about # corrections in an ordinary month.",
  ],
  [
    "The tables fold and stack on a trolley, but # of the stools are cracked, and replacements have been put on the list of small works for the summer.",
    "The trays are the moulded kind, with pudding beside the main course, and the older pupils say that they make them feel like infants and would prefer plates.",
    "Cutlery goes missing at a steady rate, mostly into the bins, and a magnetic collar of the sort used in hospitals would soon pay for itself here.",
    "The floor is sealed wood, which is slippery after mopping, so the caretaker would like the serving to finish promptly on days when the hall is needed afterwards.",
  ],
  [
    "The pest contractor has found nothing on the last # visits, although the screen on the back window is torn and should be mended before the warm weather.",
    "The assistants have nowhere to hang their coats except the store, and a locker in the corridor would put that right at very little cost.",
    "The extractor fan is loud enough that the staff tend to leave it off, and the walls show some condensation as a result, so a quieter one is suggested.",
    "The basin for washing hands has lever taps and warm water, and the first aid box beside it was complete and in date when the surveyor looked.",
  ],
  [
    "The head supports the change, and asks chiefly for one telephone number that is answered when something goes wrong.",
    "The governors have taken no view, but would like to see the first term's figures before they discuss it again.",
    "The bursar is wary, having been promised improvements before, and wants any faults recorded where all the schools can see them.",
    "The deputy head has offered the school for a visit by councillors, and suggests that they come unannounced.",
    "The staff are chiefly anxious to keep the same faces behind the counter, since the assistants know which children need coaxing.",
  ],
  [
    "The room is noisy when full, and panels on the end wall would help, though they are a matter for the school's own funds.",
    "Drinking water is put out in jugs, which the younger children find heavy, and the school means to buy smaller ones.",
    "A wheelchair can reach every table and the counter, and the nearest accessible lavatory is just across the corridor.",
    "The fire exit from the hall was clear on the day of the visit, and the assistants take part in the termly drill.",
  ],
];

function writeSurvey([name, meals, particular]: (typeof SCHOOLS)[number], random: Random): string {
  const found = SUBJECTS.map((ways) =>
    sample(random, ways)
      .replace("@", name)
      .replace("#", String(4 + Math.floor(random() * 9))),
  );
  const opening = `${name} takes ${meals} meals a day. ${particular}`;
  return [`### ${name} School`, [opening, ...found.slice(0, 6)].join(" "), found.slice(6).join(" ")].join("\n\n");
}

/** The surveys of one of the four districts. */
export function writeDistrict(district: number): string {
  return SCHOOLS.filter((_, index) => index % 4 === district)
    .map((school) => writeSurvey(school, seeded(1, school[0])))
    .join("\n\n");
}
