/** @import {Watcher} from "./watch.js" */
import { Card, DIALOG } from "./cards.js";
import { Survey } from "./survey.js";

/**
 * The cards, each replaced by its copy in an open dialog where it has one: that is the one being read.
 * @param {Card[]} cards
 * @param {Watcher} watcher Is told to watch for the dialog closing.
 */
export function frontmost(cards, watcher) {
  const dialog = [...document.querySelectorAll(DIALOG)].findLast((one) => one.checkVisibility());
  if (!dialog || cards.every((card) => dialog.contains(card.element))) return cards;
  watcher.watch({ shadowRoots: [], dormant: [dialog] });
  const survey = new Survey(dialog);
  const paragraphs = survey.paragraphs();
  return cards.map((card) => {
    if (dialog.contains(card.element) || !card.isQuotedIn(paragraphs)) return card;
    const copy = survey.elements.find((element) => card.isQuotedIn(survey.paragraphs(element))) ?? dialog;
    return new Card(copy, card.review, survey.paragraphs(copy));
  });
}
