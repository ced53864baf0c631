// The Guide's tools: painting terrain and placing fighters, by tap, drag or key.
(() => {
  "use strict";
  const $ = (selector) => document.querySelector(selector);
  const on = (name, handler) => document.addEventListener(name, handler);
  const { standfast } = window;
  const tools = $("#tools").elements;
  const headers = JSON.parse(document.body.getAttribute("hx-headers"));
  const FOG = ["reveal", "cover", "sight"];
  const drawing = () => ["wall", "door", "unwall"].includes(tools.terrain.value); // map-walls.js has these.
  let sending = Promise.resolve();
  let picked = "";
  let drag = null;
  let dragged = false;

  // Strokes are sent one after another, so that they land in the order in which they were made.
  function send(change, values) {
    const body = new URLSearchParams({ ...values, unit: $("#map-ground svg").dataset.unit });
    return (sending = sending.then(async () => {
      const reply = await fetch(`${$("#scene").dataset.change}${change}/`, { method: "POST", headers, body }).catch(() => null);
      if (!drag) draw([]);
      if (reply?.ok && !reply.redirected) return;
      const reason = reply?.status === 422 && new DOMParser().parseFromString(await reply.text(), "text/html").body.textContent;
      standfast.toast(reason || "That was not saved. Check your connection.", "error");
    }));
  }
  standfast.editor = { send };

  const draw = (cells) => $("#map-marks .stroke").setAttribute("d", cells.map(standfast.map.square).join(""));

  const span = (one, other) => Array.from({ length: Math.abs(one - other) + 1 }, (_, n) => Math.min(one, other) + n);
  const rectangle = (from, to) => span(from[0], to[0]).flatMap((x) => span(from[1], to[1]).map((y) => [x, y]));

  function paint(cells) {
    if (drawing()) return;
    draw(cells);
    if (FOG.includes(tools.terrain.value)) return send("paint-fog", { cells: cells.join(" "), brush: tools.terrain.value });
    send("paint", { cells: cells.join(" "), terrain: tools.terrain.value, penalty: tools.penalty.value });
  }

  function pick(id) {
    picked = id;
    for (const button of document.querySelectorAll("[data-pick]")) button.setAttribute("aria-pressed", button.dataset.pick === id);
    for (const token of document.querySelectorAll("[data-token]")) token.classList.toggle("picked", token.dataset.token === id);
  }

  function put(fighter, cell) {
    send("put", { fighter, cell });
    pick("");
  }

  function equip() {
    $("#map").classList.toggle("painting", !!tools.terrain.value);
    $("#rectangle").hidden = !tools.terrain.value || drawing();
    $("#snap").hidden = !["wall", "door"].includes(tools.terrain.value);
    $("#penalty").hidden = tools.terrain.value !== "railing";
    pick("");
  }

  function offerTools() {
    const has = { spaces: $("#set-fog"), fog: $("#set-fog[aria-pressed=true]") };
    for (const chip of document.querySelectorAll("[data-needs]")) chip.hidden = !has[chip.dataset.needs];
    if ($("#tools [hidden] [name=terrain]:checked")) (tools.terrain[0].checked = true), equip();
  }

  on("map:choose", (event) => {
    const { cell, token } = event.detail;
    if (dragged) dragged = false;
    else if (tools.terrain.value) paint([cell]);
    else if (token) pick(token === picked ? "" : token);
    else if (picked) put(picked, cell);
    else return;
    event.preventDefault();
  });
  on("map:sweep", ({ detail }) => tools.terrain.value && paint(detail));

  $("#map-stage").addEventListener("pointerdown", (event) => {
    const cell = standfast.map?.cellAt(event);
    const fighter = tools.terrain.value ? "" : event.target.closest("[data-token]")?.dataset.token;
    dragged = false;
    drag = cell && !drawing() && event.isPrimary && !event.button && fighter !== undefined ? { fighter, from: cell, cells: [cell] } : null;
  });
  on("pointermove", (event) => {
    const end = drag && standfast.map.cellAt(event);
    if (!end) return;
    if (!drag.fighter && tools.rectangle.checked) return draw((drag.cells = rectangle(drag.from, end)));
    // A quick hand skips cells, so the stroke is joined up.
    const start = drag.cells[drag.cells.length - 1];
    const steps = Math.max(...end.map((n, axis) => Math.abs(n - start[axis])));
    for (let step = 1; step <= steps; step++) drag.cells.push(start.map((n, axis) => Math.round(n + ((end[axis] - n) * step) / steps)));
    if (steps) draw(drag.fighter ? [end] : drag.cells);
  });
  on("pointerup", () => {
    const { fighter, from, cells = [] } = drag || {};
    drag = null;
    if (cells.length < 2) return;
    dragged = true;
    setTimeout(() => (dragged = false), 50);
    if (!fighter) return paint(cells);
    // A large fighter may be held by any of their Spaces.
    const corner = standfast.map.cellOf(standfast.map.tokenOf(fighter)) || from;
    put(fighter, cells.pop().map((n, axis) => Math.max(0, n + corner[axis] - from[axis])));
  });
  on("pointercancel", () => drag && draw([], (drag = null)));

  on("click", ({ target }) => {
    const id = target.closest("[data-pick]")?.dataset.pick;
    if (!id) return;
    const again = id === picked;
    tools.terrain[0].checked = true;
    equip();
    if (again) return;
    pick(id);
    $("#map-view").focus();
    standfast.map.reveal(standfast.map.cellOf(standfast.map.tokenOf(id)));
  });
  on("keydown", ({ key }) => key === "Escape" && pick(""));
  // Or choosing the same file again, after a failure, would not count as a change.
  on("htmx:afterRequest", ({ target }) => target.elements?.picture && target.reset());
  on("live:pushed", () => (pick(picked), offerTools()));
  $("#tools").addEventListener("change", equip);
  equip();
  offerTools();
})();
