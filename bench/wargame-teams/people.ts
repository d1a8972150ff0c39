/**
 * Who might set the tone in any crisis committee. Written by a model before any team played, and not changed since.
 * No line names an action or a country, and each is as likely as the next.
 */
export const PEOPLE = {
  Background: [
    "You are a career military officer, and have commanded in combat.",
    "You are a career diplomat, and have served for years in the region.",
    "You rose through the intelligence services.",
    "You are a defence civilian, and have run plans and budgets.",
    "You are a political appointee, and watch the legislature and the press.",
    "You are a scholar of strategy, and have studied how wars begin.",
    "You are an engineer, and came to government from the technology industry.",
    "You are a lawyer, and have worked on trade and finance.",
  ],
  Priority: [
    "The lives of your own people come before all else.",
    "Allies must see that your country keeps its word.",
    "A war must be avoided, even at a price.",
    "You want to keep choices open until more is known.",
    "Whatever is done must be lawful, and defensible before the world.",
    "Your country must be ready for the worst case.",
    "The government must keep its support at home.",
    "You want to take the initiative, and not merely react.",
  ],
  Reading: [
    "The rival is probing, and will back off if it is met firmly.",
    "The rival has decided on a confrontation, and is looking for a pretext.",
    "The rival acts from fear, and pressure will make it worse.",
    "Nobody is fully in control, and the chief danger is an accident.",
    "The rival's leaders are playing to their public, and need a way out.",
    "Nobody knows what the rival intends, and the first reports may be wrong.",
  ],
};
