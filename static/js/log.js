// The log. Each card is a region of its own, and #log-index lists the recent ones in order.
(() => {
  "use strict";
  const $ = (selector) => document.querySelector(selector);
  const [log, list] = [$("#log"), $("#cards")];
  if (!list) return;
  const index = () => $("#log-index i").dataset;
  const { parse } = window.standfast;
  const face = (card) => card.querySelector(".face") || card;
  const dice = (card) => face(card).querySelectorAll(".die").length;
  const read = () => new Map([...list.children].map((card) => [card.id, { text: face(card).textContent, dice: dice(card) }]));
  let { table } = index();
  let known = read();
  let readBack = false;

  // The log rests on its bottom edge, so someone who has scrolled up is moved along with their place.
  // For anyone else `height` is 0, and a push measures nothing, which would lay the whole page out.
  let height = 0;
  const measure = () => (height = log.scrollTop < -1 ? log.scrollHeight : 0);
  log.addEventListener("scroll", measure);

  function arrange(regions) {
    const ids = index().cards.split(" ").filter(Boolean);
    const first = [...list.children].findIndex((card) => card.id === ids[0]);
    // Older cards stay for someone who is reading them, unless a gap would follow.
    const keeping = table === index().table && first >= 0 && (readBack || height);
    [...list.children].forEach((card, at) => ids.includes(card.id) || (keeping && at < first) || card.remove());
    if (!keeping) (readBack = false), log.classList.remove("whole");
    ({ table } = index());
    let next = null;
    for (const id of ids.reverse()) next = document.getElementById(id) || list.insertBefore(parse(regions[id]), next);
  }

  document.addEventListener("live:pushed", ({ detail: { ids, regions } }) => {
    if (!ids.some((id) => /^(card|log)-/.test(id))) return;
    arrange(regions);
    if (height && log.scrollTop < -1) log.scrollTop -= log.scrollHeight - height;
    if (height) measure();
    const changed = [...list.children].filter((card) => face(card).textContent !== known.get(card.id)?.text);
    const rolled = changed.filter((card) => !card.matches(".undone") && dice(card) > (known.get(card.id)?.dice || 0));
    for (const card of rolled) for (const one of [card, $(`[data-card="${card.id}"]`)]) one?.classList.add("rolled");
    known = read();
    if (changed.length) document.dispatchEvent(new CustomEvent("log:changed", { detail: { faces: changed.map(face), rolled } }));
  });

  log.addEventListener("click", async ({ target }) => {
    const oldest = list.firstElementChild;
    if (!target.dataset.earlier || !oldest) return;
    const preview = $("[data-live][hx-vals]") ? "&as=player" : "";
    const reply = await fetch(`${target.dataset.earlier}?before=${oldest.id}${preview}`).catch(() => null);
    if (!reply?.ok || reply.redirected) return window.standfast.toast("The earlier log could not be fetched. Try again.", "error");
    const page = parse(await reply.text());
    if (oldest !== list.firstElementChild) return;
    readBack = true;
    if (!("more" in page.dataset)) log.classList.add("whole"), log.focus({ preventScroll: true });
    list.prepend(...page.children);
    known = read();
    measure();
  });
})();
