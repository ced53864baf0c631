// Asks for the odds again when a form's choices change. A late reply for older choices is dropped.
document.addEventListener("settled", async ({ target: form }) => {
  const box = form.querySelector("[data-odds]");
  if (!box) return;
  const fields = [...new FormData(form)].filter(([name]) => /^(w-|at$|ticket|forced)/.test(name));
  const said = fields.filter(([name, word]) => /^(w-|at$)/.test(name) && word).map(([, word]) => word).sort().join();
  if (said === box.dataset.said) return;
  box.dataset.said = said;
  box.ariaBusy = "true";
  box.classList.add("stale");
  const reply = await fetch(box.dataset.odds + new URLSearchParams(fields), { redirect: "error" }).catch(() => null);
  const html = reply?.ok ? await reply.text().catch(() => "") : "";
  if (said !== box.dataset.said) return;
  box.innerHTML = html;
  box.ariaBusy = "false";
  box.classList.remove("stale");
});
