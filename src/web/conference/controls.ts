/** The controls that the editor offers for a study, each with the question that it answers. */
export const CONTROLS = [
  ["none", "No model", "How much does the model add to the numbers?"],
  ["plain", "An ordinary group chat", "Would role prompts alone have done as well?"],
  ["twins", "One card in every seat", "Does the disagreement come from the cards?"],
] as const;
