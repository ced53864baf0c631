// Questions come and go one by one. One that is still open is left untouched, with whatever was entered.
document.addEventListener("live:before", (event) => {
  const { target: region, detail } = event;
  if (region.id !== "ask") return;
  const parts = (question) => [...question.querySelectorAll("label, button, [name=face]")];
  const shape = (question) => `${question.dataset.question} ${parts(question).map((part) => part.max || part.textContent)}`;
  const [had, wanted] = [region, detail.next].map(({ children }) => new Map([...children].map((one) => [shape(one), one])));
  if (![...had.keys()].some((key) => wanted.has(key))) return;
  event.preventDefault();
  for (const [key, question] of had) if (!wanted.has(key)) question.remove();
  for (const [key, question] of wanted) {
    if (had.has(key)) continue;
    region.append(question);
    window.htmx.process(question);
    question.dispatchEvent(new Event("live:after", { bubbles: true }));
  }
});
