/** @typedef {Node | string | number | false | null | undefined} Child False and nullish children are left out. */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Attributes */

/**
 * Builds an element. Strings become text, never markup.
 * @example h("button", {class: "button", onclick: save, disabled: busy, "aria-pressed": on}, "Save")
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {...(Child | Child[])} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value === null || value === undefined) continue;
    if (typeof value === "function") element.addEventListener(name.slice("on".length), value);
    // A page's content security policy may forbid the attribute, but not the property.
    else if (name === "style") element.style.cssText = String(value);
    else if (typeof value === "boolean" && !name.startsWith("aria-")) element.toggleAttribute(name, value);
    else element.setAttribute(name, String(value));
  }
  fill(element, ...children);
  return element;
}

/**
 * Replaces a node's children. If the focus was in them, it returns to the element with the same `data-key`.
 * @param {Element | ShadowRoot} parent
 * @param {...(Child | Child[])} children
 */
export function fill(parent, ...children) {
  const focused = /** @type {Document | ShadowRoot} */ (parent.getRootNode()).activeElement;
  const key = focused && parent.contains(focused) ? focused.getAttribute("data-key") : null;
  const present = children.flat().filter((child) => child !== false && child !== null && child !== undefined);
  parent.replaceChildren(...present.map((child) => (typeof child === "object" ? child : String(child))));
  if (key === null) return;
  const successor = parent.querySelector(`[data-key="${CSS.escape(key)}"]`);
  if (successor instanceof HTMLElement) successor.focus({ preventScroll: true });
}

/** @type {(label: string, onclick: () => unknown, classes?: string, disabled?: boolean) => HTMLButtonElement} */
export const button = (label, onclick, classes = "", disabled = false) =>
  h("button", { class: `button ${classes}`, "data-key": label, onclick, disabled }, label);
