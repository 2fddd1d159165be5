/** @import {Host} from "../api/types.js" */
import { fill, h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { shadowed, themed } from "../ui/shadow.js";

const sheets = await themed("panel/panel.css");

/** The panel's window: a title bar, a slot for passing matters, the page's results, and the pill that it folds into. */
export class Frame {
  title = h("h2", {}, "FacetLens");
  /** Selected text and shortlisted links. */
  aside = h("div", { class: "aside" });
  content = h("div", { class: "content" });
  footer = h("footer");
  progress = h("div", { class: "progress", role: "status" });
  /** What the pill says beside the name. */
  gist = h("span", { class: "gist" });
  #pill = h(
    "button",
    { class: "pill", "aria-expanded": false, onclick: () => this.open(true) },
    icon("logo"),
    "FacetLens",
    this.gist,
  );
  #window;
  #element;

  /**
   * @param {Host} host
   * @param {() => void} onClose
   */
  constructor({ openOptions }, onClose) {
    const { element, body } = shadowed("facetlens-panel", sheets);
    /** @type {(label: string, symbol: "settings" | "down" | "close", onclick: () => void) => HTMLElement} */
    const control = (label, symbol, onclick) =>
      h("button", { class: "button quiet", "aria-label": label, title: label, onclick }, icon(symbol));
    this.#window = h(
      "aside",
      {
        class: "panel card",
        "aria-label": "FacetLens",
        tabindex: -1,
        hidden: true,
        onkeydown: (/** @type {KeyboardEvent} */ event) => event.key === "Escape" && this.fold(true),
      },
      h(
        "header",
        {},
        h("span", { class: "mark" }, icon("logo")),
        this.title,
        openOptions &&
          control("Settings, and automatic rating of this site", "settings", () => openOptions(location.origin)),
        control("Fold away", "down", () => this.fold(true)),
        control("Close, and remove the badges", "close", onClose),
      ),
      this.progress,
      h("div", { class: "scroller" }, this.aside, this.content),
      this.footer,
    );
    fill(body, this.#window, this.#pill);
    // The top layer is above whatever the site stacks.
    element.popover = "manual";
    this.#element = element;
  }

  get isOpen() {
    return this.#element.isConnected && !this.#window.hidden;
  }

  /** Puts the panel on the page, or back on it. Sites replace their body more often than their root. */
  attach() {
    if (!this.#element.isConnected) document.documentElement.append(this.#element);
    this.#element.togglePopover(true);
  }

  open(takeFocus = false) {
    this.attach();
    this.#window.hidden = false;
    this.#pill.hidden = true;
    this.aside.parentElement?.scrollTo(0, 0);
    if (takeFocus) this.#window.focus({ preventScroll: true });
  }

  fold(takeFocus = false) {
    this.#window.hidden = true;
    this.#pill.hidden = false;
    if (takeFocus) this.#pill.focus({ preventScroll: true });
  }

  remove() {
    this.#element.remove();
  }
}
