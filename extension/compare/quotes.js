// The words behind a number.

/** @import {Cell, EntityInfo, Polarity, Quote} from "../api/types.js" */
/** @import {Child} from "../ui/dom.js" */
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { counted, longDate } from "../ui/words.js";
import { change, likelyRange, siteOf, webAddress } from "./labels.js";
import { meter } from "./meter.js";

// A quote's first words find it, and are less often cut off behind "Read more" than its last.
const FRAGMENT_WORDS = 12;

/** @type {(address: URL, ...label: Child[]) => HTMLElement} */
export const outboundLink = (address, ...label) =>
  h("a", { href: address.href, target: "_blank", rel: "noreferrer" }, ...label);

/**
 * @param {Quote[]} quotes
 * @param {string} [tone] The class that colours them all.
 */
export const quoteList = (quotes, tone = "neutral") =>
  h("ul", { class: `plain-list quotes ${tone}` }, quotes.map(quoteItem));

/** @param {Quote} quote */
function quoteItem({ quote, date, url }) {
  const address = webAddress(url);
  if (address) {
    // A text fragment makes the browser scroll to the quote and mark it.
    const words = quote.trim().split(/\s+/).slice(0, FRAGMENT_WORDS).join(" ").toWellFormed();
    address.hash += `:~:text=${encodeURIComponent(words).replaceAll("-", "%2D")}`;
  }
  return h(
    "li",
    {},
    h("blockquote", { dir: "auto" }, quote),
    h(
      "p",
      { class: "muted small" },
      date ? h("time", { datetime: date }, longDate(date)) : "No date",
      address && [" · ", outboundLink(address, `Read on ${siteOf(url)} `, icon("external"))],
    ),
  );
}

/** @type {(entity: EntityInfo, dimension: string, cell: Cell) => import("./results.js").Sheet} */
export const cellSheet = (entity, dimension, cell) => ({
  key: `quotes:${entity.id}:${dimension}`,
  title: `${entity.name}: ${dimension}`,
  body: () => [
    h(
      "div",
      { class: "headline" },
      meter(cell),
      h(
        "p",
        { class: "muted" },
        [`Mentioned in ${counted(cell.mentions, "review")}`, likelyRange(cell)].filter(Boolean).join("; "),
        ".",
      ),
    ),
    cell.trend && remark("A recent change.", change(cell.trend)),
    cell.disputed && remark("Reviewers disagree.", `${cell.positive} for, ${cell.negative} against.`),
    countedWords(cell.words),
    side("For", "positive", cell.positive, cell),
    side("Against", "negative", cell.negative, cell),
    side("In between", "neutral", cell.mentions - cell.positive - cell.negative, cell),
  ],
});

/** @type {(lead: string, rest: string) => HTMLElement} */
const remark = (lead, rest) => h("p", { class: "remark" }, h("b", {}, lead), ` ${rest}`);

/** @type {(name: string, polarity: Polarity, count: number, cell: Cell) => Child} */
function side(name, polarity, count, { evidence }) {
  const quotes = evidence.filter((quote) => quote.polarity === polarity);
  if (!quotes.length) return null;
  const share = quotes.length < count ? `${quotes.length} of ${count} shown` : String(quotes.length);
  return h(
    "section",
    { class: `side ${polarity}` },
    h("h3", {}, icon(polarity), ` ${name} `, h("span", { class: "muted" }, share)),
    quoteList(quotes, polarity),
  );
}

/** @param {Cell["words"]} words */
function countedWords(words) {
  const chips = Object.entries(words)
    .sort(([, a], [, b]) => b - a)
    .map(([word, count]) =>
      h(
        "li",
        { class: `chip ${count > 0 ? "positive" : count < 0 ? "negative" : "neutral"}` },
        `${word} ${count > 0 ? "+" : ""}${count}`,
      ),
    );
  return (
    chips.length > 0 &&
    h("section", { class: "side" }, h("h3", {}, "Words counted"), h("ul", { class: "plain-list chips" }, chips))
  );
}
