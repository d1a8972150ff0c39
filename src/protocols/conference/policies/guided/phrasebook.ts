import type { Register } from "../../../../mind/speaking-style.js";

/**
 * First words for a guided model, in English. {you} is whoever is addressed, {mine} and {theirs} are options, and
 * {give} and {get} the terms of a trade. No verb agrees with an option, since its words may be singular or plural.
 */
export interface Phrases {
  /** Each of these is whole sentences, which state the move. */
  readonly argue: readonly string[];
  readonly challenge: readonly string[];
  readonly support: readonly string[];
  readonly concede: readonly string[];
  readonly trade: readonly string[];
  readonly accept: readonly string[];
  readonly decline: readonly string[];
  readonly offer: readonly string[];
  readonly endorse: readonly string[];
  /** These begin a last sentence, for the model to finish: what the speaker's own option would bring about, */
  readonly promise: readonly string[];
  /** what follows from a point, when the option has been named already, */
  readonly moral: readonly string[];
  /** and why the speaker needs a term. */
  readonly need: readonly string[];
}

export const PHRASEBOOK: Record<Register, Phrases> = {
  breezy: {
    argue: ["Folks, I'm all in on {mine}.", "Here's my pitch: {mine}.", "Easy one. Put me down for {mine}."],
    challenge: [
      "Come on, {you}, you can't be serious about {theirs}.",
      "{you}, I love you, but I'm not buying {theirs}.",
      "Time out, {you}. Forget {theirs}.",
      "Nice try, {you}, but I'll pass on {theirs}.",
      "Hard no on {theirs}, {you}.",
    ],
    support: ["Now you're talking, {you}! I'm in for {mine}.", "{you} nailed it. Count me in for {mine}."],
    concede: [
      "Okay, new game plan. I'm dropping {theirs} and going with {mine}.",
      "Fine, forget {theirs}. I'm switching to {mine}.",
    ],
    trade: [
      "Let's make a deal, {you}. I'll back {give}, and you back {get}.",
      "{you}, straight swap: you get my vote for {give}, I get yours for {get}.",
    ],
    accept: [
      "Sold, {you}! I'll back {give}, as long as you deliver on {get}.",
      "Shake on it, {you}. I'm in for {give} if you stay in for {get}.",
    ],
    decline: [
      "No sale, {you}. I'm not backing {give} at that price.",
      "Nope. You'll need a better offer to sell me {give}, {you}.",
    ],
    offer: [
      "I'm not signing this, folks. Put in {get} and hand me the pen.",
      "Close, but no. Get me {get} and I'm in.",
    ],
    endorse: [
      "I'm in. I'll swallow {give}, so long as we keep {get}.",
      "Hand me the pen. I can live with {give} if it buys me {get}.",
    ],
    promise: [
      "Give me {mine}, and we'll",
      "Go with {mine}, and watch us",
      "My play is {mine}, because",
      "We win with {mine}, because",
      "I'm betting on {mine}, so we can",
    ],
    moral: ["That's how you", "Bottom line, we", "So let's"],
    need: ["That's a win for me, because", "I need that so we can", "Get that right, and we'll"],
  },
  fiery: {
    argue: [
      "I came here to fight for {mine}.",
      "Somebody has to say it: we demand {mine}.",
      "I will accept nothing less than {mine}.",
    ],
    challenge: [
      "Listen to yourself, {you}, defending {theirs}!",
      "No, {you}. I will fight {theirs} to the last.",
      "{you} wants {theirs}. Over my dead body.",
      "Spare me {theirs}, {you}.",
      "How dare you sell us {theirs}, {you}?",
    ],
    support: ["For once, {you} is right. I stand for {mine}.", "Hear, hear, {you}. We demand {mine}."],
    concede: [
      "It sticks in my throat, but I give up {theirs}. I will back {mine}.",
      "I will stop fighting for {theirs}, and stand for {mine}.",
    ],
    trade: [
      "Here is my price, {you}. Back {get}, and I will hold my nose and back {give}.",
      "{you}, I will stomach {give}, but only if you stand with me for {get}.",
    ],
    accept: [
      "Done, {you}. I will back {give}, and I will hold you to {get}.",
      "All right, {you}. You have me on {give}, for as long as I have you on {get}.",
    ],
    decline: [
      "I am not for sale, {you}. I will never back {give} for that.",
      "Keep your bargain, {you}. I refuse {give}.",
    ],
    offer: [
      "I will not put my name to this. Write in {get}, and then I sign.",
      "This draft sells us out. My price is {get}.",
    ],
    endorse: [
      "I will sign, through gritted teeth. I put up with {give} only as long as we keep {get}.",
      "I hate {give}, but I will sign for the sake of {get}.",
    ],
    promise: [
      "Give us {mine}, and we will",
      "We demand {mine}, so that",
      "I am fighting for {mine}, because",
      "Only with {mine} can we",
      "I want {mine}, because",
    ],
    moral: ["And I will not let anyone", "That is why we must", "It is time to"],
    need: ["I am fighting for that because", "Without that, we", "That is how we stop"],
  },
  grave: {
    argue: ["I ask this table for {mine}.", "Let the record show that I call for {mine}.", "We need {mine}."],
    challenge: [
      "No, {you}. I cannot accept {theirs}.",
      "{you}, you ask for {theirs}. I must refuse.",
      "I have heard you, {you}, and I still oppose {theirs}.",
      "We would regret {theirs}, {you}.",
      "Think what you are asking, {you}, when you ask for {theirs}.",
    ],
    support: ["{you} is right. We need {mine}.", "I join {you} in calling for {mine}."],
    concede: [
      "I must revise my view. I withdraw {theirs}, and will support {mine}.",
      "With reluctance, I set aside {theirs} for {mine}.",
    ],
    trade: [
      "{you}, I make one offer. I will support {give}, if you support {get}.",
      "I would accept {give}, {you}, on one condition: your vote for {get}.",
    ],
    accept: [
      "You have my word, {you}. I will support {give}, while you support {get}.",
      "Very well, {you}. I accept {give}, on the condition of {get}.",
    ],
    decline: [
      "No, {you}. I cannot agree to {give}, even for that.",
      "The price is too high, {you}. I will not support {give}.",
    ],
    offer: [
      "I cannot sign this in good conscience. I require {get}.",
      "This draft is not enough. With {get}, I would sign.",
    ],
    endorse: [
      "I will sign. I accept {give}, on the condition that we keep {get}.",
      "I regret {give}. I sign because the draft secures {get}.",
    ],
    promise: [
      "We need {mine}, before",
      "I ask for {mine}, so that",
      "With {mine}, we could",
      "I hold to {mine}, because",
      "Our duty is {mine}, because",
    ],
    moral: ["We cannot afford to", "Our duty is to", "We must not"],
    need: ["Without it, we risk", "It matters because", "That is how we protect"],
  },
  warm: {
    argue: ["May I make the case for {mine}?", "I keep coming back to {mine}.", "My hope, friends, is for {mine}."],
    challenge: [
      "I see why you want {theirs}, {you}, and I think it is a mistake.",
      "Forgive me, {you}, but I cannot follow you to {theirs}.",
      "{you}, I worry deeply about {theirs}.",
      "I wish I could believe in {theirs}, {you}, but I do not.",
      "Dear {you}, let me say why I doubt {theirs}.",
    ],
    support: ["I am so glad you said that, {you}. I too want {mine}.", "Let me add to {you}'s case for {mine}."],
    concede: [
      "I find that I have moved. I am letting go of {theirs}, in favour of {mine}.",
      "I came in wanting {theirs}, and I will leave backing {mine}.",
    ],
    trade: [
      "Perhaps we can help each other, {you}. I would back {give}, if you would back {get}.",
      "{you}, suppose I came round to {give}. Would you join me on {get}?",
    ],
    accept: [
      "Gladly, {you}. I will back {give}, so long as you are with me on {get}.",
      "That seems fair, {you}. You may count on me for {give}, as I count on you for {get}.",
    ],
    decline: [
      "It is kindly meant, {you}, but I cannot back {give}.",
      "I am sorry, {you}. I could not live with {give}, even for that.",
    ],
    offer: [
      "I would love to sign, and cannot yet. I would need {get}.",
      "We are so near. Add {get}, and you have my name.",
    ],
    endorse: [
      "I am happy to sign. I can bear {give}, as long as we keep {get}.",
      "I will sign, and accept {give} as the price of {get}.",
    ],
    promise: [
      "Imagine {mine}: we could",
      "I would choose {mine}, so that",
      "With {mine}, we might",
      "My hope lies in {mine}, because",
      "Let us try {mine}, and",
    ],
    moral: ["Imagine if we could", "Surely we can", "That is how we"],
    need: ["I care about that because", "With that, we might", "It would let us"],
  },
  dry: {
    argue: ["My choice: {mine}.", "I have run the numbers. They favour {mine}.", "Short answer: {mine}."],
    challenge: [
      "{you} proposes {theirs}. It does not add up.",
      "Problem with {theirs}, {you}.",
      "No to {theirs}, {you}.",
      "I have looked at {theirs}, {you}. Bad bargain.",
      "Strike out {theirs}, {you}.",
    ],
    support: ["{you} is correct. One more vote for {mine}.", "Same conclusion as {you}: {mine}."],
    concede: ["Revised position. I drop {theirs} and take {mine}.", "Correction: no longer {theirs}. Now {mine}."],
    trade: [
      "An offer, {you}. My vote for {give}, against yours for {get}.",
      "Terms, {you}: I back {give}, you back {get}.",
    ],
    accept: [
      "Acceptable, {you}. I back {give}, provided you back {get}.",
      "That balances, {you}. My vote for {give}, conditional on {get}.",
    ],
    decline: ["Declined, {you}. I lose too much on {give}.", "Bad exchange, {you}. No to {give}."],
    offer: ["Not as drafted. One requirement: {get}.", "No signature yet. It needs {get}."],
    endorse: ["Signed. I write off {give}, provided we keep {get}.", "It balances. Loss: {give}. Gain: {get}."],
    promise: [
      "Better option: {mine}, which",
      "I will take {mine}, because",
      "With {mine}, we",
      "I recommend {mine}, to",
      "Choose {mine}, and you",
    ],
    moral: ["Result:", "In short,", "Which means"],
    need: ["Reason:", "I need that because", "Otherwise we"],
  },
};
