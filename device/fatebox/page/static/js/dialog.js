// Sheets that rise over the page. Escape, the cross, a tap outside and the browser's Back close one.

import { afterEachDraw, button, h, primary, redraw, round } from "./dom.js";
import { pauseTaps } from "./taps.js";

let opened = null;
let wasOpen = false;
let goingBack = false;

/** Show `view(state)` over any page until it is closed. */
export function openDialog(title, view) {
  opened = { title, view };
  redraw();
}

export function closeDialog() {
  opened = null;
  redraw();
}

export function openedDialog(state) {
  return opened && dialog(opened.title, closeDialog, opened.view(state));
}

/** For what cannot be taken back: `label` is the button that goes ahead. */
export function confirmFirst(question, consequence, label, goAhead) {
  const yes = () => {
    closeDialog();
    goAhead();
  };
  const answers = h(".row.even", button("Cancel", closeDialog), primary(label, yes));
  openDialog(question, () => [h("p", consequence), answers]);
}

/** For a view that knows by itself when its dialog is open. */
export function dialog(title, close, ...children) {
  const opener = document.activeElement;
  const props = {
    "aria-label": title,
    made: (element) => {
      element.showModal();
      returnFocusAfter(element, opener);
    },
    onclose: close,
    onmousedown: (event) => isOnBackdrop(event) && close(),
  };
  const cross = round("×", "Close", close, { class: "quiet round close" });
  return h("dialog", props, h(".sheet", h("h2", title), h(".stack", children), cross));
}

/** Go to a tab, in place of the step that an open dialog has in the browser's history. */
export function goTo(tab) {
  if ((location.hash || "#play") === `#${tab}`) return;
  if (history.state?.dialog) location.replace(`#${tab}`);
  else location.hash = tab;
}

/** The dialog itself is the target of a press on its scroll bar too. */
function isOnBackdrop({ target, clientX: x, clientY: y }) {
  const { left, right, top, bottom } = target.getBoundingClientRect();
  return target.localName === "dialog" && (x < left || x > right || y < top || y > bottom);
}

function returnFocusAfter(element, opener) {
  const watcher = new MutationObserver(() => {
    if (element.isConnected) return;
    watcher.disconnect();
    opener?.focus({ preventScroll: true });
  });
  watcher.observe(element.parentNode, { childList: true });
}

const openDialogs = () => [...document.querySelectorAll("dialog")].filter(({ open }) => open);

history.scrollRestoration = "manual"; // else that step back undoes the scroll to what a form began

/** An open dialog is one step in the history, so that Back closes it and stays on the page. */
afterEachDraw(() => {
  const isOpen = openDialogs().length > 0;
  if (isOpen !== wasOpen) pauseTaps();
  wasOpen = isOpen;
  if (goingBack || isOpen === Boolean(history.state?.dialog)) return;
  if (isOpen) return history.pushState({ dialog: true }, "");
  goingBack = true;
  history.back();
});

addEventListener("popstate", () => {
  if (!goingBack) for (const each of openDialogs()) each.close();
  goingBack = false;
  redraw();
});
