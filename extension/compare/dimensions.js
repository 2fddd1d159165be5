// Where the reader types dimensions and weighs them.

/** @import {Dimension, Kind} from "../api/types.js" */
import { DIMENSION_CHARACTERS, DIMENSIONS } from "../api/limits.js";
import { fill, h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { tidied } from "../ui/words.js";

const HEAVIEST = 5;

/** @type {Record<Kind, string[]>} */
const IDEAS = {
  hotel: ["quiet at night", "clean room", "location", "breakfast", "good for kids", "value for money"],
  restaurant: ["food", "service", "atmosphere", "good for vegetarians", "value for money"],
  product: ["build quality", "easy to use", "battery life", "reliability", "value for money"],
  other: ["quality", "customer service", "value for money"],
};

/** @param {import("./desk.js").Desk} desk */
export function dimensionControls(desk) {
  const current = () => desk.shortlist?.dimensions ?? [];
  /** @type {(text: string) => boolean} */
  const isNew = (text) => !current().some((dimension) => dimension.text.toLowerCase() === text.toLowerCase());

  const input = h("input", {
    class: "field",
    "aria-label": "Add something that matters",
    maxlength: DIMENSION_CHARACTERS,
  });
  const form = h("form", { class: "row", onsubmit: submit }, input, h("button", { class: "button" }, "Add"));
  const list = h("ul", { class: "plain-list weights" });
  const ideas = h("div", { class: "ideas", role: "group", "aria-label": "Ideas" });
  const note = h("p", { class: "muted small", role: "status" });
  const nudge = h("p", { class: "nudge" }, "Type anything that you care about, and the ranking will follow.");
  let drawn = "";

  /** @param {Event} event */
  function submit(event) {
    event.preventDefault();
    if (add(tidied(input.value))) input.value = "";
  }

  /** @param {string} text */
  function add(text) {
    input.focus();
    if (!text) return false;
    const isFull = current().length >= DIMENSIONS;
    note.textContent = isFull
      ? `${DIMENSIONS} is the most. Remove one first.`
      : isNew(text)
        ? ""
        : `You already have “${text}”.`;
    if (note.textContent) return false;
    desk.setDimensions([...current(), { text, weight: 1 }]);
    return true;
  }

  /** @param {Dimension} dimension */
  function row({ text, weight }) {
    const shown = h("span", { class: "times", "aria-hidden": true }, `×${weight}`);
    const slider = h("input", {
      type: "range",
      min: 1,
      max: HEAVIEST,
      value: weight,
      "aria-label": `Weight of ${text}`,
      oninput() {
        const weighed = current().map((one) => (one.text === text ? { text, weight: slider.valueAsNumber } : one));
        shown.textContent = `×${slider.value}`;
        // Drawing the list again would pull the slider from under the pointer.
        drawn = JSON.stringify(weighed);
        desk.setDimensions(weighed);
      },
    });
    const remove = () => {
      note.textContent = "";
      input.focus();
      desk.setDimensions(current().filter((one) => one.text !== text));
    };
    const remover = h(
      "button",
      { class: "button quiet", "aria-label": `Remove ${text}`, onclick: remove },
      icon("close"),
    );
    return h("li", {}, h("span", { class: "wish" }, text), remover, slider, shown);
  }

  function draw() {
    const unused = IDEAS[desk.shortlist?.entities[0]?.kind ?? "other"].filter(isNew);
    nudge.hidden = current().length > 0;
    input.placeholder = current().length ? "Anything else?" : "In your own words";
    fill(
      ideas,
      unused.map((text) => h("button", { class: "chip", onclick: () => add(text) }, icon("plus"), text)),
    );
    if (drawn === JSON.stringify(current())) return;
    drawn = JSON.stringify(current());
    fill(list, current().map(row));
  }

  return {
    element: h("div", { class: "stack" }, h("h2", {}, "What matters to you?"), nudge, list, form, note, ideas),
    draw,
  };
}
