import { h } from "../ui/dom.js";
import { likelyRange } from "./labels.js";

/** @typedef {{positive?: number, negative?: number}} Votes */

/**
 * A bar takes its colour from the counts beside it, as its score also draws on the entity's overall standing.
 * @param {Votes} votes
 */
function toneOf({ positive, negative }) {
  if (positive === undefined || negative === undefined) return "";
  if (positive + negative < 2) return "neutral";
  return positive > 2 * negative ? "positive" : negative > 2 * positive ? "negative" : "neutral";
}

/**
 * A score as a number, and as a bar with its interval.
 * @param {import("./labels.js").Estimate & Votes} estimate
 */
export function meter(estimate) {
  const [score, low, high] = [estimate.score, estimate.low, estimate.high].map((value) => value ?? 0);
  const range = likelyRange(estimate);
  return h(
    "span",
    { class: `meter ${toneOf(estimate)}`, title: range || null },
    h("b", {}, score.toFixed(1)),
    h("span", { class: "visually-hidden" }, range ? ` out of 10, ${range}. ` : " out of 10. "),
    h(
      "span",
      { class: "track" },
      h("span", { class: "bar", style: `width: ${score * 10}%` }),
      !!range && h("span", { class: "range", style: `left: ${low * 10}%; width: ${(high - low) * 10}%` }),
    ),
  );
}
