import { OWN_TAGS } from "./survey.js";

const QUIET_MS = 150;
const LONGEST_WAIT_MS = 1000;

/**
 * @typedef {object} Changes
 * @property {Set<Element>} added Elements that are new, newly shown, or have new text of their own.
 * @property {Set<Element>} touched Elements that lost a child.
 */

/** Collects a page's changes, and calls back once they pause. It sets no timer while the page is still. */
export class Watcher {
  /** @type {Changes} */
  #changes = { added: new Set(), touched: new Set() };
  #mutations = new MutationObserver((records) => records.forEach((record) => this.#record(record)));
  // Watching sizes tells when something is shown or hidden, without hearing of every change of class and style.
  #sizes = new ResizeObserver((entries) => entries.forEach(({ target }) => this.#note("added", target)));
  /** @type {WeakSet<Node>} */
  #watched = new WeakSet();
  #timer = 0;
  #deadline = 0;
  #onPause;

  /**
   * @param {() => void} onPause
   * @param {AbortSignal} signal
   */
  constructor(onPause, signal) {
    this.#onPause = onPause;
    this.watch({ shadowRoots: [document], dormant: [] });
    signal.addEventListener("abort", () => {
      this.#mutations.disconnect();
      this.#sizes.disconnect();
      clearTimeout(this.#timer);
    });
  }

  /** @param {{shadowRoots: Node[], dormant: Element[]}} found */
  watch({ shadowRoots, dormant }) {
    for (const node of [...shadowRoots, ...dormant]) {
      if (this.#watched.has(node)) continue;
      this.#watched.add(node);
      if (node instanceof Element) this.#sizes.observe(node);
      else this.#mutations.observe(node, { subtree: true, childList: true, characterData: true });
    }
  }

  /** The changes since the last call. */
  take() {
    const changes = this.#changes;
    this.#changes = { added: new Set(), touched: new Set() };
    return changes;
  }

  /** @param {MutationRecord} record */
  #record({ type, target, addedNodes, removedNodes }) {
    if (type === "characterData") this.#note("added", target);
    if (removedNodes.length) this.#note("touched", target);
    for (const node of addedNodes) {
      if (!OWN_TAGS.includes(node.nodeName.toLowerCase())) this.#note("added", node);
    }
  }

  /**
   * @param {keyof Changes} change
   * @param {Node} node
   */
  #note(change, node) {
    const holder = node instanceof CharacterData ? node.parentNode : node;
    const element = holder instanceof ShadowRoot ? holder.host : holder;
    if (!(element instanceof Element)) return;
    this.#changes[change].add(element);
    this.#deadline ||= performance.now() + LONGEST_WAIT_MS;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(
      () => {
        this.#deadline = 0;
        this.#onPause();
      },
      Math.min(QUIET_MS, this.#deadline - performance.now()),
    );
  }
}
