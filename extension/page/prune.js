import { cleanLink, looksSecret } from "./address.js";
import { keptValue } from "./attributes.js";
import { marksPersonal, menusIn } from "./personal.js";
import { isHidden, OWN_TAGS } from "./survey.js";

const DROPPED = new Set([
  ...OWN_TAGS,
  ..."style noscript template base iframe object embed canvas video audio source".split(" "),
  ..."input textarea select datalist output".split(" "),
]);
const VOID = new Set("area br col hr img link meta track wbr".split(" "));
const KEPT_ONLY_IF = new Map([
  ["script", '[type*="ld+json" i]'],
  ["link", "[rel~=canonical], [rel~=next], [hreflang], [itemprop], [property]"],
  ["meta", "[itemprop], [property]:not([property*=token i], [property*=user i])"],
]);
/** @type {Record<string, string>} */
const ESCAPES = { "&": "&amp;", "<": "&lt;", '"': "&quot;" };

/** @type {(text: string) => string} */
const escaped = (text) => text.replace(/[&<"]/g, (character) => ESCAPES[character]);

/**
 * The copy of a page that is sent: its text and structure, and nothing about the reader. Each element is stamped
 * `data-fl="N"`, where N is its original's place in `elements`. The page itself is not touched.
 * @param {Element} root Of the open page, or of a parsed one.
 * @param {string} address
 * @returns {{html: string, elements: Element[]}}
 */
export function prune(root, address) {
  const page = new URL(address);
  const menus = new Set(menusIn(root));
  const isLive = !!root.ownerDocument.defaultView;
  /** @type {Element[]} */
  const elements = [];
  let html = "<!doctype html>";

  /** @type {(element: Element, hidden: boolean, isStar: boolean) => void} */
  function copy(element, hidden, isStar) {
    const tag = element.localName;
    const condition = KEPT_ONLY_IF.get(tag);
    if (DROPPED.has(tag) || menus.has(element) || (condition && !element.matches(condition))) return;

    let opening = `<${tag} data-fl="${elements.length}"`;
    for (const name of element.getAttributeNames()) {
      const original = element.getAttribute(name) ?? "";
      if (marksPersonal(element, name, original) || (name === "contenteditable" && original !== "false")) return;
      const value = keptValue(element, name, original, page);
      if (value !== null) opening += ` ${name}="${escaped(value)}"`;
    }
    if (isLive && !hidden) {
      hidden = isHidden(element);
      // What browsers never draw, such as an SVG's title, is not something that the site has hidden.
      if (hidden && !/^(head|title|desc|defs|script|meta|link)$/.test(tag)) opening += " data-fl-hidden";
      else if (isStar) opening += ` data-fl-paint="${escaped(paintOf(element))}"`;
    }
    elements.push(element);
    html += `${opening}>`;
    if (VOID.has(tag)) return;

    if (tag === "script") html += withCleanLinks(element.textContent ?? "", page);
    else {
      if (element.shadowRoot) {
        for (const menu of menusIn(element.shadowRoot)) menus.add(menu);
        copyChildren(element.shadowRoot, hidden);
      }
      copyChildren(element, hidden);
    }
    html += `</${tag}>`;
  }

  /** @type {(parent: Element | ShadowRoot, hidden: boolean) => void} */
  function copyChildren(parent, hidden) {
    const areStars = isRowOfIcons(parent);
    for (let node = parent.firstChild; node; node = node.nextSibling) {
      if (node.nodeType === Node.ELEMENT_NODE) copy(/** @type {Element} */ (node), hidden, areStars);
      else if (node.nodeType === Node.TEXT_NODE) {
        const text = node.nodeValue ?? "";
        if (!hidden || !isData(text.trim())) html += escaped(text);
      }
    }
  }

  copy(root, false, false);
  return { html: html.toWellFormed(), elements };
}

/**
 * Sites also keep their state and tokens as the text of hidden elements.
 * @type {(text: string) => boolean}
 */
const isData = (text) => /^\[?\{\s*"/.test(text) || (!/\s/.test(text) && looksSecret(text));

/** @type {(parent: Element | ShadowRoot) => boolean} */
function isRowOfIcons(parent) {
  const count = parent.childElementCount;
  return (count === 5 || count === 10) && !/[^\s★☆]/.test(parent.textContent ?? "");
}

/**
 * Lit and unlit stars may differ by a stylesheet alone.
 * @type {(star: Element) => string}
 */
function paintOf(star) {
  const shape = star.querySelector("path, polygon, use");
  return shape ? getComputedStyle(shape).fill.replace(/url\([^#]*/, "url(") : getComputedStyle(star).color;
}

/**
 * JSON-LD is often invalid, so its addresses are cleaned as text.
 * @type {(json: string, page: URL) => string}
 */
const withCleanLinks = (json, page) =>
  json
    .replace(/(?<=")https?:[^"\s]*[?;][^"\s]*(?<!\\)(?=")/g, (link) =>
      cleanLink(link.replaceAll("\\/", "/").replace(/\\u0026|&amp;/g, "&"), page),
    )
    .replace(/<(?=\/script|!--)/gi, "\\u003c");
