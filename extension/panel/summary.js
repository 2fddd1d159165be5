// The entity as all its reviews so far describe it.

/** @import {Cautions, PhraseCount, Quote, Summary, Tally} from "../api/types.js" */
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { counted, longDate, polarityOf } from "../ui/words.js";

const PHRASES = 6;
const QUOTES = 4;
const SKIPPED = { language: "not in English", empty: "without words", too_long: "too long" };

/** @type {(title: string, ...children: Parameters<typeof h>[2][]) => HTMLElement} */
export const section = (title, ...children) => h("section", {}, h("h3", { class: "heading" }, title), ...children);

/** @param {Summary} summary */
export function overview({ overall, read, skipped }) {
  const reasons = Object.entries(SKIPPED).flatMap(([key, why]) => {
    const count = skipped[/** @type {keyof SKIPPED} */ (key)];
    return count ? `${count} ${why}` : [];
  });
  return h(
    "section",
    { class: "overview" },
    overall && h("p", { class: "score" }, overall.score.toFixed(1), h("span", {}, ` / ${overall.scale}`)),
    h(
      "p",
      {},
      h("b", {}, `${counted(read, "review")} read`),
      h(
        "span",
        { class: "muted" },
        overall ? "Rated from their words, not their stars" : "FacetLens reads English only",
      ),
      reasons.length > 0 && h("span", { class: "muted" }, `Skipped: ${reasons.join(", ")}`),
    ),
  );
}

/**
 * A bar that steps through the reviews behind it.
 * @param {Tally} tally
 * @param {string} key
 * @param {() => void} onclick
 */
export function bar({ label, score, scale, mentions, positive, negative }, key, onclick) {
  const name = h("span", { class: "name" }, label);
  if (score === null) return h("div", { class: "bar" }, name, h("span", { class: "silent muted" }, "not mentioned"));
  const counts = `${counted(mentions, "review")}: ${positive} good, ${negative} bad`;
  return h(
    "button",
    {
      class: `bar ${polarityOf(score, scale)}`,
      "data-key": key,
      title: `${counts}. Click to step through them.`,
      "aria-label": `${label}, ${score.toFixed(1)} out of ${scale}, ${counts}. Show the next one`,
      onclick,
    },
    name,
    h("span", { class: "track" }, h("span", { style: `width: ${(100 * score) / scale}%` })),
    h("b", {}, score.toFixed(1)),
    h("span", { class: "count muted" }, counted(mentions, "review")),
  );
}

/** @type {(summary: Summary, step: (facet: string, label: string) => void) => HTMLElement | false} */
export function facets(summary, step) {
  const mentioned = Object.entries(summary.facets).filter(([, tally]) => tally.mentions);
  const bars = mentioned.map(([name, tally]) => bar(tally, `facet:${name}`, () => step(name, tally.label)));
  return bars.length > 0 && section("Facets", bars);
}

/** @type {(title: string, polarity: "positive" | "negative", counts: PhraseCount[]) => HTMLElement | false} */
export function phrases(title, polarity, counts) {
  /** @param {PhraseCount} one */
  const chip = ({ phrase, count }) =>
    h("li", { class: `chip ${polarity}` }, icon(polarity), phrase, count > 1 && h("b", {}, ` ×${count}`));
  return (
    counts.length > 0 && section(title, h("ul", { class: "chips plain-list" }, counts.slice(0, PHRASES).map(chip)))
  );
}

/** @type {(quote: Quote) => HTMLElement} */
const quoted = ({ quote, date }) =>
  h("blockquote", {}, h("q", {}, quote), date && h("span", { class: "muted" }, ` ${longDate(date)}`));

/** @type {(tone: "warning" | "neutral", title: string, count: number, quotes: Quote[]) => HTMLElement} */
const caution = (tone, title, count, quotes) =>
  h(
    "details",
    { class: `caution ${tone}` },
    h(
      "summary",
      { "data-key": title },
      icon(tone === "warning" ? "warning" : "info"),
      h("b", {}, title),
      counted(count, "review"),
      icon("down"),
    ),
    quotes.slice(0, QUOTES).map(quoted),
  );

/** @type {(cautions: Cautions) => HTMLElement | false} */
export const warnings = ({ warnings }) =>
  warnings.length > 0 &&
  section(
    "Warnings",
    warnings.map(({ label, count, evidence }) => caution("warning", label, count, evidence)),
  );

/** @type {(cautions: Cautions) => HTMLElement | false} */
export function oddities({ near_identical: groups, contradictions }) {
  const found = [
    groups.length > 0 && caution("neutral", "Almost the same words", groups.flat().length, groups.flat()),
    contradictions.length > 0 && caution("neutral", "Stars and words disagree", contradictions.length, contradictions),
  ];
  return found.some(Boolean) && section("Worth a look", found);
}
