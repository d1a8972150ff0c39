title: The roof
situation: The roof of a block of flats leaks.
rounds: 1
topics: ["Who pays for the roof?"]
actors:
  - { name: Tenants, stance: We oppose a higher rent. The landlord should pay. }
  - { name: Landlord, stance: I want the tenants to share the cost. }
