import { h } from "./dom.js";

/**
 * Loads a stylesheet of the extension's, to be shared by any number of shadow roots.
 * @param {string} path From the extension's folder.
 */
export async function loadSheet(path) {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(await (await fetch(new URL(`../${path}`, import.meta.url))).text());
  return sheet;
}

const theme = loadSheet("ui/theme.css");

/** @type {(path: string) => Promise<CSSStyleSheet[]>} */
export const themed = (path) => Promise.all([theme, loadSheet(path)]);

/**
 * An element whose insides neither take the site's styles nor give it events.
 * @param {string} tag
 * @param {CSSStyleSheet[]} sheets
 */
export function shadowed(tag, sheets) {
  const element = document.createElement(tag);
  // Closed, so that a site cannot read the reader's dimensions and shortlists. Automation cannot see into closed roots.
  const root = element.attachShadow({ mode: navigator.webdriver ? "open" : "closed" });
  root.adoptedStyleSheets = sheets;
  // Sites have one-letter shortcuts, cards that are links, and dialogs that take back the focus.
  for (const type of ["click", "pointerdown", "mousedown", "keydown", "keypress", "keyup", "input", "focusin"]) {
    root.addEventListener(type, (event) => event.stopPropagation());
  }
  return { element, body: root.appendChild(h("div", { class: "theme", lang: "en", dir: "ltr" })) };
}
