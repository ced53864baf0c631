// The dashboard: a player's sheet beside the desk, and the order.
document.addEventListener("click", ({ target }) => {
  const { beside } = target.dataset;
  if (beside === undefined) return;
  target.closest(".menu")?.removeAttribute("open");
  document.querySelector("#beside").hidden = !beside;
  document.querySelector(".desk").classList.toggle("with-sheet", !!beside);
  document.querySelector("#beside iframe").src = beside || "about:blank";
});

// Whoever is acting is kept in sight.
(() => {
  "use strict";
  const [pane, list] = ["#order", "#rows"].map((selector) => document.querySelector(selector));
  const HANDS_OFF = 6000; // After the Guide has touched the list, it stays where they put it for this long.
  let touched = -Infinity;
  let followed = "";

  // Only the list scrolls, never the page, and only when the turn has passed.
  function follow() {
    const acting = list.querySelector(".member[aria-current]") || list.querySelector("[aria-current]");
    if (!acting || acting.id === followed) return;
    followed = acting.id;
    if (performance.now() - touched < HANDS_OFF) return;
    const row = acting.closest("li");
    const [box, within] = [row.offsetHeight < pane.clientHeight ? row : acting, pane].map((node) => node.getBoundingClientRect());
    if (box.top < within.top || box.bottom > within.bottom) pane.scrollTop += box.top - within.top - Math.max(0, within.height - box.height) / 3;
  }

  for (const name of ["wheel", "touchmove", "pointerdown"]) pane.addEventListener(name, () => (touched = performance.now()), { passive: true });
  pane.addEventListener("keydown", ({ key }) => /^(Arrow|Page|Home|End|Tab| )/.test(key) && (touched = performance.now()));
  document.addEventListener("live:pushed", follow);
  follow();
})();
