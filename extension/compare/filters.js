// Which reviews count, and how they are scored.

/** @import {Method} from "../api/types.js" */
import { h } from "../ui/dom.js";
import { METHODS } from "./labels.js";

const PERIODS = {
  any: "Any time",
  "6 months": "The last 6 months",
  "12 months": "The last year",
  "24 months": "The last 2 years",
  custom: "Choose dates…",
};

/** @param {import("./desk.js").Desk} desk */
export function filterControls(desk) {
  const since = h("input", { class: "field", type: "date", onchange: useDates });
  const until = h("input", { class: "field", type: "date", onchange: useDates });
  const dates = h("div", { class: "stack", hidden: true }, labelled("From", since), labelled("To", until));
  const period = h("select", { class: "field", onchange: usePeriod }, options(PERIODS));
  const method = h("select", { class: "field", onchange: useMethod }, options(METHODS));

  function usePeriod() {
    dates.hidden = period.value !== "custom";
    if (!dates.hidden) return;
    since.value = period.value === "any" ? "" : monthsAgo(parseInt(period.value));
    until.value = "";
    useDates();
  }

  function useDates() {
    desk.setFilter({ since: since.value || null, until: until.value || null });
  }

  function useMethod() {
    desk.setFilter({ method: /** @type {Method} */ (method.value) });
  }

  return h("div", { class: "stack filters" }, labelled("Reviews from", period), dates, labelled("Scored by", method));
}

/** @type {(label: string, control: HTMLElement) => HTMLElement} */
export const labelled = (label, control) => h("label", { class: "labelled" }, h("span", {}, label), control);

/** @type {(names: Record<string, string>) => HTMLElement[]} */
const options = (names) => Object.entries(names).map(([value, name]) => h("option", { value }, name));

/** @param {number} months */
function monthsAgo(months) {
  const date = new Date();
  date.setMonth(date.getMonth() - months);
  return date.toISOString().slice(0, 10);
}
