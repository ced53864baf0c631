// What is typed into a form[data-draft] outlives Back, Forward and reload.
// With data-draft="autosave" it is also sent while typing, and once more as the page is left.
(() => {
  "use strict";
  const on = (name, handler) => document.addEventListener(name, handler);
  const key = `draft:${location.pathname}${location.search}`;
  const find = () => document.querySelector("form[data-draft]");
  const autosaves = (form) => form?.dataset.draft === "autosave";
  const named = (form, name) => [...form.elements].filter((field) => field.name === name);
  const began = (form, name) => new FormData(form).getAll(`initial-${name}`);

  const unsaved = new Set(); // The names of fields.

  function store(draft) {
    try {
      if (draft === undefined) return JSON.parse(sessionStorage.getItem(key));
      draft.length ? sessionStorage.setItem(key, JSON.stringify(draft)) : sessionStorage.removeItem(key);
    } catch {
      window.onbeforeunload = () => (unsaved.size ? true : undefined); // With storage off, ask first.
    }
  }

  function keep(form) {
    store([...unsaved].map((name) => ({ name, values: new FormData(form).getAll(name), was: began(form, name) })));
  }

  // See sheets/merging.py: the stored value may be any of these without it being someone else's change.
  function setBegan(form, name, values) {
    const [first, ...others] = named(form, `initial-${name}`);
    if (!first || !values.length) return;
    for (const other of others) other.remove();
    first.replaceWith(...[...new Set(values)].map((value) => Object.assign(first.cloneNode(), { value })));
  }

  function restore(form, draft) {
    for (const { name, values, was } of draft) {
      const fields = named(form, name);
      for (const field of fields) {
        if (field.type === "checkbox" || field.type === "radio") field.checked = values.includes(field.value);
        else field.value = values[0] ?? "";
      }
      setBegan(form, name, was);
      fields[0]?.dispatchEvent(new Event("input", { bubbles: true }));
    }
  }

  function say(form, text) {
    form.querySelector("[data-saved]").textContent = text;
  }

  // After a clash only the Save button replaces the other person's text.
  const maySave = (form) => autosaves(form) && unsaved.size && !form.querySelector("[data-theirs]") && form.checkValidity();
  let waiting;
  function saveSoon(delay) {
    clearTimeout(waiting);
    waiting = setTimeout(() => maySave(find()) && htmx.trigger(find(), "autosave"), delay);
  }

  on("input", ({ target: { form, name } }) => {
    if (!form || form !== find() || !name) return;
    unsaved.add(name);
    keep(form);
    if (!autosaves(form)) return;
    say(form, "Not saved yet.");
    saveSoon(600);
  });
  on("change", () => saveSoon(0));

  // The draft stays, in case the request fails. The page that answers it starts a new one.
  on("submit", ({ target }) => target === find() && !autosaves(target) && unsaved.clear());

  on("htmx:beforeSend", ({ target: form, detail: { xhr } }) => {
    if (form !== find() || !autosaves(form)) return;
    const sent = [...unsaved].map((name) => [name, form.elements[name].value]);
    for (const [name, value] of sent) setBegan(form, name, [...began(form, name), value]);
    keep(form);
    xhr.addEventListener("loadend", () => {
      if (xhr.status === 0 || xhr.status >= 500) return saveSoon(3000);
      if (xhr.getResponseHeader("HX-Reswap") !== "none") {
        // The form was drawn again with its errors. What was typed since it was sent goes back in.
        for (const name of unsaved) find().elements[name].value = form.elements[name].value;
        return;
      }
      for (const [name, value] of sent) {
        setBegan(form, name, [value]);
        if (form.elements[name].value === value) unsaved.delete(name);
      }
      keep(form);
      if (unsaved.size) return;
      for (const settled of form.querySelectorAll("[data-theirs], .errorlist")) settled.remove();
      for (const field of form.elements) field.removeAttribute("aria-invalid");
      say(form, "Saved.");
    });
  });

  on("visibilitychange", () => {
    const form = find();
    if (!document.hidden || !maySave(form)) return;
    const body = new URLSearchParams(new FormData(form));
    for (const name of unsaved) setBegan(form, name, [...began(form, name), form.elements[name].value]);
    keep(form);
    // It is refused past 64 kB, and the draft is then sent when this page is next opened.
    fetch(form.getAttribute("hx-post"), { method: "POST", body, keepalive: true, headers: { "HX-Request": "true" } }).catch(() => {});
  });

  window.addEventListener("load", () => {
    const form = find();
    if (!form) return;
    const returned = performance.getEntriesByType("navigation")[0]?.type !== "navigate";
    const draft = store() || [];
    if (autosaves(form) || returned) restore(form, draft);
    // A refused form holds what was sent, none of which is saved.
    if (form.querySelector(".errorlist, .note.bad")) for (const { name, type } of form.elements) if (name && type !== "hidden") unsaved.add(name);
    keep(form);
  });
})();
