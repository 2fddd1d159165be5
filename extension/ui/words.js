/** @import {Polarity} from "../api/types.js" */

/** @type {Record<Polarity, string>} */
export const VERDICTS = { positive: "good", neutral: "mixed", negative: "bad" };

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** @type {(date: string) => string} */
export const longDate = (date) => new Date(date).toLocaleDateString("en-GB", { dateStyle: "medium", timeZone: "UTC" });

/**
 * Typed words as they are stored and sent.
 * @type {(typed: string) => string}
 */
export const tidied = (typed) => typed.toWellFormed().replace(/\s+/g, " ").trim();

/** @type {(error: unknown) => string} */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/**
 * Whether a rating from 1 to `scale` is good, bad or in between.
 * @type {(score: number, scale: number) => Polarity}
 */
export function polarityOf(score, scale) {
  const share = (score - 1) / (scale - 1);
  return share >= 0.625 ? "positive" : share < 0.375 ? "negative" : "neutral";
}
