// Shows each state in the table view, and says what can be read of it and what is cut.
// Both ways it is JSON text, which Playwright passes far more quickly than objects.
async (json) => {
  const states = JSON.parse(json);
  const { accept } = await import("/static/js/live.js");
  const story = states
    .map(({ move }) => move)
    .filter(Boolean)
    .slice(0, 9);
  window.fetch = async () => Response.json(story);

  const within = (inner, outer) =>
    inner.left >= outer.left - 1 &&
    inner.right <= outer.right + 1 &&
    inner.top >= outer.top - 1 &&
    inner.bottom <= outer.bottom + 1;
  const isWhole = (box, element) =>
    within(box, new DOMRect(0, 0, innerWidth, innerHeight)) &&
    within(box, element.closest("[data-fit], .table").getBoundingClientRect());

  function measure() {
    const seen = { texts: [], cut: [], last_prop: 0 };
    const walker = document.createTreeWalker(
      document.querySelector(".table"),
      NodeFilter.SHOW_TEXT,
    );
    const range = document.createRange();
    while (walker.nextNode()) {
      const { data: text, parentElement: element } = walker.currentNode;
      if (!text.trim() || !element.checkVisibility()) continue;
      range.selectNode(walker.currentNode);
      if (!isWhole(range.getBoundingClientRect(), element)) seen.cut.push(text);
      else if (!element.closest(".recent")) {
        seen.texts.push([text, parseFloat(getComputedStyle(element).fontSize)]);
      }
    }
    const props = [...document.querySelectorAll(".props :is(.die, .tarot)")];
    for (const prop of props.filter((each) => each.checkVisibility())) {
      if (!isWhole(prop.getBoundingClientRect(), prop)) seen.cut.push(prop.className);
    }
    seen.last_prop = props.at(-1)?.getBoundingClientRect().height ?? 0;
    return seen;
  }

  accept({ ...states[0], seq: -1 }, true);
  await new Promise((done) => setTimeout(done, 200)); // for the story
  const measured = [];
  for (const state of states) {
    accept({ ...state, seq: -1 }, true);
    await null; // the page is laid out, and never painted
    measured.push(measure());
  }
  return JSON.stringify(measured);
};
