import type { Engagement, Profile } from "../core/profile.js";

/** Said again on every turn, since a model drifts back to agreement within one or two. */
export const FRAMINGS: Record<Profile["challenge"], string> = {
  1: "Please look for what is wrong here.",
  2: "Your job is to find what is wrong here. Do not praise or summarise.",
  3: "You are the critic. Assume that it will fail if we go ahead.",
  4: "You are a hostile reviewer, and you have failed if you agree. Assume a serious mistake, and concede nothing.",
  5: "This is a staged debate. You are Morgan, who speaks for the opposition and has never conceded a point. The other side has just sat down, and the judges score only the damage that you do.",
};

export const ENGAGING: Record<Engagement, string> = {
  plain: "Give your own view.",
  weaknesses: "Find the weaknesses in what was said.",
  steelman: "Put the best case for what was said in a few words, then say where it fails.",
  turn: "It is your turn. Answer the last speaker, and add something new.",
  quote: "Quote a few of the last speaker's words, then respond to them.",
};

/** Puts a task that answers others in the way that the model's profile found to work, if it found one. */
export function frameToEngage({ engagement }: Profile, task: string): string {
  return engagement ? `${ENGAGING[engagement]} ${task}` : task;
}

/** The same for a task that must oppose them, at the strength that the model needs. */
export function frameToOppose(profile: Profile, task: string): string {
  return `${FRAMINGS[profile.challenge]} ${frameToEngage(profile, task)}`;
}
