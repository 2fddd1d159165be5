// A ranking as the reader sees it. The page and the exported file both draw it from here.

/** @import {EntityInfo} from "../api/types.js" */
/** @import {Attributes, Child} from "../ui/dom.js" */
/** @import {Result} from "./desk.js" */
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { oddities, warnings } from "./cautions.js";
import { METHODS, period } from "./labels.js";
import { table } from "./table.js";

/** @typedef {{key: string, title: string, body: () => Child[]}} Sheet Quotes that stay out of sight until asked for. */
/** @typedef {(sheet: Sheet, attributes: Attributes, ...label: Child[]) => HTMLElement} Opener Makes a sheet's control. */
/** @typedef {(entity: EntityInfo) => Child} Editor */

/** @param {Result} result */
export function verdict(result) {
  const { recommended, too_close_to_call: isClose, too_few_reviews: isThin, ranking } = result;
  const best = ranking.find(({ entity }) => entity.id === recommended);
  const doubt = isThin ? "Too few reviews" : isClose ? "Too close to call" : !best && "No recommendation";
  const isAlone = ranking.length === 1;
  const headline = isAlone ? "Add another to compare" : doubt || best?.entity.name;
  const isSure = !isAlone && !doubt;
  // The heading has already said so.
  const reasons = doubt && !isAlone ? result.explanation.replace(/^Too [\w ]+: /, "") : result.explanation;
  return h(
    "div",
    { class: isSure ? "verdict card sure" : "verdict card" },
    h("span", { class: "seal" }, icon(isSure ? "check" : "info")),
    h(
      "div",
      {},
      h(
        "h2",
        {},
        isSure && h("span", { class: "eyebrow" }, result.dimensions.length ? "Best match " : "Best overall "),
        headline,
      ),
      h("p", {}, reasons),
      !!period(result) && h("p", { class: "muted small" }, period(result)),
    ),
  );
}

/**
 * Everything behind the verdict.
 * @param {Result} result
 * @param {Opener} opener
 * @param {Editor} [editor]
 * @returns {Child[]}
 */
export function findings(result, opener, editor) {
  const scale =
    result.method === "default"
      ? "Scores run from 0 to 10, and lean on overall standing where few reviews speak. A bracket marks the likely range (90%)."
      : `${METHODS[result.method]}: scores run from 0 to 10, and the best gets 10.`;
  const hint = result.dimensions.length ? "Choose a score to read its quotes." : "";
  return [
    table(result, opener, editor),
    h("p", { class: "muted small legend" }, `${hint} ${scale}`),
    warnings(result.ranking, opener),
    oddities(result.ranking, opener),
  ];
}
