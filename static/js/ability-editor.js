// The ability editor. The server draws it from what is typed, so this knows no rule and no effect.
(() => {
  "use strict";
  const editor = () => document.getElementById("workings");
  const byId = (id) => document.getElementById(id);
  let latest = 0;
  let waiting;
  let touched = false; // Since the page was drawn, or a template was taken.
  let suggested = "";

  // Null if a later request has replaced this one, or it failed.
  async function drawn(order) {
    clearTimeout(waiting);
    const mine = ++latest;
    const body = new URLSearchParams(new FormData(editor().closest("form")));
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
    if (!name) return focusAfter(order);
    const field = form.elements.name;
    if (field.value === "" || field.value === suggested) field.value = suggested = name;
  }

  document.addEventListener("click", ({ target }) => {
    const button = target.closest(".workings [data-order]");
    if (button) obey(button);
  });
  document.addEventListener("input", ({ target }) => {
    const inside = editor()?.contains(target);
    if (!editor() || editor().inert || !(inside || target.type === "checkbox")) return;
    touched ||= inside;
    clearTimeout(waiting);
    waiting = setTimeout(follow, target.type === "text" ? 250 : 0);
  });
  document.addEventListener("DOMContentLoaded", () => editor()?.querySelector("[aria-invalid=true]")?.focus());
})();
