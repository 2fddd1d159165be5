// Which attributes leave the browser: those that say what an element is, never those that say who is reading.

import { cleanLink, looksSecret } from "./address.js";

const STRUCTURAL =
  /^(id|class|role|lang|hreflang|rel|hidden|open|slot|fill|datetime|type|item(prop|scope|type|ref)|typeof|property|vocab|prefix)$/;
const DESCRIPTIVE = /^(title|alt|content|name|for|aria-[a-z]+|data-[\w-]+)$/;
const PERSONAL =
  /token|csrf|xsrf|nonce|sess|secret|passw|auth(?!or)|jwt|key|sig(nature)?$|mail|phone|user|customer|visitor|account|member|-[us]id$/;
const NEXT = "[rel~=next], [class*=next i], [aria-label*=next i]";
const LONGEST_VALUE = 200;

/** @typedef {(value: string, element: Element, page: URL) => string | null} Filter Null drops the attribute. */

/** @type {Filter} */
const whole = (value) => value;
/** @type {Filter} */
const nothing = () => null;
/** @type {Filter} */
const link = (value, element, page) =>
  element.localName === "use" ? value.replace(/^[^#]*/, "") : cleanLink(value, page, element.matches(NEXT));

/**
 * Stars are often drawn by an image such as "stars-4.svg".
 * @type {Filter}
 */
function fileName(value) {
  const name = value.startsWith("data:") ? "" : value.replace(/[?#].*/s, "").replace(/.*\//s, "");
  return looksSecret(name) ? "" : name;
}

/**
 * Stars are often drawn by a width or a variable. Hiding is kept for pages that were fetched, and so have no layout.
 * @type {Filter}
 */
const starStyles = (value) =>
  value
    .match(/(?<![\w-])((width|--[\w-]+)\s*:\s*[\d.]+(%|\s*(?=;|$))|display\s*:\s*none|visibility\s*:\s*hidden)/gi)
    ?.join(";") ?? null;

/** @type {Filter} */
function harmless(value, element, page) {
  if (/^(https?:\/\/|\/)\S*$/.test(value)) return cleanLink(value, page);
  // Sites keep their state in attributes, as JSON or as a query.
  return value.length > LONGEST_VALUE || /^\s*[[{]|\w=\S/.test(value) || looksSecret(value) ? "" : value;
}

/**
 * Microdata may hold a whole review in this attribute.
 * @type {Filter}
 */
const content = (value, element, page) =>
  /^(review(Body)?|description|name|headline)$/.test(element.getAttribute("itemprop") ?? "")
    ? value
    : harmless(value, element, page);

/**
 * Gauges and custom elements hold ratings in attributes of their own naming.
 * @type {Filter}
 */
const custom = (value, element, page) =>
  /-|^meter$|^progress$/.test(element.localName) ? harmless(value, element, page) : null;

/** @type {(name: string) => Filter} */
function chooseFilter(name) {
  if (/^(data-fl($|-)|on)|[^\w:-]/.test(name)) return nothing;
  if (STRUCTURAL.test(name) || /review-?_?id$/.test(name)) return whole;
  if (name === "href" || name === "xlink:href") return link;
  if (name === "src") return fileName;
  if (name === "style") return starStyles;
  if (name === "content") return content;
  const filter = DESCRIPTIVE.test(name) ? harmless : custom;
  if (!PERSONAL.test(name) || /rating|score|stars/.test(name)) return filter;
  // The name alone can still tell what the element is.
  return filter === harmless ? () => "" : nothing;
}

/** @type {Map<string, Filter>} */
const filters = new Map();

/**
 * What may be sent of an attribute, or null.
 * @type {(element: Element, name: string, value: string, page: URL) => string | null}
 */
export function keptValue(element, name, value, page) {
  let filter = filters.get(name);
  if (!filter) filters.set(name, (filter = chooseFilter(name)));
  return filter(value, element, page);
}
