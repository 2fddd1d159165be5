import { h } from "../ui/dom.js";
import { polarityOf } from "../ui/words.js";
import { likelyRange } from "./labels.js";

/**
 * A score as a number, and as a bar with its interval.
 * @param {import("./labels.js").Estimate} estimate
 */
export function meter(estimate) {
  const [score, low, high] = [estimate.score, estimate.low, estimate.high].map((value) => value ?? 0);
  const range = likelyRange(estimate);
  return h(
    "span",
    { class: `meter ${polarityOf(score + 1, 11)}`, title: range || null },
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
