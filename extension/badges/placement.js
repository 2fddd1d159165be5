// Where in a card its badges can go without upsetting the site's layout.

/** @import {Card} from "../page/cards.js" */
import { CardText } from "../page/quotes.js";
import { lineage } from "../page/survey.js";

/** @type {(style: CSSStyleDeclaration) => boolean} */
const stacksChildren = ({ display, flexDirection }) =>
  /^(block|flow-root|list-item|inline-block|table-cell)$/.test(display) ||
  (display.endsWith("flex") && flexDirection === "column");

/**
 * Badges in a collapsed block would be cut off, or push its text out of sight.
 * @type {(element: Element, style: CSSStyleDeclaration) => boolean}
 */
const confines = (element, style) =>
  element.matches("a, button, p, q, [role=button]") ||
  style.webkitLineClamp !== "none" ||
  style.maxHeight !== "none" ||
  (style.overflowY !== "visible" && element.scrollHeight > element.clientHeight + 1);

/**
 * The block that the badges go before: the review's text, or the nearest block around it that leaves room.
 * @param {Card} card
 */
export function anchorIn({ element: card, review }) {
  const start = new CardText(card).rangeOf(review, { field: "text", start: 0, end: review.text.length });
  const opening = start?.startContainer.parentElement;
  if (!opening) return undefined;
  let anchor;
  for (const element of lineage(opening)) {
    const parent = element.parentElement;
    if (element === card) break;
    if (!parent) continue;
    const style = getComputedStyle(parent);
    if (parent !== card && confines(parent, style)) anchor = undefined;
    else if (stacksChildren(style) && !getComputedStyle(element).display.startsWith("inline")) anchor ??= element;
  }
  return anchor;
}

/**
 * Badges follow the page's colours and not the system's. Light text is the surest sign of a dark page.
 * @param {Element} element
 * @returns {"light" | "dark"}
 */
export function schemeAt(element) {
  const { color } = getComputedStyle(element);
  const [first = 0, green = 0, blue = 0] = color.match(/[\d.]+/g)?.map(Number) ?? [];
  if (color.startsWith("rgb")) return (0.3 * first + 0.59 * green + 0.11 * blue) / 255 > 0.6 ? "dark" : "light";
  // Other notations start with the lightness, or a channel, out of 1 or out of 100.
  return first / (color.startsWith("l") ? 100 : 1) > 0.65 ? "dark" : "light";
}
