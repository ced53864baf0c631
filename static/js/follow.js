// Keeps a page of forms up to date. The socket says only that the campaign has changed; the page then
// fetches itself, and replaces each [data-follow] element that differs and holds nothing unsent.
(() => {
  "use strict";
  const root = document.querySelector("[data-follows]");
  const all = (node, selector) => [...node.querySelectorAll(selector)];
  const on = (name, handler) => document.addEventListener(name, handler, true);
  const byId = (id) => document.getElementById(id);
  const revision = () => byId("revision").textContent;
  const rest = (delay) => new Promise((resume) => setTimeout(resume, delay));

  const unsent = new Set();
  let drawn = revision();
  let fresh = null; // The page as fetched, for as long as a part of it must wait.
  let saves = 0;
  let pressing = false;
  let choosing = null; // A select whose list may be open.
  let working = false;

  // An element whose `data-follow` has a value changes only with that value.
  function signature(region) {
    const fields = all(region, "input, select, textarea").filter(({ name }) => !/^(csrf|command_id)/.test(name));
    const values = fields.map((field) => (field.type === "checkbox" ? field.checked : field.value));
    const words = region.cloneNode(true);
    for (const area of all(words, "textarea")) area.remove(); // Its text is only what it began with.
    const pictures = all(region, "img").map((picture) => picture.getAttribute("src"));
    return region.dataset.follow || JSON.stringify([words.textContent, values, pictures]);
  }

  // A button that is replaced between press and release loses its click.
  function isBusy(region) {
    // Notes save during a pause in typing, and what is stored lacks the space that was typed last.
    const writing = document.activeElement.closest("[data-draft] :is(input, textarea)");
    const typed = [...unsent, choosing, writing].some((field) => region.contains(field));
    return typed || pressing || region.matches(".htmx-request") || region.querySelector(".htmx-request, .errorlist");
  }

  function replace(region, next) {
    window.standfast.replace([[region, next]]);
    next.dispatchEvent(new Event("followed", { bubbles: true }));
  }

  // Outer elements come first, so the parts of one that must wait still follow.
  function draw() {
    let waiting = false;
    for (const region of all(document, "[data-follow]")) {
      const next = region.isConnected && fresh.getElementById(region.id);
      if (!next || signature(next) === signature(region)) continue;
      if (isBusy(region)) waiting = true;
      else replace(region, document.importNode(next, true));
    }
    if (!waiting) fresh = null;
  }

  async function fetchPage() {
    const [wanted, savesBefore] = [revision(), saves];
    const reply = await fetch(root.dataset.follows + location.search, { headers: { "X-Following": "1" } });
    const page = new DOMParser().parseFromString(await reply.text(), "text/html");
    if (reply.status >= 500) throw new Error(reply.statusText);
    if (saves !== savesBefore) return; // It may be older than what that save drew.
    if (reply.status === 404) window.standfast.toast("This is no longer here.", "warning");
    [drawn, fresh] = [wanted, page];
  }

  async function catchUp() {
    if (working) return;
    working = true;
    // A hidden page is pushed the revision again when it comes back.
    while (!document.hidden && (fresh || drawn !== revision())) {
      await rest(250);
      if (drawn !== revision()) await fetchPage().catch(() => rest(3000));
      if (fresh) draw();
    }
    working = false;
  }

  on("live:pushed", catchUp);
  on("input", ({ target }) => unsent.add(target));
  on("htmx:beforeSend", ({ target, detail: { xhr, requestConfig } }) => {
    if (requestConfig.verb !== "post") return;
    const sent = [...(target.elements || [])].filter((field) => unsent.delete(field));
    xhr.addEventListener("loadend", () => {
      if (xhr.status !== 200) for (const field of sent) unsent.add(field);
      if (fresh) [drawn, fresh] = ["", null];
      saves++;
    });
  });
  on("pointerdown", ({ target }) => ([pressing, choosing] = [true, target.closest("select")]));
  for (const name of ["change", "focusout"]) on(name, ({ target }) => target === choosing && (choosing = null));
  for (const name of ["pointerup", "pointercancel", "pointerleave", "keydown"]) on(name, () => (pressing = false));
})();
