// An open form[data-refresh] follows the table: after each push it is fetched again, with the player's choices kept.
// It closes when its action can no longer be taken, or its data-while (the table's state and turn) has changed.
(() => {
  "use strict";
  const { toast, replace } = window.standfast;
  const find = () => document.querySelector("form[data-refresh]");
  const same = (form, field) => [...form.elements].find(({ name, value, type }) => name === field.name && type === field.type && (value === field.value || !/radio|checkbox/.test(type)));
  const close = (form) => form.dispatchEvent(new Event("play:close", { bubbles: true }));
  let asked = 0;

  function keepChoices(form, next) {
    for (const field of form.querySelectorAll("input:not([type=hidden]), select")) {
      const now = same(next, field);
      const gone = !now || ("unlikely" in now.dataset && !("unlikely" in field.dataset));
      if (gone && field.checked) toast("What you had picked has changed. Look again.", "warning");
      else if (gone) continue;
      else if (!/radio|checkbox/.test(field.type)) now.value = field.value;
      else if (field.checked || field.type === "checkbox" || !new FormData(form).has(field.name)) now.checked = field.checked;
    }
    for (const fold of next.querySelectorAll("details")) fold.open = !!(form.querySelector("details[open]") || fold.querySelector(":checked"));
  }

  function redraw(form, next) {
    const focused = form.contains(document.activeElement) && document.activeElement;
    next.unanswered = form.unanswered;
    replace([[form, next]]);
    keepChoices(form, next);
    next.dispatchEvent(new Event("refreshed", { bubbles: true }));
    if (focused) ((focused.name && same(next, focused)) || next.querySelector("[data-first]")).focus({ preventScroll: true });
  }

  function parse(text) {
    const form = new DOMParser().parseFromString(text, "text/html").querySelector("form");
    form?.querySelector("[name=command_id]")?.remove(); // It differs every time, and taps.js gives one.
    return form;
  }

  async function refresh() {
    const [form, mine] = [find(), ++asked];
    const sending = () => form.querySelector("[data-busy]");
    if (!form || sending()) return;
    const url = new URL(form.dataset.refresh, location);
    if (form.unanswered) url.searchParams.set("sent", form.unanswered.id);
    const reply = await fetch(url, { redirect: "error" }).catch(() => null);
    const text = await reply?.text().catch(() => "");
    if (!text || reply.status >= 500 || mine !== asked || !form.isConnected || sending()) return;
    if (reply.status === 409) toast(text, "warning");
    const next = reply.ok && parse(text);
    if (!next || next.dataset.while !== form.dataset.while) return close(form);
    const drawn = next.outerHTML;
    if (drawn !== form.drawn) redraw(form, Object.assign(document.importNode(next, true), { drawn }));
  }

  // A push that comes while a form is on its way may be newer than the form.
  let pushed = false;
  document.addEventListener("live:pushed", () => ((pushed = true), refresh()));
  document.addEventListener("htmx:beforeSend", () => (pushed = false));
  document.addEventListener("htmx:afterSwap", ({ target, detail }) => {
    if (!target.contains(find())) return;
    find().drawn = parse(detail.xhr.responseText)?.outerHTML;
    if (pushed) refresh();
  });
  document.addEventListener("tap:done", ({ target, detail }) => target === find() && (detail.status === 204 ? close(target) : refresh()));
})();
