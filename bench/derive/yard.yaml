title: The railway yard
situation: In this fiction, the town of Wrenbury has bought a disused railway yard. Its grant lapses in March unless three groups agree on a plan.
topics:
  - id: use
    question: What becomes of the yard?
    options: { flats: Two hundred flats, park: A public park, sheds: Workshops for light industry }
  - id: cars
    question: How much room do cars get?
    options: { garage: A large free car park, meters: A few metered bays, none: A car-free site }
actors:
  - name: Priya Mallender
    stance: Our children cannot afford to stay here. I chair the housing association, and every acre should put a roof over someone. Visitors and carers need a handful of spaces, and can pay for them.
    statements: [A lawn never kept the rain off anybody.]
    positions: { use: flats, cars: meters }
  - name: Tom Iverach
    stance: Wrenbury needs wages more than it needs bedrooms. I speak for the traders, whose joiners and welders have nowhere to expand. Customers who have to pay to stop will drive on to the next town.
    statements: [Nobody carries a boiler home on a bicycle.]
    positions: { use: sheds, cars: garage }
  - name: Hana Brecknock
    stance: I am a family doctor, and I treat asthma all day. The east side has not one tree to sit under, and the last thing that it needs is more concrete or more exhaust.
    statements: [Traffic grows to fill whatever we give it.]
    positions: { use: park, cars: none }
