// The ability editor. The server draws it from what is typed, so this knows no rule and no effect.
(() => {
  "use strict";
  const editor = () => document.getElementById("workings");
  const byId = (id) => document.getElementById(id);
  let latest = 0;
  let waiting;
  let touched = false; // Since the page was drawn, or a template was taken.
  let suggested = "";

  const typed = () => new URLSearchParams(new FormData(editor().closest("form")));

  // Null if a later request has replaced this one, or it failed.
  async function drawn(order, body = typed()) {
    clearTimeout(waiting);
    const mine = ++latest;
    body.set("redraw", order);
    const text = await fetch(location.href, { method: "POST", body, signal: AbortSignal.timeout(15000) })
      .then((reply) => reply.text())
      .catch(() => "");
    if (mine !== latest) return null;
    const fresh = new DOMParser().parseFromString(text, "text/html").getElementById("workings");
    if (!fresh) byId("w-sentence").textContent = "The server did not answer. What you typed is still here: try again.";
    return fresh;
  }

  // The inputs stay, so that typing and focus are never disturbed.
  async function follow() {
    const fresh = await drawn("");
    for (const node of fresh?.querySelectorAll("[id]") ?? []) {
      const old = byId(node.id);
      if (!old) continue;
      if ("told" in node.dataset && old.textContent !== node.textContent) old.textContent = node.textContent;
      if ("shown" in node.dataset) old.hidden = node.hidden;
      if (node.hasAttribute("aria-invalid")) old.setAttribute("aria-invalid", node.getAttribute("aria-invalid"));
    }
  }

  function focusAfter(order) {
    const [verb, list, at] = order.split(" ");
    const rows = editor().querySelectorAll(list === "cost" ? ".w-cost" : ".w-effect");
    const index = { add: rows.length - 1, up: at - 1, down: +at + 1, remove: Math.min(at, rows.length - 1) }[verb];
    const row = rows[index];
    const input = verb === "add" || list === "cost" ? row?.querySelector(".w-input:not([hidden]) [id][name]") : null;
    (input ?? row ?? editor().querySelector(`[data-order^="add ${list}"]`))?.focus();
  }

  async function obey({ dataset: { order, name }, form }) {
    if (editor().inert || (name && touched && !confirm(`Replace what you have set with ${name}?`))) return;
    editor().inert = true;
    const fresh = await drawn(order);
    editor().inert = false;
    if (!fresh) return;
    fresh.querySelector("details").open ||= editor().querySelector("details").open;
    editor().replaceWith(fresh);
    touched = !name;
    const field = form.elements.name;
    if (!name) focusAfter(order);
    else if (field.value === "" || field.value === suggested) field.value = suggested = name;
    keep(typed());
  }

  // The draft outlives reload, Back and Forward. Its rows come and go, so drafts.js could not put it back.
  const key = `workings:${location.pathname}${location.search}`;
  function keep(draft) {
    try {
      if (draft === undefined) return sessionStorage.getItem(key);
      draft ? sessionStorage.setItem(key, draft) : sessionStorage.removeItem(key);
    } catch {} // Storage can be switched off.
  }

  // The hidden values that the draft began with come back too, so that it still merges with others' edits.
  async function restore(draft) {
    const { elements } = editor().closest("form");
    draft.set("csrfmiddlewaretoken", elements.csrfmiddlewaretoken.value);
    for (const field of elements) {
      if (editor().contains(field)) continue;
      if (field.type === "checkbox") field.checked = draft.has(field.name);
      else if (draft.has(field.name)) field.value = draft.get(field.name);
    }
    editor().inert = true;
    const fresh = await drawn("", draft);
    editor().inert = false;
    if (fresh) editor().replaceWith(fresh);
    touched = true;
  }

  document.addEventListener("click", ({ target }) => {
    const button = target.closest(".workings [data-order]");
    if (button) obey(button);
  });
  document.addEventListener("input", ({ target }) => {
    if (!editor() || editor().inert) return;
    keep(typed());
    const inside = editor().contains(target);
    if (!inside && target.type !== "checkbox") return;
    touched ||= inside;
    clearTimeout(waiting);
    waiting = setTimeout(follow, target.type === "text" ? 250 : 0);
  });
  document.addEventListener("DOMContentLoaded", () => {
    if (!editor()) return;
    editor().querySelector("[aria-invalid=true]")?.focus();
    if (performance.getEntriesByType("navigation")[0]?.type === "navigate") keep(null);
    else if (keep()) restore(new URLSearchParams(keep()));
  });
})();
