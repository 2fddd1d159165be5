// Highlights are painted over the page's text by the browser; the page's own elements are left as they are.

/** @import {Evidence, RatedReview} from "../api/types.js" */
import { CardText } from "../page/quotes.js";
import { loadSheet } from "../ui/shadow.js";

const POLARITIES = ["positive", "neutral", "negative"];
const sheet = await loadSheet("badges/highlight.css");

/**
 * Highlights evidence in a review's card, in place of any other. Returns the first range found.
 * @param {Element} card
 * @param {RatedReview} review
 * @param {Evidence[]} evidence
 */
export function highlight(card, review, evidence) {
  const text = new CardText(card);
  const found = evidence.flatMap((one) => {
    const range = text.rangeOf(review, one);
    return range ? { range, polarity: one.polarity } : [];
  });
  for (const { range } of found) {
    const root = /** @type {Document | ShadowRoot} */ (range.startContainer.getRootNode());
    if (!root.adoptedStyleSheets.includes(sheet)) root.adoptedStyleSheets.push(sheet);
  }
  for (const polarity of POLARITIES) {
    const ranges = found.filter((one) => one.polarity === polarity).map((one) => one.range);
    CSS.highlights.set(`facetlens-${polarity}`, new Highlight(...ranges));
  }
  return found.at(0)?.range;
}

export function clearHighlights() {
  for (const polarity of POLARITIES) CSS.highlights.delete(`facetlens-${polarity}`);
}
