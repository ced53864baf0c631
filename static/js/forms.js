// Keeps a form's choices legal as they are made. The rules decide; this only reads what they sent.
(() => {
  "use strict";
  const all = (root, selector) => [...root.querySelectorAll(selector)];
  const chips = (root) => all(root, ".chip input");

  const needs = (input) => JSON.parse(input.dataset.needs || "[]");
  // Picking an option that lacks only a number on a counter picks that number too.
  const counterAmong = (form, words) => all(form, ".as-counter input:enabled").find((input) => words.includes(input.value));

  function memory(key, value) {
    try {
      return value === undefined ? localStorage.getItem(key) : localStorage.setItem(key, value);
    } catch {
      return null; // Storage can be switched off.
    }
  }

  function settle(form) {
    const said = new Set(all(form, "[name=button]").map((button) => button.value));
    let spent = 0;
    for (const group of all(form, "[data-kind]")) {
      const inputs = chips(group);
      for (const input of inputs) {
        const unmet = needs(input).filter((words) => !words.some((word) => said.has(word)));
        input.disabled = unmet.some((words) => !counterAmong(form, words));
        input.checked &&= !unmet.length;
      }
      const open = inputs.filter((input) => !input.disabled);
      const placed = form.elements.at?.value && group.matches(".group-target");
      if (placed) for (const input of inputs) input.checked = false;
      const full = inputs.filter((input) => input.checked).length >= +group.dataset.most;
      if (full) for (const input of inputs) input.disabled ||= !input.checked;
      if (group.dataset.most) open[0]?.setCustomValidity(open.some((input) => input.checked) ? "" : "Pick at least one.");
      if (group.dataset.kind === "one" && !placed && !open.some((input) => input.checked)) {
        const first = open.find((input) => !("unlikely" in input.dataset));
        if (first) first.checked = true;
      }
      const idle = open.length < 2 && "minor" in group.dataset;
      group.hidden = idle || (inputs.length > 0 && !open.length);
      for (const input of inputs.filter((input) => input.checked)) {
        said.add(input.value);
        spent += +input.dataset.cost || 0;
      }
    }
    for (const input of all(form, "[type=checkbox][data-cost]:not(:checked)")) {
      if (form.dataset.limit !== "1" && spent + +input.dataset.cost > +form.dataset.budget) input.disabled = true;
    }
    // A button that the route does not go with, such as "Not now", must work whatever the route's boxes hold.
    for (const route of all(form, "[data-route][data-needs]")) {
      const buttons = all(form, "[name=button]");
      const answers = buttons.map((button) => button.value);
      const lacks = (button) => (words) => !words.includes(button.value) && words.every((word) => answers.includes(word));
      for (const button of buttons) button.formNoValidate = needs(route).some(lacks(button));
    }
    for (const note of all(form, "[data-warns]")) note.hidden = !said.has(note.dataset.warns);
    for (const left of all(form, "[data-left]")) left.textContent = ` · leaves ${form.dataset.budget - spent} Ready`;
    form.dispatchEvent(new Event("settled", { bubbles: true }));
  }

  function prepare(root) {
    for (const form of all(root, "form.choices")) {
      for (const group of all(form, "[data-remember]")) {
        const last = memory(`${form.dataset.memory}:${group.dataset.remember}`);
        const input = chips(group).find((input) => input.value === last && !("unlikely" in input.dataset));
        if (input) input.checked = true;
      }
      settle(form);
    }
  }

  function enterFace(form, face) {
    const slots = all(form, "[name=face]");
    const slot = slots.find((input) => !input.value) || slots[slots.length - 1];
    if (face <= +slot.max) slot.value = face;
    else window.standfast.toast(`That die is a d${slot.max}.`, "warning");
  }

  document.addEventListener("change", ({ target }) => {
    const form = target.closest("form.choices");
    if (!form) return;
    const group = target.closest("[data-kind=maybe]");
    if (group) for (const input of chips(group)) input.checked &&= input === target;
    // Where only one thing may be bought, picking another replaces it.
    if (form.dataset.limit === "1" && target.dataset.cost) for (const input of all(form, "[data-cost]")) input.checked &&= input === target;
    for (const words of target.checked ? needs(target) : []) {
      const number = counterAmong(form, words);
      if (number && !words.includes(form.elements[number.name].value)) number.checked = true;
    }
    if (target.matches("[data-route] .chip input") && form.elements.metres) form.elements.metres.value = "";
    if (target.name === "w-target" && form.elements.at) form.elements.at.value = "";
    settle(form);
  });
  document.addEventListener("input", ({ target }) => {
    if (target.name === "at") settle(target.form);
    if (target.name === "metres") for (const input of chips(target.closest("fieldset"))) input.checked = false;
  });
  document.addEventListener("click", ({ target }) => {
    if (target.dataset.face) enterFace(target.form, +target.dataset.face);
  });
  document.addEventListener("submit", ({ target }) => {
    for (const input of all(target, "[data-remember] :checked")) {
      memory(`${target.dataset.memory}:${input.closest("[data-remember]").dataset.remember}`, input.value);
    }
  });
  for (const name of ["live:after", "htmx:afterSwap"]) document.addEventListener(name, ({ target }) => prepare(target));
  document.addEventListener("refreshed", ({ target }) => settle(target));
  prepare(document);
  window.standfast.memory = memory;
})();
