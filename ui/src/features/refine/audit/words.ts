import type { Guesser } from "../../../backend";

export const GUESSERS: Record<Guesser, { title: string; about: string }> = {
  "option-text": {
    title: "Option text",
    about: "Picks the text that was most often the answer in other items.",
  },
  position: { title: "Position", about: "Picks the letter that was most often the answer in other items." },
  longest: { title: "Longest", about: "Picks the longest option." },
  "stem-overlap": {
    title: "Stem overlap",
    about: "Picks the option that shares most words with the question.",
  },
  "odd-one-out": { title: "Odd one out", about: "Picks the option that is least like the others." },
  "option-set": {
    title: "Option set",
    about: "Picks what was most often the answer in other items with the same options.",
  },
  "stem-and-set": {
    title: "Stem and set",
    about: "Picks what was most often the answer in other items with the same question and options.",
  },
  learned: {
    title: "Learned words",
    about:
      "Learns from other videos' items which words, pairs of words, lengths and letters mark the answer.",
  },
  embeddings: {
    title: "Learned meaning",
    about: "Learns from other videos' items by what the texts mean, as well as by their words.",
  },
};
