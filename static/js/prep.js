// Gives the numbers of a build a minus and a plus, which suit a thumb. The keyboard has its arrows.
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
