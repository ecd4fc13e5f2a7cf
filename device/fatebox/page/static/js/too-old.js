// Tells a browser that cannot run the pages so. It is no module, and any browser can read it.
// Promise.any came with the newest syntax that they use.

var isTV = document.currentScript.getAttribute("data-page") === "table";
var needs = isTV
  ? "The table view needs Chromium 85 or Safari 14, as in a TV of 2022. Update it, or plug a laptop into the screen."
  : "It needs Chrome 88, Safari 15.4 or Firefox 98. Update it, or use another device.";
var notice = document.getElementById("too-old");
notice.textContent = "This browser is too old for Fatebox. ".concat(needs);
notice.hidden =
  typeof Promise === "function" &&
  "any" in Promise &&
  (isTV || ("HTMLDialogElement" in window && CSS.supports("selector(:is(a))")));
