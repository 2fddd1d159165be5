// From a review's words back to the page's text nodes.

/** @import {Evidence, RatedReview} from "../api/types.js" */
import { squeezed, Survey } from "./survey.js";

const SHORTEST_START = 16;

/** A card's visible text, in which quotes can be found whatever markup and spacing run through them. */
export class CardText {
  #nodes;
  #pieces;
  #text;

  /** @param {Element} card */
  constructor(card) {
    this.#nodes = new Survey(card).nodes;
    this.#pieces = this.#nodes.map((node) => squeezed(node.data));
    this.#text = this.#pieces.join("");
  }

  /**
   * Where a quote is, or as much of its start as a page that cuts the review short shows.
   * @param {RatedReview} review
   * @param {Pick<Evidence, "field" | "start" | "end">} evidence
   */
  rangeOf(review, { field, start, end }) {
    const [before, quote, after] = [[0, start], [start, end], [end]].map(([from, to]) =>
      squeezed(review[field].slice(from, to)),
    );
    const opening = quote.slice(0, SHORTEST_START);
    let best = { at: -1, fit: -1 };
    // The same words may come twice, as when a title repeats the text: take the place with the right neighbours.
    for (let at = opening ? this.#text.indexOf(opening) : -1; at >= 0; at = this.#text.indexOf(opening, at + 1)) {
      const fit = this.#agreement(at, quote + after) + Number(this.#text.endsWith(before, at)) * before.length;
      if (fit > best.fit || (fit === best.fit && field === "text")) best = { at, fit };
    }
    if (best.at < 0) return null;
    const range = new Range();
    range.setStart(...this.#place(best.at));
    const [node, offset] = this.#place(best.at + this.#agreement(best.at, quote) - 1);
    range.setEnd(node, offset + 1);
    return range;
  }

  /**
   * How many characters of `words` the text has from `at`.
   * @param {number} at
   * @param {string} words
   */
  #agreement(at, words) {
    let length = 0;
    while (length < words.length && words[length] === this.#text[at + length]) length++;
    return length;
  }

  /**
   * The node and offset of a character of the squeezed text.
   * @param {number} index
   * @returns {[Text, number]}
   */
  #place(index) {
    let piece = 0;
    while (index >= this.#pieces[piece].length) index -= this.#pieces[piece++].length;
    const node = this.#nodes[piece];
    let offset = -1;
    // Squeezing only removes, so the kept characters can be matched off in order.
    for (let kept = 0; kept <= index; kept++) offset = node.data.indexOf(this.#pieces[piece][kept], offset + 1);
    return [node, offset];
  }
}
