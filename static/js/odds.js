// Asks for the odds again when a form's choices change. A late reply for older choices is dropped.
(() => {
  "use strict";
  async function ask(box, address, fields, said) {
    if (said === box.dataset.said) return;
    box.dataset.said = said;
    box.ariaBusy = "true";
    box.classList.add("stale");
    const reply = await fetch(address + new URLSearchParams(fields), { redirect: "error" }).catch(() => null);
    const html = reply?.ok ? await reply.text().catch(() => "") : "";
    if (said !== box.dataset.said) return;
    box.innerHTML = html;
    box.ariaBusy = "false";
    box.classList.remove("stale");
    warn(box);
  }

  // On a phone a warning could lie under the button that confirms.
  const warn = (root) => root.querySelector(".takes .warn")?.scrollIntoView({ block: "nearest" });
  document.addEventListener("htmx:afterSettle", ({ target }) => warn(target));

  document.addEventListener("settled", ({ target: form }) => {
    const box = form.querySelector("[data-odds]");
    if (!box) return;
    const fields = [...new FormData(form)].filter(([name]) => /^(w-|at$|ticket|forced)/.test(name));
    const said = fields.filter(([name, word]) => /^(w-|at$)/.test(name) && word).map(([, word]) => word).sort().join();
    ask(box, box.dataset.odds, fields, said);
  });

  document.addEventListener("change", ({ target: { form } }) => {
    if (!form?.matches(".checking")) return;
    form.classList.toggle("opposed", !!form.elements.target.value);
    const box = form.querySelector("[data-check-odds]");
    if (!box) return;
    const fields = [...new FormData(form)].filter(([name]) => /^(score|difficulty|target|against|whom)$/.test(name));
    ask(box, box.dataset.checkOdds, fields, fields.join());
  });
})();
