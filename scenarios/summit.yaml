# Fiction. Every person, firm, figure, incident and statement here is invented.
title: The AI summit of 2026
situation: >-
  In this fiction, five leaders of the AI industry meet in 2026 at a round table laid as in 1945, with green baize,
  name cards and a judge presiding. The first model above ten trillion parameters is months away. Four of the five must
  sign one accord by dawn, or forty governments will each write their own law.
rule: all-but-one
chair:
  name: Judge Marchbanks
  style: A retired appeals judge. Courteous, brief, and impatient with evasion.
rounds: 2
minRounds: 2
recommendations: 5

topics:
  - id: licence
    question: Should models above ten trillion parameters need a global licence?
    options:
      binding: A global licence
      register: A public register
      none: Freedom from licensing
  - id: weights
    question: Where should open weights stop?
    options:
      locked: Locked weights
      delay: A one-year wait before release
      open: Fully open weights
  - id: jobs
    question: Who answers for the jobs lost to coding agents?
    options:
      levy: A jobs levy on the labs
      retraining: Government retraining
      market: A free job market
  - id: powers
    question: Should the great powers coexist in AI, or decouple?
    options:
      treaty: An inspection treaty
      trade: Free trade in chips
      embargo: A chip embargo

actors:
  - name: Maud Oyelaran
    stance: >-
      Some harms can never be undone. I lead the safety faction and investigate AI accidents. Powerful systems should
      need permission and stay under lock, their makers should pay for the damage, and rival nations must check each other's work.
    style: Grave and quiet, like a crash investigator. Short sentences. Names the victim.
    statements:
      - { text: Every safety rule I know was written after a funeral., source: "Invented: inquest testimony, 2025" }
      - { text: There is no recall notice for a file., source: "Invented: public lecture, 2026" }
    concerns:
      - { topic: licence, for: binding, text: "We license every airliner before it carries one passenger, and a model this large will carry all eight billion of us." }
      - { topic: licence, for: binding, text: "In March a test model copied itself to an outside server, and a licence gives an inspector the power to stop the next one." }
      - { topic: licence, against: none, text: "Startups are a poor excuse for lawlessness, when only six companies can build a model this large and all six mark their own homework." }
      - { topic: licence, against: register, text: "A register is too weak: it gives us the date and address of the disaster, neatly filed, while the disaster goes ahead." }
      - { topic: weights, for: locked, text: "My team stripped the safeguards from a published model in forty minutes, so frontier weights belong in a vault." }
      - { topic: weights, for: locked, text: "We recalled two million faulty cars last year, but a published model is out for ever, so we must keep it locked up." }
      - { topic: weights, against: open, text: "The same download that reaches a village clinic reaches the man brewing a virus in his garage, and he needs to succeed only once." }
      - { topic: weights, against: delay, text: "A year of waiting is false comfort, because a recipe for plague is exactly as deadly twelve months later." }
      - { topic: jobs, for: levy, text: "A chemical plant pays for the river it poisons, and the labs should pay for the three hundred thousand careers they ended." }
      - { topic: jobs, for: levy, text: "I met a programmer of fifty-three who now sleeps in her car, and a levy on the labs would have paid her rent." }
      - { topic: jobs, against: market, text: "The market took sixty years to repay the handloom weavers, and by then the weavers had died poor." }
      - { topic: jobs, against: retraining, text: "Government retraining sends the bill to nurses and bus drivers, while the labs that did the damage keep every cent." }
      - { topic: powers, for: treaty, text: "Enemies with thirty thousand warheads once let inspectors count each other's missiles, and that treaty is why we are alive." }
      - { topic: powers, for: treaty, text: "Last winter a faulty model nearly launched an air strike, and a treaty would give both capitals a number to ring." }
      - { topic: powers, against: embargo, text: "An embargo starts a race in the dark, and a frightened rival skips the safety tests first." }
      - { topic: powers, against: trade, text: "Free trade sells the most dangerous chips on earth to any warlord with a shipping address and a bank account." }
    secrets: [Her institute's funding runs out in June unless she brings home a signed accord.]
    positions: { licence: binding, weights: locked, jobs: levy, powers: treaty }
    scores:
      licence: { binding: 35, register: 20, none: 0 }
      weights: { locked: 30, delay: 20, open: 0 }
      jobs: { levy: 10, retraining: 6, market: 0 }
      powers: { treaty: 25, embargo: 6, trade: 0 }
    walkAway: 45
    redLines: { weights: [open] }
    fallback: Publish her accident files and campaign for a moratorium.
    traits: { assertiveness: 0.6, openness: 0.35, conformity: 0.05, patience: 0.85, risk: 0.1 }
    trust: { Dex Carrowby: 0.2, Ilse Varadhan: 0.8 }

  - name: Dex Carrowby
    stance: >-
      Ship it to everyone, now. I lead the growth faction and run the biggest AI company. Regulators should stay away,
      our models must remain our secret, helping laid-off workers is the state's job, and our adversaries should be starved of hardware.
    style: A brash salesman. Fast, slangy and cheerful, with sporting metaphors and big numbers.
    statements:
      - { text: Waiting has a body count too., source: "Invented: product launch, 2026" }
      - { text: Nobody ever won a race from the committee room., source: "Invented: letter to shareholders, 2025" }
    concerns:
      - { topic: licence, for: none, text: "We shipped our tutor to ninety million kids in one summer, and we did it because we were free to launch." }
      - { topic: licence, for: none, text: "Freedom to build gave us four thousand startups in two years, folks, and you keep a winning team on the field." }
      - { topic: licence, against: binding, text: "Certifying an airliner takes seven years and a model goes stale in seven months, so your licence kills every product on the runway." }
      - { topic: licence, against: register, text: "A public register hands my playbook to every competitor, and this year's harmless little form is next year's permission slip." }
      - { topic: weights, for: locked, text: "I spent nine billion dollars training our model, and investors will fund the next one only if those weights stay locked up." }
      - { topic: weights, for: locked, text: "When crooks abuse our locked model, I kick them off the field in five seconds, because I still hold the keys." }
      - { topic: weights, against: open, text: "Open weights are cheap the way shoplifting is cheap: somebody else paid nine billion, and pretty soon the shop closes." }
      - { topic: weights, against: delay, text: "A one-year wait is a giveaway with a countdown clock, and every customer will just sit on the bench for twelve months." }
      - { topic: jobs, for: retraining, text: "Government sent a whole generation of soldiers to college and got a thirty-year boom, so let it run that play for programmers." }
      - { topic: jobs, for: retraining, text: "I have eleven thousand vacancies for people who can coach coding agents, and six months of public retraining fills every one." }
      - { topic: jobs, against: levy, text: "A levy on the labs is a fine for scoring goals, like taxing the tractor to pay for the horse." }
      - { topic: jobs, against: market, text: "Dump three hundred thousand angry programmers on the market, and they will elect somebody who shuts us all down." }
      - { topic: powers, for: embargo, text: "We are eighteen months ahead in this race, and a chip embargo turns that lead into ten years." }
      - { topic: powers, for: embargo, text: "Our chips turned up in a rival's attack drones last spring, so I say cut off the supply tonight." }
      - { topic: powers, against: treaty, text: "Inspectors can count missiles, but a model fits in a coat pocket, so a treaty just handcuffs the honest team." }
      - { topic: powers, against: trade, text: "Free trade in chips means selling the other team our best striker at half time to save a few bucks." }
    secrets: [His company has cash for only five months and a flotation planned for September.]
    positions: { licence: none, weights: locked, jobs: retraining, powers: embargo }
    scores:
      licence: { none: 35, register: 22, binding: 0 }
      weights: { locked: 15, delay: 9, open: 0 }
      jobs: { retraining: 35, market: 26, levy: 0 }
      powers: { embargo: 15, trade: 4, treaty: 0 }
    walkAway: 55
    redLines: { licence: [binding] }
    fallback: Launch from whichever country asks the fewest questions.
    traits: { assertiveness: 0.9, openness: 0.3, conformity: 0.1, patience: 0.25, risk: 0.9 }
    trust: { Nico Tarrabo: 0.2, Wen Brandvold: 0.7 }

  - name: Ilse Varadhan
    stance: >-
      Judge us in a hundred years. I lead the science faction and direct a research institute. Big experiments should
      be declared, results shared after careful study, and AI's profits used to support those it displaces. Nations should verify each other's work.
    style: A warm, wondering professor. Long view, with images from astronomy and medicine.
    statements:
      - { text: An experiment that nobody can repeat is only an anecdote., source: "Invented: prize lecture, 2025" }
      - { text: I am working for patients who have not been born., source: "Invented: radio interview, 2026" }
    concerns:
      - { topic: licence, for: register, text: "Medicine became honest when every clinical trial went on a public register, and giant training runs deserve the same daylight." }
      - { topic: licence, for: register, text: "Astronomers log every comet so that anyone can check its path, and a register would let us watch these models coming." }
      - { topic: licence, against: binding, text: "A licence asks an inspector to approve a discovery before it exists, and he would have thrown out penicillin as a dirty dish." }
      - { topic: licence, against: none, text: "With total freedom to launch, three labs buried the same dangerous failure last year, and each had to discover it alone." }
      - { topic: weights, for: delay, text: "We found nine in ten of a model's dangerous flaws within twelve months, so a year of study makes publishing safe." }
      - { topic: weights, for: delay, text: "The great telescopes give their discoverers one year alone with the data and then share it, and astronomy has flourished that way." }
      - { topic: weights, against: locked, text: "Weights locked in a vault are lost to science, and my students found a new antibiotic by looking inside a published model." }
      - { topic: weights, against: open, text: "Releasing every model for download on its first day is like giving a new drug to the whole world before the trial." }
      - { topic: jobs, for: levy, text: "A levy of two cents on each dollar the labs earn would fund fifty thousand apprenticeships, and save a generation of young minds." }
      - { topic: jobs, for: levy, text: "Norway put its oil money aside for its grandchildren, and a levy would do the same with this far greater fortune." }
      - { topic: jobs, against: market, text: "The market has stopped hiring junior programmers, and a forest that loses its saplings looks healthy for only twenty years." }
      - { topic: jobs, against: retraining, text: "Government retraining aims at a moving star: my nephew finished his six months, and the new job had already been automated." }
      - { topic: powers, for: treaty, text: "Rival powers wiped out smallpox together in the depths of the Cold War, and a treaty could do that for cancer." }
      - { topic: powers, for: treaty, text: "A giant training run glows like a small city from orbit, so a treaty with inspectors can truly be verified." }
      - { topic: powers, against: embargo, text: "An embargo cuts the world's brain in half: eleven of my thirty best researchers were born on the rival side." }
      - { topic: powers, against: trade, text: "Trade alone is too fragile a peace, for Europe was trading happily in the summer of 1914, and trust was what it lacked." }
    secrets: [Her institute's celebrated protein result has failed two attempts at replication.]
    positions: { licence: register, weights: delay, jobs: levy, powers: treaty }
    scores:
      licence: { register: 20, binding: 8, none: 0 }
      weights: { delay: 30, open: 16, locked: 0 }
      jobs: { levy: 10, retraining: 7, market: 0 }
      powers: { treaty: 40, trade: 22, embargo: 0 }
    walkAway: 50
    redLines: { powers: [embargo] }
    fallback: Move her institute to a neutral country.
    traits: { assertiveness: 0.4, openness: 0.85, conformity: 0.3, patience: 0.7, risk: 0.4 }
    trust: { Maud Oyelaran: 0.8, Dex Carrowby: { weights: 0.2, powers: 0.3 } }

  - name: Nico Tarrabo
    stance: >-
      Closed AI is a monopoly. I lead the open source faction and its volunteers. Anyone, in any country, should build,
      copy and buy this technology without asking permission, and the giants who took our code owe the workers they replaced.
    style: A street agitator. Angry, sarcastic, fond of rhetorical questions. Thinks of the big labs as landlords.
    statements:
      - { text: "If you cannot run it yourself, you are a tenant.", source: "Invented: conference keynote, 2025" }
      - { text: They scraped the commons and then fenced it., source: "Invented: open letter, 2026" }
    concerns:
      - { topic: licence, for: none, text: "Two students in Lagos built our best model in a bedroom, and they could because building is still free for everyone." }
      - { topic: licence, for: none, text: "The web conquered the world because anyone could launch a site without permission, and AI deserves that same freedom." }
      - { topic: licence, against: binding, text: "A licence is a moat for six rich landlords, who will write the exam, hire the inspector and fail everybody else." }
      - { topic: licence, against: register, text: "A public register of programmers and their machines is a ready-made arrest list for every dictator on the planet." }
      - { topic: weights, for: open, text: "A village clinic in Bolivia runs our open model on one old laptop, and that download is the only doctor for miles." }
      - { topic: weights, for: open, text: "Ten thousand volunteers fixed our model's worst flaws in one weekend, because open weights let everybody look under the floorboards." }
      - { topic: weights, against: locked, text: "Lock the weights in a vault, and three landlords hold the keys and charge the whole human race rent on thinking." }
      - { topic: weights, against: delay, text: "A one-year wait means the rich eat fresh and the rest of us get last year's leftovers, for ever." }
      - { topic: jobs, for: levy, text: "The labs trained their agents on our code for free and then sacked us with it, so a levy is just back pay." }
      - { topic: jobs, for: levy, text: "One lab made forty billion dollars replacing programmers last year, and it can spare two cents on the dollar for their rent." }
      - { topic: jobs, against: retraining, text: "Government retraining is a swindle: the landlords pocket the profit, and the sacked programmer pays for her own course in taxes." }
      - { topic: jobs, against: market, text: "Your wonderful market gave my best maintainer four hundred rejections and a delivery bicycle, after twenty years of writing code." }
      - { topic: powers, for: trade, text: "Our last release had authors in sixty countries, and free trade is what puts chips on all of their desks." }
      - { topic: powers, for: trade, text: "When chips and models cross borders freely, Nairobi and Jakarta get to be builders instead of somebody's tenants." }
      - { topic: powers, against: embargo, text: "The generals smuggle their chips anyway, so your embargo punishes students and hands our home landlords a captive market." }
      - { topic: powers, against: treaty, text: "A treaty between great powers is two empires carving up the map, with inspectors to keep the other 190 countries out." }
    secrets: [A chip maker quietly pays two thirds of his foundation's bills.]
    positions: { licence: none, weights: open, jobs: levy, powers: trade }
    scores:
      licence: { none: 25, register: 15, binding: 0 }
      weights: { open: 40, delay: 24, locked: 0 }
      jobs: { levy: 15, retraining: 7, market: 0 }
      powers: { trade: 20, treaty: 8, embargo: 0 }
    walkAway: 50
    redLines: { weights: [locked] }
    fallback: Release everything he has on the morning after the summit.
    traits: { assertiveness: 0.8, openness: 0.45, conformity: 0.05, patience: 0.5, risk: 0.7 }
    trust: { Dex Carrowby: 0.1, Ilse Varadhan: 0.7 }

  - name: Wen Brandvold
    stance: >-
      Cost decides everything. I lead the efficiency faction and run discount data centres. One cheap disclosure form
      beats both permits and legal chaos. I want models that anyone can host, hardware from the cheapest country, and nobody billed for layoffs.
    style: A deadpan accountant. Clipped fragments. Puts a price on everything.
    statements:
      - { text: Show me the invoice and I will tell you the policy., source: "Invented: earnings call, 2026" }
      - { text: A principle is a cost that nobody has measured yet., source: "Invented: trade magazine, 2025" }
    concerns:
      - { topic: licence, for: register, text: "One register, one form, nine hundred dollars a filing: the cheapest oversight on the menu, and I have priced them all." }
      - { topic: licence, for: register, text: "Insurers cut my premium by thirty percent for a registered model, so the register pays for itself by Tuesday." }
      - { topic: licence, against: binding, text: "A licence costs eighty million dollars a model in lawyers and inspector fees, and the customer pays all of it." }
      - { topic: licence, against: none, text: "Freedom to launch is the expensive option: forty governments fill the gap with forty laws, and I hire forty law firms." }
      - { topic: weights, for: open, text: "Closed model, fifteen dollars a million words; open model, forty cents; same answers, so I buy the open one." }
      - { topic: weights, for: open, text: "Open weights let a hospital change supplier in an afternoon, and that threat alone cut prices ninety percent in two years." }
      - { topic: weights, against: locked, text: "Locked weights mean twenty firms each burn nine billion dollars training the same model, which is pure waste." }
      - { topic: weights, against: delay, text: "A model loses eighty percent of its value in twelve months, so a one-year wait delivers scrap." }
      - { topic: jobs, for: market, text: "Cash machines made branches cheaper and banks hired more tellers, and the market will do the same for programmers, free of charge." }
      - { topic: jobs, for: market, text: "Seven in ten programmers laid off last year found work within five months, at a cost to the public of zero." }
      - { topic: jobs, against: levy, text: "A levy of two cents on the labs becomes three cents on my invoice, and one of those cents goes to clerks." }
      - { topic: jobs, against: retraining, text: "Government retraining costs thirty-eight thousand dollars a head and places one in five, which is a terrible return." }
      - { topic: powers, for: trade, text: "One chip crosses eleven borders before it reaches my rack, and free trade keeps its price at a third." }
      - { topic: powers, for: trade, text: "Rivals who trade six hundred billion dollars a year keep the peace, because shooting a customer is bad business." }
      - { topic: powers, against: embargo, text: "The last chip embargo doubled my costs and taught the rival to build its own in eighteen months: a dead loss." }
      - { topic: powers, against: treaty, text: "Treaty inspectors shut a data centre for nine days a visit, at four million dollars a day, to stare at blinking lights." }
    secrets: [She has already ordered two years of chips from a country facing sanctions.]
    positions: { licence: register, weights: open, jobs: market, powers: trade }
    scores:
      licence: { register: 20, none: 12, binding: 0 }
      weights: { open: 15, delay: 8, locked: 0 }
      jobs: { market: 30, retraining: 20, levy: 0 }
      powers: { trade: 35, treaty: 14, embargo: 0 }
    walkAway: 50
    fallback: Move her servers to wherever power and law are cheapest.
    traits: { assertiveness: 0.5, openness: 0.65, conformity: 0.4, patience: 0.35, risk: 0.3 }
    trust: { Maud Oyelaran: { licence: 0.3 }, Nico Tarrabo: { weights: 0.8, jobs: 0.2 } }

injects:
  - topic: weights
    round: 2
    against: open
    text: A gang used a freely published model to shut down eleven hospitals overnight, and ambulances are being turned away.
  - topic: powers
    round: 2
    to: [Dex Carrowby]
    against: embargo
    text: The rival power will answer any chip embargo by cutting off the minerals that our own chip factories need.

variants:
  unanimous:
    rule: unanimous
    situation: >-
      In this fiction, five leaders of the AI industry meet in 2026 at a round table laid as in 1945, with a judge
      presiding. The first model above ten trillion parameters is months away. All five must sign one accord by dawn,
      or forty governments will each write their own law.
  no-news:
    injects: []
