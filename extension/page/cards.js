// Which element of the page shows which review, as the page changes.

/** @import {RatedReview} from "../api/types.js" */
import { isProse, lineage, squeezed, Survey } from "./survey.js";

export const DIALOG = "dialog, [role=dialog], [aria-modal=true]";

/**
 * What siblings drawn from one template have in common.
 * @type {(element: Element | null, depth?: number) => string}
 */
export const shapeOf = (element, depth = 2) =>
  element && depth
    ? `${shapeOf(element.parentElement, depth - 1)}>${element.localName}.${element.classList[0]?.replace(/\d+/g, "") ?? ""}`
    : "";

/** @type {(paragraph: string) => string} */
const withoutCounts = (paragraph) => paragraph.replace(/\d+/g, "");

/** A review, and the element that shows it. */
export class Card {
  #words;
  #own;
  #others;

  /**
   * @param {Element} element
   * @param {RatedReview} review
   * @param {string[]} paragraphs The element's, when the page was sent.
   */
  constructor(element, review, paragraphs) {
    this.element = element;
    this.review = review;
    this.shape = shapeOf(element);
    this.#words = squeezed(review.title + review.text);
    const openings = [review.title, review.text].map((words) => squeezed(words).slice(0, 24)).filter(Boolean);
    this.#own = paragraphs.filter(
      (paragraph) =>
        (/\p{L}{4}/u.test(paragraph) && this.#words.includes(paragraph.slice(0, 24))) ||
        openings.some((opening) => paragraph.includes(opening)),
    );
    this.#others = new Set(paragraphs.map(withoutCounts));
  }

  /**
   * Whether these paragraphs hold this review and no more. Votes, labels and times may differ.
   * @param {string[]} paragraphs
   */
  isShownBy(paragraphs) {
    return (
      this.#own.every((paragraph) => paragraphs.includes(paragraph)) &&
      paragraphs.every(
        (paragraph) =>
          !isProse(paragraph) || this.#words.includes(paragraph) || this.#others.has(withoutCounts(paragraph)),
      )
    );
  }

  /**
   * Whether an element that the site has drawn afresh is this review again.
   * @param {string[]} paragraphs
   */
  isRedrawnAs(paragraphs) {
    return this.#own.length
      ? this.isShownBy(paragraphs)
      : paragraphs.every((one) => this.#others.has(withoutCounts(one)));
  }

  /**
   * Whether these paragraphs repeat the review, and not just a few words that anyone might write.
   * @param {string[]} paragraphs
   */
  isQuotedIn(paragraphs) {
    return this.#own.some(isProse) && this.#own.every((paragraph) => paragraphs.includes(paragraph));
  }

  get dialog() {
    return lineage(this.element).find((element) => element.matches(DIALOG));
  }

  /** Whether the element still shows the review. One in a hidden tab or slide does; one in a closed dialog does not. */
  isCurrent() {
    if (!this.element.isConnected) return false;
    if (!this.element.checkVisibility() && !this.#isDrawnByChildren()) return !this.#wasOpenDialog();
    return this.isShownBy(new Survey(this.element).paragraphs());
  }

  #isDrawnByChildren() {
    return [...this.element.children].some((child) => child.checkVisibility());
  }

  #wasOpenDialog() {
    return this.#others.size > 0 && !!this.dialog;
  }
}
