// A button beside a thing opens an action's form with that thing already picked.
(() => {
  "use strict";
  let wanted = "";
  document.addEventListener("htmx:beforeRequest", ({ detail: { elt, target } }) => {
    if (target.id === "composer") wanted = elt.dataset.pick || "";
  });
  document.addEventListener("htmx:afterSettle", ({ target }) => {
    if (target.id !== "composer" || !wanted) return;
    const input = [...target.querySelectorAll("input")].find(({ value }) => value === wanted);
    wanted = "";
    if (input && !input.checked) input.click();
  });
})();
