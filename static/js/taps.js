// A tap acts once, on what the player saw. Two attributes say that a control takes no taps:
// data-busy from when it is sent until its result shows, and data-fresh just after it appears.
(() => {
  "use strict";
  const on = (name, handler) => document.addEventListener(name, handler, true);
  const CONTROL = "button, a[href], summary, .chip";
  // In milliseconds. Test drivers set it to 0: see scripts/chromium.py.
  const UNDER_FINGER = window.standfastPause ?? 700;
  const ELSEWHERE = UNDER_FINGER / 2;
  const STALLED = 1500;
  const LEAVING = 4000; // A download leaves the page in place, so its button must come back.
  const FINGER = 40; // Pixels.

  const controlsIn = (node) => (node.matches ? [...(node.matches(CONTROL) ? [node] : []), ...node.querySelectorAll(CONTROL)] : []);

  // Regions are replaced whole, so a control is known by what it says and does, not by its element.
  function meaning(control) {
    const form = control.closest("form");
    const own = ["id", "hx-post", "hx-get", "href", "value"].map((name) => control.getAttribute(name));
    const values = control.closest("[hx-vals]:not([data-live])")?.getAttribute("hx-vals");
    return [control.textContent, own, values, form?.getAttribute("hx-post"), form?.dataset.ticket, form?.dataset.saw].join();
  }

  const busy = new Set();
  const resting = new Map();
  let tap = null;

  function paint(control, key = meaning(control)) {
    const left = resting.get(key) - performance.now();
    control.toggleAttribute("data-busy", busy.has(key));
    control.toggleAttribute("data-fresh", left > 0);
    if (left > 0) setTimeout(() => paint(control, key), left + 1);
    else resting.delete(key);
  }

  function rest(control, time) {
    const key = meaning(control);
    resting.set(key, Math.max(resting.get(key) || 0, performance.now() + time));
    paint(control, key);
  }

  function nearFinger(control) {
    const { left, right, top, bottom } = control.getBoundingClientRect();
    return tap.x > left - FINGER && tap.x < right + FINGER && tap.y > top - FINGER && tap.y < bottom + FINGER;
  }

  new MutationObserver((changes) => {
    const controls = (side) => changes.flatMap((change) => [...change[side]].flatMap(controlsIn));
    const known = new Set(controls("removedNodes").map(meaning));
    const hovering = tap && (busy.size || performance.now() - tap.at < 1000);
    const added = controls("addedNodes").filter((control) => control.isConnected);
    // Everything is measured before anything is marked, so that the page is laid out once.
    const under = hovering && document.elementFromPoint(tap.x, tap.y)?.closest(CONTROL);
    const near = new Set(hovering ? added.filter((control) => !known.has(meaning(control)) && nearFinger(control)) : []);
    // A form that closes or a row that moves can uncover an old control.
    if (under && !tap.met.has(under)) near.add(under);
    for (const control of added) rest(control, known.has(meaning(control)) ? 0 : ELSEWHERE);
    for (const control of near) rest(control, UNDER_FINGER), tap.met.add(control);
  }).observe(document.body, { subtree: true, childList: true, attributeFilter: ["open", "hidden"] });

  // CSS keeps the pointer off these controls. Keys are aimed by name, so only a busy one refuses them.
  on("click", (event) => {
    const control = event.target.closest(CONTROL);
    if (control?.matches(event.detail ? "[data-busy], [data-fresh]" : "[data-busy]")) {
      event.preventDefault();
      event.stopImmediatePropagation();
    } else if (event.detail) {
      tap = { x: event.clientX, y: event.clientY, at: performance.now(), met: new WeakSet([control || event.target]) };
    }
  });

  // Returns the function that frees them, and any copies that were drawn meanwhile.
  function hold(controls) {
    const keys = controls.map(meaning);
    for (const key of keys) busy.add(key);
    for (const control of controls) paint(control);
    return () => {
      for (const key of keys) busy.delete(key);
      if (tap) tap.at = performance.now();
      for (const control of document.querySelectorAll("[data-busy]")) if (!busy.has(meaning(control))) rest(control, UNDER_FINGER);
    };
  }

  // Until the server has answered, the same request keeps its id and so acts once. A different one is a new command.
  function commandId(element, entries) {
    const said = JSON.stringify([...entries].filter(([name]) => !["command_id", "saw"].includes(name)));
    if (element.unanswered?.said !== said) {
      const id = [...crypto.getRandomValues(new Uint32Array(3))].map((n) => n.toString(36)).join("");
      element.unanswered = { said, id };
    }
    return element.unanswered.id;
  }
  on("htmx:configRequest", ({ detail: { verb, elt, formData, parameters } }) => {
    if (verb === "post") parameters.command_id = commandId(elt, formData);
  });

  // A 204 on a live page means that the result comes by the socket. If none comes, a new socket brings it.
  let pushes = 0;
  on("live:pushed", () => pushes++);
  function whenShown(pushesBefore, then) {
    if (pushes > pushesBefore || !document.querySelector("[data-live]")) return then();
    const timer = setTimeout(() => document.dispatchEvent(new Event("live:stalled")), STALLED);
    document.addEventListener("live:pushed", () => (clearTimeout(timer), then()), { once: true });
  }

  const senders = (element) => [element, ...(element.elements || [])].filter((one) => one.type === "submit" || (one === element && one.matches(CONTROL)));

  // "tap:done" is fired on what was sent, once it is free again. A field that saves itself is never held.
  on("htmx:beforeSend", ({ detail: { elt, xhr, requestConfig } }) => {
    if (requestConfig.verb !== "post") return;
    const pressed = ["click", "submit"].includes(requestConfig.triggeringEvent?.type);
    const [free, pushesBefore] = [hold(pressed ? senders(elt) : []), pushes];
    function done() {
      free();
      elt.dispatchEvent(new CustomEvent("tap:done", { bubbles: true, detail: { status: xhr.status } }));
    }
    xhr.addEventListener("loadend", () => {
      if (xhr.getResponseHeader("HX-Redirect")) return setTimeout(done, LEAVING);
      if (xhr.status && xhr.status < 500) elt.unanswered = null;
      if (xhr.status === 204 && pressed) whenShown(pushesBefore, done);
      else done();
    });
  });

  // A form without htmx. This runs last, so that a form which was stopped is left alone.
  window.addEventListener("submit", ({ target: form, submitter, defaultPrevented }) => {
    if (defaultPrevented || form.getAttribute("method")?.toLowerCase() !== "post") return;
    const id = form.querySelector("[name=command_id]");
    if (id) id.value = commandId(form, [...new FormData(form), [submitter?.name, submitter?.value]]);
    if (!submitter) return;
    const free = hold([submitter]);
    setTimeout(free, LEAVING);
    window.addEventListener("pageshow", free, { once: true });
  });
})();
