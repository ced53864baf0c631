// The dashboard: a player's sheet beside the desk.
document.addEventListener("click", ({ target }) => {
  const { beside } = target.dataset;
  if (beside === undefined) return;
  target.closest(".menu")?.removeAttribute("open");
  document.querySelector("#beside").hidden = !beside;
  document.querySelector(".desk").classList.toggle("with-sheet", !!beside);
  document.querySelector("#beside iframe").src = beside || "about:blank";
});
