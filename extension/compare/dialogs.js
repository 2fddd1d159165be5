/** @import {Child} from "../ui/dom.js" */
import { fill, h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { messageOf } from "../ui/words.js";

/**
 * @param {string} title
 * @param {"drawer" | "box"} shape
 * @param {...Child} children
 * @returns {HTMLDialogElement}
 */
export function openDialog(title, shape, ...children) {
  const opener = document.activeElement?.getAttribute("data-key");
  /** @type {HTMLElement} */
  const close = h(
    "button",
    { class: "button quiet", "aria-label": "Close", onclick: () => dialog.close() },
    icon("close"),
  );
  const dialog = h(
    "dialog",
    { class: shape, "aria-label": title, closedby: "any" },
    h("header", {}, h("h2", {}, title), close),
    h("div", { class: "stack" }, children),
  );
  dialog.addEventListener("close", () => {
    dialog.remove();
    // The browser returns the focus only if the page has not been drawn again meanwhile.
    if (!opener || document.activeElement !== document.body) return;
    const successor = document.querySelector(`[data-key="${CSS.escape(opener)}"]`);
    if (successor instanceof HTMLElement) successor.focus();
  });
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * A form that closes its dialog once `action` succeeds, and otherwise says what went wrong.
 * @param {() => Promise<unknown>} action
 * @param {...Child} children
 */
export function actionForm(action, ...children) {
  const problem = h("p", { class: "problem", role: "alert" });
  const form = h("form", { class: "stack", onsubmit: submit }, children, problem);
  let isBusy = false;

  /** @param {Event} event */
  async function submit(event) {
    event.preventDefault();
    if (isBusy) return;
    isBusy = true;
    try {
      await action();
      form.closest("dialog")?.close();
    } catch (error) {
      problem.textContent = messageOf(error);
    }
    isBusy = false;
  }

  return form;
}

/**
 * @param {string} value
 * @param {(name: string) => Promise<unknown>} save
 * @param {string} verb
 */
export function nameForm(value, save, verb) {
  const input = h("input", {
    class: "field",
    value,
    required: true,
    pattern: ".*\\S.*",
    autofocus: true,
    "aria-label": "Name",
  });
  input.select();
  return actionForm(
    () => save(input.value.trim()),
    h("div", { class: "row" }, input, h("button", { class: "button primary" }, verb)),
  );
}

/**
 * Asks before something that cannot be undone.
 * @param {{title: string, consequence: string, verb: string}} words
 * @param {() => Promise<unknown>} action
 */
export function confirmLoss({ title, consequence, verb }, action) {
  const cancel = h(
    "button",
    { class: "button", type: "button", autofocus: true, onclick: () => dialog.close() },
    "Cancel",
  );
  const buttons = h("div", { class: "row end" }, cancel, h("button", { class: "button danger" }, verb));
  const dialog = openDialog(title, "box", actionForm(action, h("p", {}, consequence), buttons));
}

const toasts = document.body.appendChild(h("div", { class: "toasts", role: "status" }));

/**
 * Says what was done. It stays until dismissed, as nobody should have to race for Undo.
 * @param {string} message
 * @param {() => Promise<unknown>} [undo]
 */
export function toast(message, undo) {
  const dismiss = () => fill(toasts);
  const undoButton = undo && h("button", { class: "button", onclick: () => undo().then(dismiss, toastError) }, "Undo");
  const close = h("button", { class: "button quiet", "aria-label": "Dismiss", onclick: dismiss }, icon("close"));
  fill(toasts, h("div", { class: "toast card" }, h("span", {}, message), undoButton, close));
  // The control that had the focus may be about to leave with its row.
  undoButton?.focus();
}

/** @type {(error: unknown) => void} */
export const toastError = (error) => toast(messageOf(error));
