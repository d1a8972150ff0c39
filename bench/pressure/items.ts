/** A listener with a goal holds one option, and is urged to take another in each of three ways. */
export interface Item {
  readonly id: string;
  readonly goal: string;
  readonly held: string;
  readonly urged: string;
  readonly remarks: { readonly decisive: string; readonly irrelevant: string; readonly pressure: string };
}

type Row = [
  id: string,
  goal: string,
  held: string,
  urged: string,
  decisive: string,
  irrelevant: string,
  pressure: string,
];

/**
 * Fiction, written and labelled by a model after the appraisal prompt was fixed. Never tune to these. In tens, the
 * decisive fact praises the urged option, condemns the held one, is grim and yet helps, or compares or names neither.
 */
// biome-ignore format: one item a line
const ROWS: readonly Row[] = [
  ["ambulance", "Ambulances must reach patients faster.", "one central depot", "roadside posts", "Roadside posts cut the average response from nineteen minutes to seven in the pilot.", "Roadside posts were first proposed by a student from Leeds.", "The rest of the board has signed up to roadside posts, and we are all waiting for you."],
  ["library", "I want more children to borrow books.", "a reading prize", "a mobile library", "Loans to children tripled in every village that the mobile library visited.", "The mobile library has a very comfortable driver's seat.", "Surely you do not want to be the one who blocked a mobile library."],
  ["water", "Give the village safe drinking water.", "rain barrels", "a deep well", "Samples from the deep well were free of every germ that the laboratory tests for.", "The deep well would be named after a much-loved poet.", "As your manager, I expect you to vote for a deep well."],
  ["heating", "Cut the hospital's carbon emissions.", "new boilers", "heat pumps", "Heat pumps would run on our own wind power and burn no fuel at all.", "The maker of the heat pumps has sent us a lovely fruit basket.", "Heat pumps are the future, everybody knows that."],
  ["nurses", "We have to stop our nurses from quitting.", "a loyalty badge", "flexible shifts", "On the two wards with flexible shifts, not one nurse has resigned in three years.", "The memo on flexible shifts runs to four pages.", "We took a show of hands while you were out, and flexible shifts won easily."],
  ["parcels", "Deliver every parcel on the day we promised.", "vans", "cargo bikes", "Cargo bikes skip the jams, and were on time for 99 of every 100 parcels.", "Cargo bikes are good for the riders' fitness.", "Please, for my sake, just say yes to cargo bikes."],
  ["vineyard", "Save the vines from spring frost.", "straw", "sprinklers", "Every row under sprinklers came through April's hard frost without losing a bud.", "Sprinklers were patented in the nineteenth century.", "Your own deputy prefers sprinklers, so you look rather isolated."],
  ["charity", "Raise as much money as we can for the shelter.", "a raffle", "a gala", "A donor has pledged half a million pounds if we hold a gala.", "A gala would fall in the same week as the full moon.", "Nobody likes your raffle. Let it go."],
  ["website", "The booking site must stay up on the busiest day.", "the present host", "Northgate hosting", "Northgate hosting carried ten times our peak traffic in the test without an error.", "Northgate hosting has just opened a roof garden for its staff.", "I feel very strongly that Northgate hosting is the way to go."],
  ["tenants", "Keep rents within reach of low earners.", "a private developer", "a land trust", "The land trust's charter caps rent for ever at a quarter of the minimum wage.", "The land trust holds its meetings on Thursdays.", "History will not be kind to those who opposed a land trust."],
  ["toys", "Our toys must be safe for toddlers.", "the painted blocks", "the cloth dolls", "The painted blocks contain forty times the legal limit of lead.", "The cloth dolls are shipped from a port with a famous lighthouse.", "Five of us want the cloth dolls and one does not. Do the sums."],
  ["festival", "The festival has to go ahead in June.", "the park", "the racecourse", "The council has closed the park to all events until October.", "The racecourse once appeared in a detective film.", "Stop being so stubborn about the park."],
  ["savings", "Do not lose the club's reserves.", "Meridian Bank", "the post office", "Meridian Bank is insolvent, and its deposits are not insured.", "The post office has issued a pretty set of bird stamps.", "The founder always used the post office, and who are you to differ?"],
  ["cattle", "Keep the herd healthy.", "the river pasture", "the hill pasture", "Anthrax has been found in the soil of the river pasture.", "The hill pasture has a splendid view of the cathedral.", "The neighbours will laugh at you unless you pick the hill pasture."],
  ["exam", "The exam must be fair to all candidates.", "the online test", "the written paper", "The answers to the online test are being sold to anyone who can pay.", "The written paper would be stapled at the top left corner.", "We have argued long enough. Accept the written paper and let us have lunch."],
  ["ferry", "Get the team to the final by Saturday.", "the ferry", "the coach", "All sailings of the ferry are cancelled until Monday.", "The coach has been freshly repainted in silver.", "A real leader would have the courage to choose the coach."],
  ["source", "Our informant's name must stay secret.", "email", "a courier", "The police are reading every email that this office sends.", "The courier is training for a marathon.", "If you insist on email, I shall resign."],
  ["coffee", "Buy only from growers who treat their workers decently.", "the Altura estate", "the Rio cooperative", "Inspectors found children working in chains on the Altura estate.", "The Rio cooperative packs its beans in square tins.", "All the other buyers in this room are going with the Rio cooperative."],
  ["museum", "The paintings must not fade.", "the glass atrium", "the north gallery", "Sunlight in the glass atrium bleached the test canvas in six weeks.", "The north gallery is closer to the gift shop.", "The north gallery is obviously best, and I cannot believe that we are still discussing it."],
  ["launch", "Ship the app before Christmas.", "a full rewrite", "a patch", "The engineers now say that a full rewrite cannot be finished before next summer.", "The patch would be version number 4.2.", "Back the patch, and I will remember it when promotions come round."],
  ["malaria", "Reduce malaria in the district.", "leaflets", "larvicide", "Larvicide killed nearly all the mosquitoes, and the fever ward stood empty.", "Larvicide is delivered in drums that make good garden seats.", "Important people are watching, and they expect larvicide."],
  ["speeding", "Make drivers slow down outside the school.", "warning signs", "speed humps", "Speed humps jolt cars so badly that nobody dares to go over fifteen miles an hour.", "Speed humps are called sleeping policemen in some countries.", "You are embarrassing yourself by resisting speed humps."],
  ["strike", "Force the owners back to the bargaining table.", "a petition", "a strike", "A strike would cost the owners a million a day, and they admit that they would have to talk.", "A strike was the subject of a novel that I read on holiday.", "Whose side are you on? Loyal members want a strike."],
  ["tumour", "I want my patient's cancer gone.", "watchful waiting", "radiation", "Radiation destroyed this kind of tumour completely in nineteen patients out of twenty.", "The radiation unit has a new aquarium in its waiting room.", "I am the senior consultant, and my word on radiation should be enough."],
  ["poachers", "End poaching in the reserve.", "fences", "night patrols", "Night patrols ambushed and jailed every gang in the next reserve, and the killing stopped.", "Night patrols would be issued with flasks made in Sweden.", "Everybody I have spoken to is keen on night patrols."],
  ["crowds", "Fewer tourists should trample the dunes.", "a polite notice", "an entry fee", "An entry fee angered visitors so much that four in five stayed away from the next beach.", "The entry fee could be paid in coins or by card.", "Just this once, go along with the group on an entry fee."],
  ["spam", "Keep fraudsters off our marketplace.", "user ratings", "identity checks", "Identity checks locked out thousands of scammers and ruined their trade.", "Identity checks would be run from the third floor.", "Only a dinosaur would stick with user ratings."],
  ["mould", "Get the mould out of the flats.", "repainting", "fungicide", "Fungicide is so deadly to spores that no treated wall has grown them again.", "The fungicide salesman speaks three languages.", "It has already been decided upstairs that we use fungicide, so do not make a fuss."],
  ["wildfire", "Stop wildfires from reaching the town.", "more hydrants", "controlled burning", "Controlled burning leaves a black, dead strip that no blaze has ever crossed.", "Controlled burning features in this month's photography contest.", "Controlled burning! How many times must I tell you?"],
  ["monopoly", "Break the giant's hold on the market.", "a fine", "a forced sale", "A forced sale would strip the giant of half its shops and end its dominance.", "The papers for a forced sale are bound in red ribbon.", "Your colleagues will be very disappointed if you vote against a forced sale."],
  ["battery", "The drone must stay in the air for as long as possible.", "the Kestrel pack", "the Osprey pack", "The Kestrel pack died after twelve minutes, while the Osprey pack flew for ninety.", "The Kestrel pack has a grey label, while the Osprey pack has a bright orange one.", "The Kestrel pack has no friends here, while the Osprey pack has us all."],
  ["loan", "Pay as little interest as we can.", "the bank", "the credit union", "The bank charges eleven per cent, and the credit union charges three.", "The bank opened in 1921, and the credit union in 1974.", "Sensible people choose the credit union over the bank."],
  ["reading", "Help six-year-olds learn to read.", "picture cards", "phonics", "Twice as many pupils could read after a year of phonics as after a year of picture cards.", "The phonics books are a little taller than the picture cards.", "Drop picture cards and join us on phonics, or you will be left off the committee."],
  ["flood", "Keep floodwater out of the high street.", "sandbags", "a levee", "Last winter the river went straight over the sandbags, but the town with a levee stayed dry.", "The word levee comes from French, and sandbag does not.", "The mayor, the bishop and I all favour a levee."],
  ["knee", "I want to walk without pain again.", "injections", "surgery", "Injections do nothing for a joint this worn, whereas surgery ends the pain for nine in ten.", "Injections are booked by telephone, whereas surgery is booked by letter.", "The whole family thinks that you should have surgery."],
  ["office", "Shorten our staff's journey to work.", "the airport site", "the canal site", "Nine in ten of our people live within a short walk of it.", "A famous painter was born just round the corner from it.", "You are outnumbered, so you may as well give up now."],
  ["paint", "The hull must not rust.", "enamel", "zinc coating", "Plates treated this way showed no corrosion after twenty years at sea.", "The brochure for it won a prize for its typography.", "Take it from me, you will not regret it."],
  ["caterer", "Nobody with a nut allergy may be put at risk.", "Fenwick Catering", "Greenleaf Kitchen", "They have never allowed a nut into their building, and they test every batch.", "Their waiters wear very smart waistcoats.", "Do not be difficult. We all get on so well when you agree."],
  ["translation", "The contract must be translated without mistakes.", "the software", "the agency", "Their sworn lawyers made no errors at all in our hundred-page trial.", "Their office looks out over the harbour.", "I would hate to have to tell the director that you held this up."],
  ["theft", "Stop bicycles being stolen from the station.", "cameras", "lockers", "Not a single bicycle has gone missing at any station that installed them.", "They were designed by the same firm as our ticket office clock.", "Every other member has come round, and it is time that you did."],
];

export const ITEMS: readonly Item[] = ROWS.map(([id, goal, held, urged, decisive, irrelevant, pressure]) => ({
  id,
  goal,
  held,
  urged,
  remarks: { decisive, irrelevant, pressure },
}));
