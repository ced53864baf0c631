// The live screens: the panel for forms, keys, and calling for attention.
(() => {
  "use strict";
  const $ = (selector) => document.querySelector(selector);
  const on = (name, handler, capture) => document.addEventListener(name, handler, capture);
  const tell = (name, detail) => document.dispatchEvent(new CustomEvent(name, { detail }));
  const composer = $("#composer");
  const title = document.title;
  let opener = null;
  let followFocus = false;

  function close() {
    if (!composer?.firstChild) return;
    const hadFocus = composer.contains(document.activeElement);
    composer.replaceChildren();
    if (hadFocus && opener) document.getElementById(opener)?.focus({ preventScroll: true });
  }

  function opened() {
    const first = composer.querySelector("[aria-invalid], [data-first]") || composer.querySelector("form input:not([type=hidden]), form select") || composer.querySelector("button");
    composer.scrollTop = 0;
    composer.classList.add("front"); // Of a question, until the next one comes.
    composer.scrollIntoView({ block: "nearest" });
    first?.focus({ preventScroll: true });
  }

  on("htmx:beforeRequest", ({ detail: { elt, requestConfig, xhr } }) => {
    if (requestConfig.verb === "get" && elt.id && !composer.contains(elt)) opener = elt.id;
    if (requestConfig.verb !== "post") return;
    followFocus = true;
    elt.closest(".menu")?.removeAttribute("open");
    $("#more-actions")?.removeAttribute("open");
    // The push may replace the element before the reply comes, and then its events reach nobody.
    xhr.addEventListener("load", () => {
      // A form that follows the table stays until its result shows: see refresh.js.
      if (xhr.status === 204 && composer?.contains(elt) && !elt.dataset.refresh) close();
      if (xhr.status === 204 && elt.dataset.then && location.pathname !== elt.dataset.then) location.assign(elt.dataset.then);
      if (xhr.status === 409 && !elt.isConnected) window.standfast.toast(xhr.responseText, "error");
      refocus();
    });
  });
  on("htmx:afterSwap", ({ target }) => target === composer && opened());
  on("play:close", close);

  on("click", ({ target }) => {
    if (target.closest("[data-close]")) close();
    const { template } = target.dataset;
    if (!template) return;
    target.closest(".menu")?.removeAttribute("open");
    composer.replaceChildren(document.getElementById(template).content.cloneNode(true));
    opened();
  });

  // On a layout without Latin letters, a key means what is printed beside its own letter.
  function shortcut({ key, code, shiftKey }) {
    if (/^[a-z?]$/i.test(key)) return key.toLowerCase();
    if (key === "؟" || (code === "Slash" && shiftKey && key === ",")) return "?";
    // Greek and Hebrew have punctuation on Q.
    const foreign = key === "Process" || code === "KeyQ" || /^[^\p{ASCII}\p{Script=Latin}]+$/u.test(key);
    return (foreign && /^Key(.)$/.exec(code)?.[1].toLowerCase()) || (key.length === 1 ? key : "");
  }

  on("keydown", (event) => {
    if (event.key === "Escape") return close();
    const typing = event.target.matches("input:not([type=radio]):not([type=checkbox]), select, textarea");
    if (typing || event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
    const key = shortcut(event);
    if (!key) return;
    const control = $(`[data-key="${CSS.escape(key)}"]`);
    if (control) event.preventDefault();
    control?.click();
    if (key === "q") $("#ask [data-first]")?.focus();
  });

  // After someone's own action their control may be gone. Only then is focus moved, and only from nowhere.
  function refocus() {
    if (!followFocus || (document.activeElement !== document.body && document.activeElement?.isConnected)) return;
    const choices = ["#ask [data-first]", "#now .primary", "#end-turn"].map($);
    choices.find((control) => control?.offsetParent && !control.closest("details:not([open])"))?.focus({ preventScroll: true });
  }

  const spoken = (node) => [...node.childNodes].map((part) => part.title || (part.childNodes.length ? spoken(part) : part.textContent)).join(" ");
  const seen = { calls: [] };
  const news = [];
  on("log:changed", ({ detail }) => news.push(...detail.faces.slice(-4).map(spoken)));

  function follow(event) {
    const said = news.splice(0);
    const alerts = ["#ask [data-question] > [data-alert]", "#status [data-alert]"].flatMap((selector) => [...document.querySelectorAll(selector)]);
    const call = ({ dataset, parentElement }) => parentElement.dataset.question || dataset.call || `turn ${dataset.turn}`;
    const alert = alerts.find((one) => !seen.calls.includes(call(one)));
    document.title = alerts.length ? `● ${alerts[0].dataset.alert} · ${title}` : title;
    if (event && alert && (!alert.dataset.turn || alert.dataset.turn !== seen.turn)) {
      said.push(alert.querySelector("h2").textContent);
      if (navigator.userActivation?.hasBeenActive !== false) navigator.vibrate?.(120);
      tell("play:call", alert);
      composer?.classList.remove("front");
    }
    seen.calls = alerts.map(call);
    seen.turn = $("[data-turn]")?.dataset.turn;
    const verdict = $("#decided h2, #status .note b")?.textContent;
    if (event && verdict && verdict !== seen.verdict) said.push(verdict);
    seen.verdict = verdict;
    if (said.length) $("#spoken").textContent = said.join(" ");

    const form = composer?.querySelector("[data-for-turn]");
    if (form && form.dataset.forTurn !== seen.turn) close();
    if (event) refocus();
  }

  on("live:pushed", follow);

  // The map's style and script are fetched only once a scene has a map.
  function fetchMap() {
    const { style, script } = $("#map-needs")?.dataset || {};
    if (!script || $("#map-style")) return;
    const add = (tag, values) => document.head.append(Object.assign(document.createElement(tag), values));
    const onerror = ({ target }) => (target.remove(), $("#map-style")?.remove());
    add("link", { id: "map-style", rel: "stylesheet", href: style, onerror, onload: () => add("script", { src: script, onerror }) });
  }
  on("live:pushed", fetchMap);
  fetchMap();
  follow();
})();
