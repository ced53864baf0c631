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
    scrollTo(0, name === "log" ? document.body.scrollHeight : scrolled[name] || 0);
  }
  document.addEventListener("click", ({ target }) => showTab(target.closest("[data-map-pick]") ? "play" : target.closest("[data-tab]")?.dataset.tab), true);
  showTab(location.hash.slice(1));

  // An action that is opened from an armament starts with that armament picked.
  on("htmx:afterSwap", ({ target, detail }) => {
    const { preset } = detail.requestConfig?.elt.dataset || {};
    const chip = preset && target.querySelector(`.chip [value="${CSS.escape(preset)}"]:enabled`);
    if (chip && !chip.checked) chip.click();
  });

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

  const namesMe = (card) => !!card?.dataset.names.split(" ").includes(columns.dataset.sheet);

  // A check that is called from this fighter rises over whichever tab is showing, until they go on to something else.
  let lastCall = $("#called [data-call]")?.dataset.call;
  const risen = () => columns.classList.contains("risen");
  function showCall() {
    const call = $("#called [data-call]")?.dataset.call;
    if (call === lastCall) return;
    lastCall = call;
    columns.classList.toggle("risen", namesMe($("#called [data-call]")));
    if (risen()) ring();
  }
  on("live:pushed", showCall);
  on("click", ({ target }) => target.closest("#ask") || columns.classList.remove("risen"));

  // A roll that concerns this fighter is shown at the top for a moment, if the page has it out of sight.
  // So is what comes of an ability or item of theirs that needs no roll.
  let fading;
  let using = false;
  on("htmx:beforeRequest", ({ detail: { elt, requestConfig } }) => requestConfig.verb === "post" && (using = elt.matches("[data-usable]")));
  function showResult({ faces, rolled }) {
    const result = $("#result");
    const cards = using && !rolled.length ? faces.map((face) => face.closest("li.event")).filter(Boolean) : rolled;
    using = false;
    const card = cards.filter(namesMe).pop();
    showCall();
    if (!card || (risen() && card.matches(".ruling"))) return;
    result.hidden = true;
    const floor = Math.min(...["#ask", ".sheet-tabs"].map((one) => $(one).getBoundingClientRect().top || innerHeight));
    const inSight = (face) => {
      const box = (face?.querySelector(".tray") || face)?.getBoundingClientRect();
      return box?.height && box.top >= 0 && box.bottom <= floor;
    };
    if (inSight(card) || inSight($(`[data-card="${card.id}"]`))) return;
    result.replaceChildren(Object.assign(document.createElement("p"), { className: "face rolled", innerHTML: card.querySelector(".face").innerHTML }));
    result.hidden = false;
    clearTimeout(fading);
    fading = setTimeout(() => (result.hidden = true), 7000);
  }
  function showTurn() {
    if ($("#result").hidden) return window.standfast.toast("Your turn.");
    $("#result").append(Object.assign(document.createElement("p"), { className: "name", textContent: "Your turn." }));
  }
  on("pointerdown", () => $("#result").setAttribute("hidden", ""));

  on("log:changed", ({ detail }) => showResult(detail));
  on("play:call", ({ detail: alert }) => {
    if (!alert.dataset.ticket && alert.getBoundingClientRect().bottom < 0) showTurn();
    ring();
  });
})();
