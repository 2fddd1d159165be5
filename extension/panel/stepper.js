/** @import {Evidence, RatedReview} from "../api/types.js" */
/** @import {Card} from "../page/cards.js" */
import { clearHighlights, highlight } from "../badges/highlight.js";
import { fill, h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";

/** @typedef {(review: RatedReview) => {mentioned: boolean, evidence: Evidence[]} | undefined} Topic */

/** Walks through the page's reviews that mention a facet or a dimension. */
export class Stepper {
  element = h("div", { class: "stepper", role: "status" });
  #label = "";
  #at = -1;
  #cards;

  /** @param {() => Card[]} cards */
  constructor(cards) {
    this.#cards = cards;
  }

  /**
   * @param {string} label
   * @param {Topic} topic
   */
  step(label, topic, by = 1) {
    const cards = this.#cards().filter((card) => topic(card.review)?.mentioned);
    const close = this.#control("Stop stepping", "close", () => this.stop());
    if (!cards.length) {
      clearHighlights();
      return fill(this.element, h("p", {}, h("b", {}, label), " is mentioned only on other pages"), close);
    }
    this.#at = label === this.#label ? (this.#at + by + cards.length) % cards.length : 0;
    this.#label = label;
    const { element, review } = cards[this.#at];
    const evidence = topic(review)?.evidence ?? [];
    const words = highlight(element, review, evidence)?.startContainer.parentElement ?? element;
    const behavior = matchMedia("(prefers-reduced-motion: reduce)").matches ? "instant" : "smooth";
    words.scrollIntoView({ block: "center", behavior });
    fill(
      this.element,
      h("p", {}, h("b", {}, label), ` ${this.#at + 1} of ${cards.length} on this page`),
      this.#control("Previous review", "up", () => this.step(label, topic, -1)),
      this.#control("Next review", "down", () => this.step(label, topic)),
      close,
      h("q", { class: "muted" }, evidence[0]?.quote),
    );
  }

  stop() {
    this.#label = "";
    clearHighlights();
    fill(this.element);
  }

  /**
   * @param {string} label
   * @param {"up" | "down" | "close"} symbol
   * @param {() => void} onclick
   */
  #control(label, symbol, onclick) {
    return h(
      "button",
      { class: "button quiet", "aria-label": label, title: label, "data-key": label, onclick },
      icon(symbol),
    );
  }
}
