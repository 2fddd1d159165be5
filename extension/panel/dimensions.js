/** @import {Summary} from "../api/types.js" */
/** @import {Reading} from "../content/reading.js" */
/** @import {Stepper} from "./stepper.js" */
import { DIMENSION_CHARACTERS, DIMENSIONS } from "../api/limits.js";
import { fill, h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { tidied } from "../ui/words.js";
import { bar, section } from "./summary.js";

const SUGGESTIONS = 4;
const EXAMPLES = {
  hotel: "quiet at night",
  restaurant: "good for kids",
  product: "easy to set up",
  other: "worth the money",
};

/** Where the reader types what matters to them. */
export class Dimensions {
  #input = h("input", {
    class: "field",
    "aria-label": "What matters to you",
    maxlength: DIMENSION_CHARACTERS,
    autocomplete: "off",
    enterkeyhint: "done",
  });
  #bars = h("ul", { class: "dimensions plain-list" });
  #suggestions = h("div", { class: "chips", role: "group", "aria-label": "Suggestions" });
  #reading;
  #stepper;

  /**
   * @param {Reading} reading
   * @param {Stepper} stepper
   */
  constructor(reading, stepper) {
    this.#reading = reading;
    this.#stepper = stepper;
    const onsubmit = (/** @type {SubmitEvent} */ event) => {
      event.preventDefault();
      if (this.#add(this.#input.value)) this.#input.value = "";
    };
    this.#input.addEventListener("input", () => this.#input.setCustomValidity(""));
    const form = h("form", { class: "line", onsubmit }, this.#input, h("button", { class: "button" }, "Add"));
    this.element = section("What matters to you", form, this.#bars, this.#suggestions);
  }

  /** @param {Summary} summary */
  show(summary) {
    const { dimensions, analysis } = this.#reading;
    this.#input.placeholder = `In your own words: ${EXAMPLES[analysis?.entity?.kind ?? "other"]}`;
    fill(
      this.#bars,
      dimensions.map((text) => this.#row(text, summary)),
    );
    const suggestions = summary.suggestions.filter((text) => !this.#has(text)).slice(0, SUGGESTIONS);
    fill(
      this.#suggestions,
      suggestions.map((text) => this.#suggestion(text)),
    );
  }

  /**
   * @param {string} text
   * @param {Summary} summary
   */
  #row(text, { dimensions: tallies }) {
    const step = () => this.#stepper.step(text, (review) => review.dimensions[text]);
    const remove = () => {
      this.#input.setCustomValidity("");
      this.#input.focus();
      this.#stepper.stop();
      this.#reading.setDimensions(this.#reading.dimensions.filter((other) => other !== text));
    };
    return h(
      "li",
      {},
      Object.hasOwn(tallies, text)
        ? bar(tallies[text], `dimension:${text}`, step)
        : h("div", { class: "bar" }, h("span", { class: "name" }, text), h("span", { class: "silent muted" }, "…")),
      h(
        "button",
        { class: "button quiet", "aria-label": `Remove ${text}`, "data-key": `remove:${text}`, onclick: remove },
        icon("close"),
      ),
    );
  }

  /** @param {string} text */
  #suggestion(text) {
    const onclick = () => {
      this.#input.focus();
      this.#add(text);
    };
    return h(
      "button",
      { class: "chip suggestion", "aria-label": `Add ${text}`, "data-key": text, onclick },
      icon("plus"),
      text,
    );
  }

  /** @param {string} text */
  #has(text) {
    return this.#reading.dimensions.some((other) => other.toLowerCase() === text.toLowerCase());
  }

  /**
   * Returns false where there is no room for it.
   * @param {string} typed
   */
  #add(typed) {
    const text = tidied(typed);
    const { dimensions } = this.#reading;
    if (!text || this.#has(text)) return true;
    if (dimensions.length >= DIMENSIONS) {
      this.#input.setCustomValidity(`You can have ${DIMENSIONS} at a time. Remove one first.`);
      return this.#input.reportValidity();
    }
    this.#reading.setDimensions([...dimensions, text]);
    return true;
  }
}
