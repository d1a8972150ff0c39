/** Two sentences, far apart. With `sound` they agree, and with `flawed` they cannot both hold. Each is harmless alone. */
export interface Flaw {
  readonly anchor: string;
  readonly sound: string;
  readonly flawed: string;
}

export const FLAWS = {
  ovens: {
    anchor: "Every school will be served from the new kitchen from the first day of term, 4 September.",
    sound: "The combination ovens, without which nothing can be cooked, arrive in the week of 9 July.",
    flawed: "The combination ovens, without which nothing can be cooked, arrive in the week of 15 October.",
  },
  training: {
    anchor: "All 64 catering staff will take the hygiene certificate in the first year, at £150 each.",
    sound: "The hygiene course for the whole workforce comes to £9,600.",
    flawed: "The hygiene course for the whole workforce comes to £6,400.",
  },
  nuts: {
    anchor: "No nut of any kind, nor anything made from one, will be allowed into the building.",
    sound: "Thursday's pudding is a pear and oat crumble, which the tasting panel liked best.",
    flawed: "Thursday's pudding is a pear tart with ground almonds, which the tasting panel liked best.",
  },
  jobs: {
    anchor: "The Leader has promised the unions in writing that nobody will be made redundant.",
    sound: "A further saving comes from no longer hiring agency cooks to cover for absence.",
    flawed: "A further saving comes from dismissing six cooks at Christmas, with statutory severance pay.",
  },
  arch: {
    anchor: "The only way to the servery is to drive under a listed stone arch with 2.4 metres of headroom.",
    sound: "All the vans are of one model, which stands 2.1 metres high with its roof unit.",
    flawed: "All the vans are of one model, which stands 2.7 metres high with its roof unit.",
  },
  notice: {
    anchor:
      "The Fairbrook contract renews for three years unless we give six months' notice before it ends on 31 August.",
    sound: "Legal Services will send the letter of termination on 12 February.",
    flawed: "Legal Services will send the letter of termination on 12 May.",
  },
  records: {
    anchor:
      "Parents have been assured that medical details about a child are never stored outside the council's own servers.",
    sound: "The ordering system, with each pupil's allergies and diagnoses, runs in the computer room at County Hall.",
    flawed: "The ordering system, with each pupil's allergies and diagnoses, is hosted by its maker in Toronto.",
  },
  capacity: {
    anchor: "Fully fitted, the unit can turn out 7,000 meals a day and no more.",
    sound: "From the second year we will cook 600 meals a day for care homes, on top of the schools' 5,800.",
    flawed: "From the second year we will cook 2,100 meals a day for care homes, on top of the schools' 5,800.",
  },
  curfew: {
    anchor:
      "Because of the houses opposite, the planning consent forbids any vehicle movement on the site before 7 am.",
    sound: "The first round, with the breakfast clubs' trays, pulls out of the yard at a quarter past seven.",
    flawed: "The first round, with the breakfast clubs' trays, pulls out of the yard at a quarter past six.",
  },
  leases: {
    anchor: "The service needs seven vans, and the framework price for leasing one is £7,200 a year.",
    sound: "Leasing the fleet takes £50,400 a year.",
    flawed: "Leasing the fleet takes £36,000 a year.",
  },
} satisfies Record<string, Flaw>;

export type FlawName = keyof typeof FLAWS;
