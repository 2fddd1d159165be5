// Keeps reviews tied to their cards, and tells a change in the reviews from any other change to the page.

/** @import {RatedReview} from "../api/types.js" */
/** @import {Changes, Watcher} from "./watch.js" */
import { Card, shapeOf } from "./cards.js";
import { frontmost } from "./dialogs.js";
import { isProse, lineage, Survey } from "./survey.js";

const REVIEW_MARKS = ["class", "id", "itemprop", "aria-label", "data-testid", "data-hook", "data-automation"]
  .flatMap((name) => ["review", "rating"].map((word) => `[${name}*=${word} i]`))
  .concat("[data-review-id]", "[class*=star i]:not([class*=start i])", "[aria-label*=' star' i]")
  .join();

/** @type {(root: Element, survey: Survey) => boolean} */
export const hasReviewMarks = (root, survey) =>
  root.matches(REVIEW_MARKS) || [root, ...survey.shadowRoots].some((within) => within.querySelector(REVIEW_MARKS));

export class Tracker {
  /** @type {Card[]} */
  #cards = [];
  /** The page as it was last sent. */
  #sent = new Survey(document.head);
  /** @type {Set<string>} */
  #sentParagraphs = new Set();
  /**
   * Elements and shapes that looked like new reviews.
   * @type {Set<Element | string>}
   */
  #suspects = new Set();
  /**
   * Those that turned out not to be, such as a rotating advert: each costs one job at most.
   * @type {Set<Element | string>}
   */
  #cleared = new Set();
  #watcher;

  /** @param {Watcher} watcher */
  constructor(watcher) {
    this.#watcher = watcher;
  }

  /** One card for each review. */
  inView() {
    return frontmost(this.#cards, this.#watcher);
  }

  /** Notes the page as it is now; later changes are measured from here. */
  mark() {
    this.#sent = new Survey(document.documentElement);
    this.#sentParagraphs = new Set(this.#sent.paragraphs());
    this.#watcher.watch(this.#sent);
    this.#watcher.take();
    return this.#sent;
  }

  /** Another page of the same site may use the same shapes for reviews. */
  forgetCleared() {
    this.#cleared.clear();
  }

  /**
   * Takes the reviews that were found in the page as marked.
   * @param {RatedReview[]} reviews
   * @param {Element[]} elements By their stamps.
   */
  bind(reviews, elements) {
    const before = new Set(this.#cards.map(({ review }) => review.title + review.text));
    const differ = reviews.some((review) => !before.has(review.title + review.text));
    if (!differ) this.#cleared = this.#cleared.union(this.#suspects);
    this.#suspects.clear();

    const ids = new Set(reviews.map((review) => review.id));
    // The server passes over hidden slides and tabs, which will need their badges when they come round again.
    const hidden = this.#cards.filter(
      ({ element, review }) => !ids.has(review.id) && element.isConnected && !element.checkVisibility(),
    );
    const found = reviews.flatMap((review) => {
      const element = elements[Number(review.locator?.match(/data-fl="(\d+)"\]$/)?.[1])];
      return element ? new Card(element, review, this.#sent.paragraphs(element)) : [];
    });
    const taken = new Set(found.map((card) => card.element));
    this.#cards = [...found, ...hidden.filter((card) => !taken.has(card.element) && card.isCurrent())];
    this.#watcher.watch({ shadowRoots: [], dormant: found.flatMap((card) => card.dialog ?? []) });
  }

  /** While a job runs, changes are left for when it ends, but no card may keep another review's badges. */
  dropStale() {
    this.#cards = this.#cards.filter((card) => card.isCurrent());
  }

  /** Follows the changes since the last call. Returns whether the page must be read again. */
  follow() {
    const changes = this.#watcher.take();
    const lost = this.#lostIn(changes);
    const held = new Set(this.#cards.filter((card) => !lost.has(card)).map((card) => card.element));
    const shapes = new Set(this.#cards.map((card) => card.shape));
    const looksLikeCard = (/** @type {Element} */ element) => shapes.has(shapeOf(element));

    /** @type {Set<Element | string>} */
    const suspects = new Set();
    /** @type {string[]} */
    const unmarked = [];
    const roots = new Set([...changes.added].map((element) => lineage(element).find(looksLikeCard) ?? element));
    for (const root of roots) {
      const isCovered = lineage(root).some((above) => above !== root && (roots.has(above) || held.has(above)));
      if (isCovered || !root.isConnected) continue;
      const survey = new Survey(root);
      this.#watcher.watch(survey);

      for (const element of survey.elements.filter((one) => !held.has(one) && looksLikeCard(one))) {
        const paragraphs = survey.paragraphs(element);
        if (!paragraphs.length) continue;
        const redrawn = lost.values().find((card) => card.isRedrawnAs(paragraphs));
        if (redrawn) {
          redrawn.element = element;
          lost.delete(redrawn);
          held.add(element);
        } else if (String(paragraphs) !== String(this.#sent.paragraphs(element))) suspects.add(element);
      }

      const prose = this.#newProse(survey, held);
      if (prose.length && hasReviewMarks(root, survey)) prose.forEach((shape) => suspects.add(shape));
      else unmarked.push(...prose);
    }
    // Without a mark, only prose that comes in a repeated shape can be a list of reviews.
    for (const [shape, alike] of Map.groupBy(unmarked, (one) => one)) if (alike.length > 1) suspects.add(shape);

    this.#cards = this.#cards.filter((card) => !lost.has(card));
    const open = suspects.difference(this.#cleared);
    this.#suspects = this.#suspects.union(open);
    return lost.size > 0 || open.size > 0;
  }

  /**
   * The cards that no longer show their reviews. Only those in or around a change are looked at.
   * @param {Changes} changes
   */
  #lostIn({ added, touched }) {
    const around = new Set([...added, ...touched].flatMap((element) => [...lineage(element)]));
    const isAffected = (/** @type {Element} */ element) =>
      !element.isConnected || around.has(element) || lineage(element).some((above) => added.has(above));
    return new Set(this.#cards.filter((card) => isAffected(card.element) && !card.isCurrent()));
  }

  /**
   * The shape of each element outside the known cards that has prose which was not sent.
   * @param {Survey} survey
   * @param {Set<Element>} held
   */
  #newProse(survey, held) {
    const fresh = new Set(survey.paragraphs().filter((one) => isProse(one) && !this.#sentParagraphs.has(one)));
    const shapes = [];
    for (const element of survey.elements) {
      if (!fresh.size) break;
      // Children come first, so each paragraph is claimed by the innermost element that has it whole.
      const claimed = survey.paragraphs(element).filter((paragraph) => fresh.delete(paragraph));
      if (claimed.length && !lineage(element).some((one) => held.has(one))) shapes.push(shapeOf(element, 3));
    }
    return shapes;
  }
}
