// Entities against dimensions.

/** @import {Cell, Standing} from "../api/types.js" */
/** @import {Editor, Opener} from "./results.js" */
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { counted } from "../ui/words.js";
import { warningChips } from "./cautions.js";
import { siteOf, webAddress } from "./labels.js";
import { meter } from "./meter.js";
import { cellSheet, outboundLink } from "./quotes.js";

/**
 * @param {import("./desk.js").Result} result
 * @param {Opener} opener
 * @param {Editor} [editor]
 */
export function table({ ranking, dimensions }, opener, editor) {
  const total = dimensions.length ? "Your score" : "Overall";
  const isWeighed = dimensions.some(({ weight }) => weight !== dimensions[0].weight);
  const columns = dimensions.map(({ text, weight }) =>
    h("th", { scope: "col" }, text, isWeighed && h("span", { class: "times" }, ` ×${weight}`)),
  );
  const rows = ranking.map((standing) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, nameplate(standing, placeOf(standing, ranking), opener, editor)),
      h(
        "td",
        { class: "total", "data-label": total },
        standing.score === null
          ? absent(standing.read ? "not scored" : "no reviews to read")
          : h("div", { class: "cell" }, meter(standing)),
      ),
      dimensions.map(({ text }) => h("td", { "data-label": text }, cell(standing, text, opener))),
    ),
  );
  const head = h(
    "tr",
    {},
    h("th", { scope: "col" }, "Ranking"),
    h("th", { scope: "col", class: "total" }, total),
    columns,
  );
  return h(
    "div",
    { class: "grid card", role: "region", "aria-label": "Scores", tabindex: 0 },
    h("table", {}, h("thead", {}, head), h("tbody", {}, rows)),
  );
}

/**
 * Equal scores share a place, and an entity without a score has none.
 * @type {(standing: Standing, ranking: Standing[]) => number | null}
 */
export const placeOf = ({ score }, ranking) =>
  score === null ? null : ranking.findIndex((one) => one.score === score) + 1;

/** @type {(words: string) => HTMLElement} */
const absent = (words) => h("div", { class: "cell absent" }, words);

/** @type {(standing: Standing, place: number | null, opener: Opener, editor?: Editor) => HTMLElement} */
function nameplate(standing, place, opener, editor) {
  const { entity, read } = standing;
  const address = webAddress(entity.url);
  const reviews = counted(entity.review_count, "review");
  const facts = [siteOf(entity.url), read < entity.review_count ? `${read} of ${reviews}` : reviews].filter(Boolean);
  return h(
    "div",
    { class: "nameplate" },
    h("span", { class: "place" }, place ?? "–"),
    h(
      "div",
      {},
      h("div", { class: "name", title: entity.name }, address ? outboundLink(address, entity.name) : entity.name),
      h(
        "div",
        { class: "facts muted small" },
        facts.map((fact) => h("span", {}, `${fact} `)),
      ),
    ),
    editor?.(entity),
    warningChips(standing, opener),
  );
}

/** @type {(standing: Standing, dimension: string, opener: Opener) => HTMLElement} */
function cell({ entity, dimensions }, dimension, opener) {
  const found = dimensions[dimension];
  if (!found || found.score === null) return absent("not mentioned");
  return opener(
    cellSheet(entity, dimension, found),
    { class: "cell" },
    h("span", { class: "visually-hidden" }, `${entity.name}, ${dimension}: `),
    meter(found),
    h("span", { class: "counts" }, `${found.positive} for · ${found.negative} against `),
    ...flags(found),
  );
}

/** @param {Cell} cell */
function flags({ disputed, trend }) {
  const isBetter = trend && trend.after > trend.before;
  const tone = isBetter ? "positive" : "negative";
  return [
    trend ? h("span", { class: `chip ${tone}` }, icon(tone), isBetter ? "Better lately " : "Worse lately ") : null,
    disputed && h("span", { class: "chip neutral" }, "Opinions split"),
  ];
}
