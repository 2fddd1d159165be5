// The parts of a page, and the pages, that are about the reader.

const PERSONAL_NAME =
  /account(?!an|ing)|(user|profile|member|customer|avatar)[-_]?(menu|nav|dropdown|bar\b)|(current|signed[-_]?in|logged[-_]?in)[-_]?(user|as)|greeting|mini[-_]?(cart|basket)|(deliver|delivery|shipping)[-_]?(to\b|address)|(contextual|glow-)ingress|csrf|xsrf|(^|access|auth|api|user)[-_]?token$|session[-_]?id|adminbar/i;
const PERSONAL_LABEL = /\b(account|my profile|(user|profile) menu|signed in|logged in)\b/i;
const SIGN_OUT = ["logout", "log-out", "log_out", "logoff", "signout", "sign-out", "sign_out"]
  .map((word) => `a[href*="${word}" i], form[action*="${word}" i]`)
  .join();
const CONTENT = "h1, main, article, [role=main], [itemprop=review]";
const LONGEST_MENU = 1500;

/**
 * A class such as "has-account" can also be on a wrapper of the whole page.
 * @type {(element: Element) => boolean}
 */
const isMenuSized = (element) =>
  !element.matches(CONTENT) &&
  !element.querySelector(CONTENT) &&
  (element.textContent ?? "").replace(/\s+/g, "").length < LONGEST_MENU;

/**
 * The site's own header bar, which greets the reader by name; a review's header is not one.
 * @type {(header: Element) => boolean}
 */
const isSiteBar = (header) =>
  header.matches("[role=banner], body > *") ||
  (!header.closest("main, article, section, li, [role=main], [itemscope]") && !!header.querySelector("nav, form"));

/**
 * Header bars, menus, and whatever holds a link to sign out.
 * @type {(root: ParentNode) => Element[]}
 */
export function menusIn(root) {
  const bars = [...root.querySelectorAll("header, [role=banner]")].filter(isSiteBar);
  const exits = [...root.querySelectorAll(SIGN_OUT)].flatMap((exit) => [
    exit.closest("nav, ul, menu, details") ?? exit,
    exit.parentElement ?? exit,
  ]);
  return [
    ...bars.flatMap((bar) => (bar.querySelector(CONTENT) ? [...bar.querySelectorAll("nav")] : bar)),
    ...root.querySelectorAll("[role=menu], [role=menubar]"),
    ...exits.filter(isMenuSized),
  ];
}

/**
 * Whether an attribute marks its element as the reader's account, address or token.
 * @type {(element: Element, name: string, value: string) => boolean}
 */
export function marksPersonal(element, name, value) {
  const marked =
    name === "aria-label"
      ? value.length < 100 && PERSONAL_LABEL.test(value)
      : (name === "class" || name === "id" || name.startsWith("data-test")) && PERSONAL_NAME.test(value);
  return marked && !/review/i.test(value) && !element.matches("html, body") && isMenuSized(element);
}

const PERSONAL_PATH =
  /\/(my-?|your-?)?(account|orders?|order-history|checkout|cart|basket|payments?|wallet|log-?in|sign-?in|settings|inbox|messages|trips|bookings?|reservations?|confirmation|book(?=\.)|gp\/(buy|css))([./]|$)/i;

/** Whether the open page is an account, order or sign-in page, which is never sent without a click. */
export const isPersonalPage = () => PERSONAL_PATH.test(location.pathname + location.hash);
