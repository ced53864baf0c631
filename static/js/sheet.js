// The sheet: its tabs, the chime, and a result that would be out of sight.
(() => {
  "use strict";
  const $ = (selector) => document.querySelector(selector);
  const on = (name, handler) => document.addEventListener(name, handler);
  const { memory } = window.standfast;

  // The address names the tab, so that a reload and Back from another page return to it.
  const columns = $("[data-showing]");
  const scrolled = {};
  function showTab(name) {
    const tab = document.getElementById(`tab-${name}`);
    if (!tab || name === columns.dataset.showing) return;
    scrolled[columns.dataset.showing] = scrollY;
    $("[data-tab][aria-current]").removeAttribute("aria-current");
    tab.setAttribute("aria-current", "true");
    columns.dataset.showing = name;
    history.replaceState(history.state, "", `#${name}`);
    scrollTo(0, scrolled[name] || 0);
    document.dispatchEvent(new CustomEvent("sheet:tab", { detail: name }));
  }
  document.addEventListener("click", ({ target }) => showTab(target.closest("[data-map-pick]") ? "play" : target.closest("[data-tab]")?.dataset.tab), true);
  showTab(location.hash.slice(1));

  let audio = null;
  const chime = $("#chime");
  if (chime) {
    chime.checked = memory("chime") === "on";
    chime.addEventListener("change", () => {
      memory("chime", chime.checked ? "on" : "");
      ring();
    });
    // Browsers allow sound only once the page has been touched.
    on("click", () => {
      if (!chime.checked) return;
      // An iPhone's silent switch mutes a page's tones, but not its playback. Safari 16.4 brought this.
      if (navigator.audioSession) navigator.audioSession.type = "playback";
      (audio ||= new AudioContext()).resume();
    });
  }

  function ring() {
    if (!audio || !chime.checked) return;
    const tone = audio.createOscillator();
    const volume = audio.createGain();
    tone.frequency.value = 880;
    volume.gain.setValueAtTime(0.2, audio.currentTime);
    volume.gain.exponentialRampToValueAtTime(0.001, audio.currentTime + 0.6);
    tone.connect(volume).connect(audio.destination);
    tone.start();
    tone.stop(audio.currentTime + 0.6);
  }

  // A roll that concerns this fighter is shown at the top for a moment, if the page has it out of sight.
  let fading;
  function showResult(entry) {
    const result = $("#result");
    result.hidden = true;
    const copy = [...document.querySelectorAll(`[data-entry="${entry.dataset.entry}"]`)].find((one) => one.offsetParent);
    const lines = [...copy.querySelectorAll("p:not(.turn):not(.round)")];
    const mine = (line) => line.querySelector(".die") && [...line.querySelectorAll("b")].some((name) => name.textContent === $("h1").textContent);
    const shown = lines.some(mine) ? lines.slice(lines.findIndex(mine)).slice(0, 5) : [];
    const outcome = shown.find((line) => line.querySelector(".mark")) || shown[0];
    if (!outcome) return;
    const floor = $("#ask:not([hidden])")?.getBoundingClientRect().top ?? innerHeight;
    const { top, bottom } = outcome.getBoundingClientRect();
    if (top >= 0 && bottom <= floor) return;
    result.replaceChildren(...shown.map((line) => line.cloneNode(true)));
    for (const link of result.querySelectorAll("a")) link.remove();
    result.hidden = false;
    while (result.firstChild && result.getBoundingClientRect().bottom > floor) result.lastChild.remove();
    result.hidden = !result.firstChild;
    clearTimeout(fading);
    fading = setTimeout(() => (result.hidden = true), 7000);
  }
  function showTurn() {
    if ($("#result").hidden) return window.standfast.toast("Your turn.");
    $("#result").append(Object.assign(document.createElement("b"), { textContent: "Your turn." }));
  }
  on("pointerdown", () => $("#result").setAttribute("hidden", ""));

  on("play:entry", ({ detail }) => showResult(detail));
  on("play:call", ({ detail: alert }) => {
    if (!alert.dataset.ticket && alert.getBoundingClientRect().bottom < 0) showTurn();
    ring();
  });
})();
