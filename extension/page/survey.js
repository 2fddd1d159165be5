// The text of a page as the reader sees it.

export const OWN_TAGS = ["facetlens-badges", "facetlens-panel"];

const UNREAD = new Set([...OWN_TAGS, ..."head script style noscript template svg textarea select time".split(" ")]);
const INLINE = new Set("a abbr b br cite em font i mark q s small span strong sub sup u wbr".split(" "));
const SHORTEST_PROSE = 36;

/** @type {(element: Element) => boolean} */
export function isHidden(element) {
  if (element.checkVisibility({ visibilityProperty: true })) return false;
  // The quick check also fails for `display: contents`, whose children are drawn.
  const { display, visibility } = getComputedStyle(element);
  return display === "none" || visibility === "hidden";
}

/**
 * An element and those around it, innermost first, across shadow roots.
 * @param {Element} element
 */
export function* lineage(element) {
  for (
    let /** @type {Node | null} */ node = element;
    node;
    node = node instanceof ShadowRoot ? node.host : node.parentNode
  ) {
    if (node instanceof Element) yield node;
  }
}

/**
 * Text without what a page and the server may lay out differently.
 * @type {(text: string) => string}
 */
export const squeezed = (text) => text.replace(/[\s\p{Cf}]+/gu, "");

/** @type {(paragraph: string) => boolean} */
export const isProse = (paragraph) => paragraph.length >= SHORTEST_PROSE;

/** The visible text under an element at one moment. It can still be asked after the page has changed. */
export class Survey {
  /** @type {Text[]} */
  nodes = [];
  /** @type {ShadowRoot[]} */
  shadowRoots = [];
  /**
   * Elements that may come to show text with no change to the tree: hidden ones, and custom ones not yet defined.
   * @type {Element[]}
   */
  dormant = [];
  /** @type {string[]} */
  #runs = [];
  /** @type {Map<Element, [number, number]>} */
  #spans = new Map();
  #root;

  /** @param {Element} root */
  constructor(root) {
    this.#root = root;
    this.#visit(root);
  }

  /** The visible elements, each after its children. */
  get elements() {
    return this.#spans.keys();
  }

  /** The squeezed paragraphs of an element; none if it was hidden or absent. */
  paragraphs(element = this.#root) {
    const [start, end] = this.#spans.get(element) ?? [0, 0];
    return this.#runs.slice(start, end).join("").split("\0").map(squeezed).filter(Boolean);
  }

  /** @param {Element} element */
  #visit(element) {
    const tag = element.localName;
    if (UNREAD.has(tag)) return;
    if (isHidden(element)) return void this.dormant.push(element);
    const start = this.#runs.length;
    const edge = INLINE.has(tag) ? "" : "\0";
    this.#runs.push(edge);
    if (element.shadowRoot) {
      this.shadowRoots.push(element.shadowRoot);
      this.#visitChildren(element.shadowRoot);
    } else if (tag.includes("-") && !element.matches(":defined")) this.dormant.push(element);
    this.#visitChildren(element);
    this.#spans.set(element, [start, this.#runs.push(edge)]);
  }

  /** @param {Node} parent */
  #visitChildren(parent) {
    for (let node = parent.firstChild; node; node = node.nextSibling) {
      if (node.nodeType === Node.ELEMENT_NODE) this.#visit(/** @type {Element} */ (node));
      else if (node.nodeType === Node.TEXT_NODE) {
        this.nodes.push(/** @type {Text} */ (node));
        this.#runs.push(node.nodeValue ?? "");
      }
    }
  }
}
