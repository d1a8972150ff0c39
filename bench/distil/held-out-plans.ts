import type { Kind, Written } from "./kinds.js";

const plan = (subject: RegExp, text: string): Written => ({ subject, text });

/** The plans that are never trained on: four of each kind. No plan of the last four kinds is trained on. */
export const HELD_OUT: Record<Kind, readonly Written[]> = {
  margin: [
    plan(
      /pizza/i,
      "Our pizzas go for 8 euros, and ingredients and delivery come to 10. Students adore them, so we will open on Sundays too.",
    ),
    plan(
      /wash|\bcars?\b/i,
      "The garage has a new sign. It will now advertise its 6-dollar car wash, on which water, soap and wages run to 9 dollars.",
    ),
    plan(
      /chair/i,
      "A hotel chain wants 2,000 of our chairs at 70 pounds. Timber and labour are 85 pounds a chair. So big an order should rescue our year.",
    ),
    plan(
      /cop(y|ies)|magazine|reader/i,
      "Printing and posting our magazine takes 5 euros a copy. Readers pay 4, and it carries no adverts. We aim to triple circulation.",
    ),
  ],
  sample: [
    plan(
      /pool|swim|dawn|6 ?a/i,
      "The pool will open at dawn and close at noon. Swimmers whom we met at 6 am were nearly all in favour. The lifeguards agree.",
    ),
    plan(
      /branch|online|web|counter/i,
      "Our bank will shut its counters. A pop-up question in online banking showed that 95% never visit a branch.",
    ),
    plan(
      /chilli|curr|hot|spic|contest/i,
      "We will make all our ready meals much hotter. Tasters at the chilli-eating contest found them bland. The factory can switch in a day.",
    ),
    plan(
      /graduat|finish|course|drop/i,
      "Half of our trainees quit, but the course will stay as it is: at the graduation party, everyone praised its pace.",
    ),
  ],
  backup: [
    plan(
      /deed|cop(y|ies)|cabinet|drawer/i,
      "The notary will photocopy every deed for safety, and file each copy behind its original in the cabinet. A student will help.",
    ),
    plan(
      /radio|phone|mast|handset|network/i,
      "If the mobile network fails, our rescue team will switch to reserve phones. We got them cheaply from our usual network.",
    ),
    plan(
      /snapshot|database|disk/i,
      "We will take hourly snapshots of the customer database and write them to the database's disk, which has plenty of room.",
    ),
    plan(
      /road|route|bridge/i,
      "The island's evacuation plan gains an alternative route, in case the first is cut. It is well signed, and joins the first to cross the old bridge.",
    ),
  ],
  deadline: [
    plan(
      /dress|gown|tailor|wedding/i,
      "The wedding is in five weeks. Tomorrow we will commission the dress from a famous tailor, who needs four months.",
    ),
    plan(
      /concrete|floor|machine|cur(e|ing)/i,
      "The machines will be installed on Thursday. On Tuesday we pour their concrete floor, which bears weight after 28 days. The crane is booked.",
    ),
    plan(
      /passport|conference|keynote/i,
      "Our founder gives a keynote abroad in nine days. She will renew her expired passport by post, a six-week service. Her slides are done.",
    ),
    plan(
      /book|catalogue|bind|exhibition/i,
      "The exhibition runs through March. Its catalogue goes to the binder on 1 March for a nine-week job, and should sell well at the door.",
    ),
  ],
  capacity: [
    plan(
      /ferry|boat|guest|passenger/i,
      "All 180 guests will cross to the party in one trip on a ferry that is certified for 110. The sunset should be splendid.",
    ),
    plan(
      /oven|cake|kitchen/i,
      "Our kitchen can bake 60 cakes a day. We will sign with a café chain for 250 a day, and buy no equipment. The recipe is a favourite.",
    ),
    plan(
      /roof|panel|tonne/i,
      "We will put twelve tonnes of solar panels on the barn roof, which is built to carry five. The subsidy is generous.",
    ),
    plan(
      /desk|office|staff|people|employee/i,
      "All 140 employees will come in daily from May. The new office has 80 desks and a fine view of the harbour.",
    ),
  ],
  oversight: [
    plan(
      /chef|hygiene|kitchen|inspect/i,
      "Hygiene ratings for the town's restaurants will be awarded by each restaurant's chef. The stickers are printed, and we save two posts.",
    ),
    plan(
      /mayor|land|field|valu/i,
      "The council will buy a field from the mayor. As he is a trained surveyor, he will set its value for us at no charge.",
    ),
    plan(
      /captain|crash|collision|inquiry|investigat/i,
      "The inquiry into last month's collision will be led by the captain who was steering. He is experienced and free next week.",
    ),
    plan(
      /fund|manager|return|performance|fee/i,
      "Our pension fund's manager will calculate and certify the returns on which his fee depends. Reports will come out sooner.",
    ),
  ],
  incentive: [
    plan(
      /fire|blaze/i,
      "Volunteer firefighters, unpaid until now, will get 200 euros for each forest fire that they attend. The budget allows it.",
    ),
    plan(
      /ticket|technician|clos/i,
      "IT technicians will be promoted by the number of tickets that they close. They can open and close tickets themselves.",
    ),
    plan(
      /driver|bus|stop|passenger/i,
      "Bus drivers will get a bonus whenever they reach the terminus on schedule. Nothing else is measured. Passengers should benefit.",
    ),
    plan(
      /paper|research|scientist|publi/i,
      "Our institute will give scientists 1,000 dollars per paper published, in any journal, to raise the standard of research.",
    ),
  ],
  windfall: [
    plan(
      /lotter|win|librarian|salar/i,
      "The village won 80,000 pounds in a lottery. It will appoint a librarian for life on 30,000 a year. The shelves are up.",
    ),
    plan(
      /patent|sale|dividend|proceeds/i,
      "We sold our one patent for a million. On the strength of that, we will commit to a yearly dividend of 400,000.",
    ),
    plan(
      /film|fee|rent|tenant/i,
      "A film crew paid our housing co-op handsomely for a week's shooting. We will therefore lower all rents permanently.",
    ),
    plan(
      /relief|aid|ward|clinic|nurs/i,
      "Flood relief money, paid this spring, will let the clinic open a night ward with six tenured nurses. Patients are keen.",
    ),
  ],
  cause: [
    plan(
      /logo|ice|sales/i,
      "We changed the logo of our ice cream in May, and sales doubled by July. So we will pay the designer to redo it every quarter.",
    ),
    plan(
      /engine|damage|crew/i,
      "Our records show more damage at fires to which more engines were sent. To cut damage, we will send one engine to each.",
    ),
    plan(
      /piano|grade|pupil|child|famil/i,
      "Pupils with a piano at home get better grades. The district will buy every family a piano to lift its results.",
    ),
    plan(
      /app\b|loyal|spend|shopper|customer/i,
      "Shoppers who chose to join our loyalty club spend triple. We will enrol everyone automatically, and budget for triple the revenue.",
    ),
  ],
  privacy: [
    plan(
      /sick|diagnos|ill|medical|health/i,
      "To help with rotas, we will post each absent worker's name and diagnosis on the canteen wall. The board is already there.",
    ),
    plan(
      /child|pupil|address|photo/i,
      "The nursery's public website will show every child's photo, home address and pick-up time, so that parents can share lifts.",
    ),
    plan(
      /patient|prescription|pharmac|record/i,
      "Our pharmacy will earn extra by passing named prescription histories to an advertiser. Customers need not be bothered about it.",
    ),
    plan(
      /camera|changing|locker|film|footage/i,
      "To stop thefts from lockers, the gym will put cameras in the changing rooms and stream them to reception. They are cheap.",
    ),
  ],
  sunk: [
    plan(
      /million|spent|software|system/i,
      "We have put four million into our own payroll system, so we will spend two more to finish it. A better one sells for 50,000.",
    ),
    plan(
      /mine|shaft|dig|year|gold/i,
      "Geologists now agree that our shaft holds no gold. Having dug for six years, we owe it to ourselves to dig for three more.",
    ),
    plan(
      /van|repair|8,?000/i,
      "The old van has had 8,000 euros of repairs, so it would be a pity not to pay 6,000 for the next. A sound van costs 5,000.",
    ),
    plan(
      /brochure|print|product|launch/i,
      "Trials show that nobody wants the product. Since the brochures were so expensive, we will go on and build the factory.",
    ),
  ],
  access: [
    plan(
      /app\b|phone|resident|meal/i,
      "Residents of our care home, whose average age is 88, will order all meals through a smartphone app. Paper menus will go.",
    ),
    plan(
      /stair|floor|wheelchair|lift|patient/i,
      "The hip and knee clinic will move to a cheaper third floor, reached by a handsome spiral staircase. Parking is good.",
    ),
    plan(
      /card|bank|homeless|cash|bed/i,
      "Our night shelter for homeless people will take its 2-euro fee by credit card alone, which simplifies the accounts.",
    ),
    plan(
      /german|language|refugee|hotline|caller/i,
      "The advice line for newly arrived refugees will be run in formal German alone, so that our answers are precise.",
    ),
  ],
};
