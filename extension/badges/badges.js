// One review's row of badges.

/** @import {Evidence, FacetRating, Opinion, Polarity, RatedReview} from "../api/types.js" */
import { fill, h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { shadowed, themed } from "../ui/shadow.js";
import { polarityOf, VERDICTS } from "../ui/words.js";
import { clearHighlights, highlight } from "./highlight.js";

const sheets = await themed("badges/badges.css");
const languages = new Intl.DisplayNames("en", { type: "language" });
const QUOTES_IN_TIP = 3;

export class Badges {
  #body;
  #card;
  #review;
  /** @type {string[]} */
  #dimensions = [];
  #showsEstimates = false;
  #tip = h("div", { class: "tip card", popover: "manual", "aria-hidden": true });

  /**
   * @param {Element} card Where the review's words are.
   * @param {RatedReview} review
   */
  constructor(card, review) {
    const { element, body } = shadowed("facetlens-badges", sheets);
    this.element = element;
    this.#body = body;
    this.#card = card;
    this.#review = review;
    // The card may be a link.
    this.#body.addEventListener("click", (event) => event.preventDefault());
    this.#body.addEventListener("keydown", (event) => this.#onKey(event));
    this.#body.addEventListener("focusin", (event) => this.#stopAt(event.target));
  }

  /** @param {"light" | "dark"} scheme */
  set scheme(scheme) {
    this.#body.style.colorScheme = scheme;
  }

  /**
   * @param {RatedReview} review
   * @param {string[]} dimensions
   */
  show(review, dimensions) {
    if (this.#body.firstChild && review === this.#review && dimensions === this.#dimensions) return;
    this.#review = review;
    this.#dimensions = dimensions;
    this.#draw();
  }

  #draw() {
    const review = this.#review;
    if (!review.overall) return fill(this.#body, h("p", { class: "chip skipped" }, icon("logo"), whySkipped(review)));
    const { stars, scale } = review.overall;
    const facets = Object.values(review.facets);
    const estimates = facets.filter((facet) => !facet.mentioned);
    const buttons = [
      this.#badge(
        "overall",
        `Overall ${stars} out of ${scale}, read from the review’s words`,
        [],
        [icon("logo"), "Reads as", h("b", {}, `${stars}/${scale}`)],
      ),
      review.contradicts_stars &&
        this.#badge(
          "warning",
          `Stars and words disagree: the reviewer gave ${review.stars} out of ${review.scale ?? 5}`,
          [],
          [icon("warning"), "Stars disagree"],
        ),
      ...this.#dimensions.map((text) => this.#dimension(text, review.dimensions[text])),
      ...facets.filter((facet) => facet.mentioned).map((facet) => this.#facet(facet)),
      estimates.length > 0 && this.#estimatesToggle(estimates.length),
      ...(this.#showsEstimates ? estimates.map((facet) => this.#estimate(facet)) : []),
    ].filter((button) => !!button);
    fill(
      this.#body,
      h("div", { class: "row", role: "toolbar", "aria-label": "FacetLens ratings" }, buttons),
      this.#tip,
    );
    this.#stopAt(this.#body.querySelector(":focus") ?? buttons[0]);
  }

  /**
   * One tab stop a review; the arrow keys move within it.
   * @param {EventTarget | null} stop
   */
  #stopAt(stop) {
    for (const button of this.#body.querySelectorAll("button")) button.tabIndex = button === stop ? 0 : -1;
  }

  /**
   * @param {string} text
   * @param {Opinion | undefined} opinion
   */
  #dimension(text, opinion) {
    if (!opinion?.polarity) return null;
    const { polarity, evidence } = opinion;
    const verdict = VERDICTS[polarity];
    return this.#badge(`dimension ${polarity}`, `${text}: ${verdict}`, evidence, [
      icon(polarity),
      `${text}:`,
      h("b", {}, verdict),
    ]);
  }

  /**
   * A user's own model may put the overall rating on another scale than the built-in facets'.
   * @param {number} stars
   * @param {number} scale
   */
  #figure(stars, scale) {
    return scale === this.#review.overall?.scale ? stars : `${stars}/${scale}`;
  }

  /** @param {FacetRating} facet */
  #facet({ label, stars, scale, evidence }) {
    const polarity = polarityOf(stars, scale);
    const face = [icon(polarity), label, h("b", {}, this.#figure(stars, scale))];
    return this.#badge(`facet ${polarity}`, `${label}: ${stars} out of ${scale}`, evidence, face);
  }

  /** @param {FacetRating} facet */
  #estimate({ label, stars, scale }) {
    const meaning = `${label}: about ${stars} out of ${scale}. An estimate; the review does not mention it`;
    return this.#badge(
      "estimate",
      meaning,
      [],
      [label, h("b", {}, `≈${this.#figure(stars, scale)}`), h("i", {}, "estimate")],
    );
  }

  /** @param {number} count */
  #estimatesToggle(count) {
    const onclick = () => {
      this.#showsEstimates = !this.#showsEstimates;
      this.#draw();
    };
    const attributes = { class: "chip more", "data-key": "more", "aria-expanded": this.#showsEstimates, onclick };
    return h("button", attributes, this.#showsEstimates ? "Hide estimates" : `+${count} not mentioned`);
  }

  /**
   * @param {string} classes
   * @param {string} meaning
   * @param {Evidence[]} evidence
   * @param {(Node | string)[]} face
   */
  #badge(classes, meaning, evidence, face) {
    const explain = (/** @type {{target: Element}} */ { target }) => this.#explain(target, meaning, evidence);
    const dismiss = () => this.#dismiss();
    return h(
      "button",
      {
        class: `chip ${classes}`,
        "data-key": meaning,
        "aria-label": meaning,
        "aria-description": evidence.map(({ quote }) => `“${quote}”`).join(" ") || null,
        onpointerenter: explain,
        onfocus: explain,
        onpointerleave: dismiss,
        onblur: dismiss,
      },
      face,
    );
  }

  /**
   * Highlights the evidence, and quotes it too, since the site may have that part of the review folded away.
   * @param {Element} button
   * @param {string} meaning
   * @param {Evidence[]} evidence
   */
  #explain(button, meaning, evidence) {
    const words = highlight(this.#card, this.#review, evidence)?.getBoundingClientRect();
    const tip = this.#tip;
    fill(tip, h("b", {}, meaning), evidence.slice(0, QUOTES_IN_TIP).map(quoted));
    tip.togglePopover(true);
    const { left } = button.getBoundingClientRect();
    const { top, bottom } = this.#body.getBoundingClientRect();
    const { width, height } = tip.getBoundingClientRect();
    tip.style.left = `${scrollX + Math.max(8, Math.min(left, innerWidth - width - 24))}px`;
    const below = Math.min(Math.max(bottom, words?.bottom ?? 0), innerHeight - height - 16) + 8;
    tip.style.top = `${scrollY + (top > height + 16 ? top - height - 8 : below)}px`;
  }

  #dismiss() {
    clearHighlights();
    if (this.#tip.isConnected) this.#tip.togglePopover(false);
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    if (event.key === "Escape") return this.#dismiss();
    const buttons = [...this.#body.querySelectorAll("button")];
    const at = buttons.findIndex((button) => button === event.target);
    const next = { ArrowRight: at + 1, ArrowLeft: at - 1, Home: 0, End: -1 }[event.key];
    if (next === undefined) return;
    event.preventDefault();
    buttons.at(next % buttons.length)?.focus();
  }
}

/** @type {(evidence: {quote: string, polarity: Polarity}) => HTMLElement} */
const quoted = ({ quote, polarity }) => h("p", { class: polarity }, icon(polarity), h("q", {}, quote));

/** @param {RatedReview} review */
function whySkipped({ skipped, language }) {
  if (skipped === "too_long") return "Skipped: too long to read";
  if (skipped === "empty") return "Skipped: no words to read";
  return `Skipped: written in ${language ? languages.of(language) : "an unknown language"}`;
}
