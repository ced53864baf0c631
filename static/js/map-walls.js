// The Guide's tools for walls and doors. A drag draws one line, and so do two taps.
(() => {
  "use strict";
  const $ = (selector) => document.querySelector(selector);
  const on = (name, handler) => document.addEventListener(name, handler);
  const { standfast } = window;
  const tools = $("#tools").elements;
  const GRAIN = 100; // Units in a Space, as the server counts them.
  const tool = () => (["wall", "door", "unwall"].includes(tools.terrain.value) ? tools.terrain.value : "");
  const same = (one, other) => `${one}` === `${other}`;
  let anchor = null;
  let drag = null;

  function standing() {
    const path = [...document.querySelectorAll(".walls path")].map((wall) => wall.getAttribute("d")).join("");
    const walls = [...path.matchAll(/M(\S+) (\S+?)l(\S+) ([^M]+)/g)].map(([, x, y, dx, dy]) => [+x, +y, +x + +dx, +y + +dy]);
    return [...walls, ...[...document.querySelectorAll("[data-door]")].map((door) => door.dataset.door.split(",").map(Number))];
  }

  function away([x, y], [x1, y1, x2, y2]) {
    const [dx, dy] = [x2 - x1, y2 - y1];
    const along = Math.max(0, Math.min(1, ((x - x1) * dx + (y - y1) * dy) / (dx * dx + dy * dy)));
    return Math.hypot(x1 + along * dx - x, y1 + along * dy - y);
  }

  function nearest(items, measure, within) {
    let best;
    for (const item of items) if (measure(item) < within) [best, within] = [item, measure(item)];
    return best;
  }

  function pointAt(event) {
    const { columns, rows } = $("#map-ground svg").dataset;
    return standfast.map.placeAt(event).map((n, axis) => Math.round(Math.max(0, Math.min(n, [columns, rows][axis])) * GRAIN));
  }

  // To the end of a line that is near, so that no gap is left; or else to a corner of the grid.
  function snapped(point) {
    const ends = drag.lines.flatMap((line) => [line.slice(0, 2), line.slice(2)]);
    const end = nearest(ends, ([x, y]) => Math.hypot(x - point[0], y - point[1]), GRAIN / 5);
    return end || (tools.snap.checked ? point.map((n) => Math.round(n / GRAIN) * GRAIN) : point);
  }

  function sketch(lines) {
    const path = $("#map-marks .sketch");
    path.setAttribute("d", lines.map((line) => `M${line.join(" ")}`).join(""));
    path.classList.toggle("erasing", tool() === "unwall");
  }
  const rest = () => sketch(anchor ? [[...anchor, ...anchor]] : []);
  const build = (from, to) => standfast.editor.send(tool(), { line: [...from, ...to] }).then(() => drag || rest());
  const erase = (lines) => lines.length && standfast.editor.send("unwall", { lines: lines.join(" ") }).then(() => drag || rest());

  // A wall goes on from its last corner, until that is tapped again.
  function tap(point) {
    const from = anchor;
    anchor = from && (same(from, point) || tool() === "door") ? null : point;
    if (from && !same(from, point)) build(from, point);
    else rest();
  }

  function rub(to) {
    const from = drag.last || to;
    const steps = Math.ceil(Math.hypot(to[0] - from[0], to[1] - from[1]) / 15) || 1;
    for (let step = 1; step <= steps; step++) {
      const point = from.map((n, axis) => n + ((to[axis] - n) * step) / steps);
      const line = nearest(drag.lines, (one) => away(point, one), drag.last ? GRAIN / 5 : GRAIN / 2);
      if (line) drag.rubbed.add(line);
    }
    drag.last = to;
    sketch([...drag.rubbed]);
  }

  $("#map-stage").addEventListener("pointerdown", (event) => {
    // A second finger is a pinch.
    drag = tool() && event.isPrimary && !event.button ? { lines: standing(), rubbed: new Set() } : null;
    if (!drag) return rest();
    if (tool() === "unwall") return rub(pointAt(event));
    drag.from = drag.to = snapped(pointAt(event));
    sketch([[...(anchor || drag.from), ...drag.to]]);
  });
  on("pointermove", (event) => {
    if (!drag) return;
    if (!drag.from) return rub(pointAt(event));
    drag.to = snapped(pointAt(event));
    if (away(drag.to, [...drag.from, drag.from[0] + 1, drag.from[1]]) < GRAIN / 8) drag.to = drag.from;
    else sketch([[...drag.from, ...drag.to]]);
  });
  on("pointerup", () => {
    if (!drag) return;
    const { from, to, rubbed } = drag;
    drag = null;
    if (!from) erase([...rubbed]);
    else if (same(from, to)) tap(to);
    else (anchor = null), build(from, to);
  });
  on("pointercancel", () => drag && rest((drag = null)));

  // By keyboard, Enter is the cursor's top left corner, or erases all that runs along its Space.
  on("map:choose", ({ detail: { cell, byKey } }) => {
    if (!tool() || !byKey) return;
    if (tool() !== "unwall") return tap(cell.map((n) => n * GRAIN));
    erase(standing().filter((line) => away(cell.map((n) => (n + 0.5) * GRAIN), line) <= GRAIN / 2));
  });
  on("keydown", ({ key }) => key === "Escape" && rest((anchor = drag = null)));
  $("#tools").addEventListener("change", () => rest((anchor = null)));
})();
