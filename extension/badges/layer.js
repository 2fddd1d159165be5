/** @import {Card} from "../page/cards.js" */
import { Badges } from "./badges.js";
import { anchorIn, schemeAt } from "./placement.js";

// A site that removes whatever it did not draw would otherwise take turns with us for ever.
const MOST_PLACINGS = 8;
const PLACINGS_FORGOTTEN_MS = 5000;

/** Keeps exactly one row of badges on each card. */
export class BadgeLayer {
  /** @type {Map<Element, {badges: Badges, placings: number, placedAt: number}>} */
  #rows = new Map();

  /**
   * @param {Card[]} cards
   * @param {string[]} dimensions
   */
  show(cards, dimensions) {
    const wanted = new Map(cards.map((card) => [card.element, card]));
    for (const [element, { badges }] of this.#rows) {
      if (wanted.has(element)) continue;
      badges.element.remove();
      this.#rows.delete(element);
    }

    // Everything is measured before anything is inserted, so that the page is laid out once.
    const moves = [];
    for (const [element, card] of wanted) {
      const row = this.#rows.get(element) ?? {
        badges: new Badges(element, card.review),
        placings: 0,
        placedAt: 0,
      };
      this.#rows.set(element, row);
      const badges = row.badges.element;
      if (!badges.isConnected || (!badges.checkVisibility() && element.checkVisibility())) {
        row.placings = performance.now() - row.placedAt > PLACINGS_FORGOTTEN_MS ? 1 : row.placings + 1;
        row.placedAt = performance.now();
        if (row.placings <= MOST_PLACINGS) moves.push({ badges, element, anchor: anchorIn(card) });
      }
    }
    for (const [element, card] of wanted) this.#rows.get(element)?.badges.show(card.review, dimensions);
    for (const { badges, element, anchor } of moves) {
      // A site that clones a card clones an empty shell of its badges.
      for (const shell of element.querySelectorAll("facetlens-badges")) shell.remove();
      if (anchor) anchor.before(badges);
      else (element.shadowRoot ?? element).append(badges);
    }
    if (moves.length) this.recolour();
  }

  recolour() {
    const rows = [...this.#rows].map(([card, { badges }]) => ({
      badges,
      scheme: schemeAt(badges.element.nextElementSibling ?? card),
    }));
    for (const { badges, scheme } of rows) badges.scheme = scheme;
  }
}
