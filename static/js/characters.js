// The pages around play: steppers, errors beside their fields, and a guard on an unsaved build.
(() => {
  "use strict";
  // On the body, so that a refusal shown here can be kept from app.js, which would make a toast of it.
  const on = (name, handler) => document.body.addEventListener(name, handler);

  // A minus and a plus suit a thumb. The keyboard has its arrows.
  for (const input of document.querySelectorAll("[data-steppers] [type=number]")) {
    const step = (by, sign, word) => {
      const button = Object.assign(document.createElement("button"), { type: "button", tabIndex: -1 });
      button.textContent = sign;
      button.setAttribute("aria-label", `${word} ${input.labels[0].textContent}`);
      button.addEventListener("click", () => {
        input.stepUp(by);
        input.dispatchEvent(new Event("input", { bubbles: true }));
      });
      return button;
    };
    const stepper = Object.assign(document.createElement("div"), { className: "stepper" });
    input.replaceWith(stepper);
    stepper.append(input);
    stepper.prepend(step(-1, "−", "Lower"));
    stepper.append(step(1, "+", "Raise"));
  }

  function blame(field, text) {
    const home = field.closest(".field, li");
    const id = `${field.id}_error`; // As Django names the errors that it draws.
    document.getElementById(id)?.remove();
    field.setAttribute("aria-invalid", Boolean(text));
    field.setAttribute("aria-describedby", text ? id : "");
    if (!text) return;
    const error = Object.assign(document.createElement("p"), { id, className: "errorlist", textContent: text });
    error.setAttribute("role", "alert");
    home.append(error);
  }

  // A picker says what its choice does before it is added.
  on("change", ({ target }) => {
    const about = target.matches("select") && target.form?.querySelector("[data-about-pick]");
    if (!about) return;
    about.textContent = target.selectedOptions[0]?.dataset.about ?? "";
    about.hidden = !about.textContent;
  });

  // A [data-instant] field is saved when it changes, so no submit would show the browser's own complaint.
  on("change", ({ target }) => target.matches("[data-instant]") && blame(target, target.validationMessage));
  on("htmx:responseError", (event) => {
    const field = event.target.querySelector("[data-instant]");
    if (!field || event.detail.xhr.status !== 409) return;
    event.stopPropagation();
    blame(field, event.detail.xhr.responseText);
  });

  // Enter fires a change and then a submit, which would be two steps for Undo.
  let changed = null;
  on("change", ({ target }) => {
    changed = target.matches("[data-instant]") ? target.form : null;
    setTimeout(() => (changed = null));
  });
  document.addEventListener("submit", (event) => {
    if (event.target !== changed) return;
    event.preventDefault();
    event.stopPropagation();
  }, true);

  // Once told of someone else's change, the next try replaces it.
  for (const name of ["keydown", "input"]) {
    on(name, ({ target }) => {
      const began = target.matches("[data-instant][aria-invalid=true]") && target.form.elements[`initial-${target.name}`];
      if (began) began.disabled = true;
    });
  }

  on("input", ({ target }) => {
    if (target.form?.id !== "sheet-form") return;
    // The derived numbers leave out a value that is not allowed, so say why they stand still.
    if (target.type === "number" && target.value) blame(target, target.validationMessage);
    for (const link of document.querySelectorAll(".top a, .page-head a, [value=duplicate], #new-ability")) {
      link.dataset.confirm = "Leave without saving this build?";
    }
  });
})();
