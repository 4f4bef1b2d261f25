// The small course that most scenarios use.
import type { Row } from "./sites.ts";

export const MIRROR: Row = {
  topic: "Weather",
  question: "Why does a bathroom mirror fog up during a hot shower?",
  answer:
    "The hot shower fills the air with water vapour. (1 point) The vapour condenses into droplets on the cold glass. (2 points)",
  hint: "Think about how the glass feels to the touch.",
};
export const WHALES: Row = {
  topic: "Animals",
  question: "Why are whales classed as mammals?",
  answer: "Whales breathe air with lungs. (1 point) They feed their young on milk. (1 point)",
  hint: "How does a calf start its life?",
};
export const SEASONS: Row = {
  topic: "Erde",
  question: "Warum gibt es auf der Erde Jahreszeiten?",
  answer:
    "Die Erdachse ist geneigt. (1 Punkt) Dadurch fällt das Sonnenlicht im Lauf des Jahres verschieden steil ein. (1 Punkt)",
};
export const COURSE: Row[] = [MIRROR, WHALES, SEASONS];

/** Answers to WHALES. None is the model answer itself, so each needs the model. */
export const RIGHT = "Because they breathe air using their lungs and they feed their babies with milk.";
export const HALF = "They breathe air with their lungs.";
export const OTHER_HALF = "They also feed their young on milk.";
