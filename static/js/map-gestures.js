// Pinching the map to zoom it, and pointing at a place on it.
(() => {
  "use strict";
  const $ = (selector) => document.querySelector(selector);
  const { map, toast } = window.standfast;
  const [frame, view, stage] = ["", "-view", "-stage"].map((id) => $(`#map${id}`));
  const HOLD = 550;

  // Where on the stage a point of the screen is, from 0 to 1 each way.
  function grip([x, y]) {
    const box = stage.getBoundingClientRect();
    return [(x - box.left) / box.width, (y - box.top) / box.height];
  }

  // The gripped place stays under the fingers, so two of them pan as well.
  function zoom(scale, gripped, [x, y]) {
    map.zoom(scale);
    const box = stage.getBoundingClientRect();
    view.scrollBy(box.left + gripped[0] * box.width - x, box.top + gripped[1] * box.height - y);
  }

  let pinch = null;
  const apart = ([a, b]) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY) || 1;
  const between = ([a, b]) => [(a.clientX + b.clientX) / 2, (a.clientY + b.clientY) / 2];
  view.addEventListener("touchstart", (event) => {
    if (event.touches.length !== 2) return;
    if (event.cancelable) event.preventDefault();
    pinch = { ratio: map.scale() / apart(event.touches), gripped: grip(between(event.touches)) };
  }, { passive: false });
  view.addEventListener("touchmove", (event) => {
    if (!pinch || event.touches.length !== 2) return;
    if (event.cancelable) event.preventDefault();
    zoom(pinch.ratio * apart(event.touches), pinch.gripped, between(event.touches));
  }, { passive: false });
  for (const name of ["touchend", "touchcancel"]) view.addEventListener(name, () => (pinch = null));
  // A trackpad's pinch arrives as the wheel with Ctrl.
  view.addEventListener("wheel", (event) => {
    if (!event.ctrlKey) return;
    event.preventDefault();
    const at = [event.clientX, event.clientY];
    zoom(map.scale() * Math.exp(-Math.max(-25, Math.min(event.deltaY, 25)) / 100), grip(at), at);
  }, { passive: false });
  view.addEventListener("keydown", (event) => {
    const step = { "+": 1.25, "=": 1.25, "-": 0.8 }[event.key];
    if (!step || event.ctrlKey || event.metaKey) return;
    const box = view.getBoundingClientRect();
    const at = [box.left + box.width / 2, box.top + box.height / 2];
    zoom(map.scale() * step, grip(at), at);
  });

  async function post(url, values) {
    const headers = JSON.parse(document.body.getAttribute("hx-headers"));
    const reply = await fetch(url, { method: "POST", headers, body: new URLSearchParams(values) }).catch(() => null);
    if (reply?.ok && !reply.redirected) return;
    toast(reply?.status === 409 ? await reply.text() : "That did not go through. Check your connection.", "error");
  }

  let hold = null;
  let pointed = false;
  const release = () => (clearTimeout(hold?.timer), (hold = null));
  stage.addEventListener("pointerdown", (event) => {
    release();
    pointed = false;
    const [cell, url] = [map.cellAt(event), $("#map-lit").dataset.point];
    // In the editor a press begins a drag, which must not point out a hidden foe.
    if (!cell || !url || !event.isPrimary || event.button || $("#tools")) return;
    const timer = setTimeout(() => (pointed = true) && post(url, { cell }), HOLD);
    hold = { timer, x: event.clientX, y: event.clientY };
  });
  stage.addEventListener("pointermove", ({ clientX: x, clientY: y }) => hold && Math.hypot(x - hold.x, y - hold.y) > 8 && release());
  for (const name of ["pointerup", "pointercancel", "pointerleave"]) stage.addEventListener(name, release);
  stage.addEventListener("contextmenu", (event) => hold && event.preventDefault());
  stage.addEventListener("click", (event) => pointed && ((pointed = false), event.stopPropagation()));

  // Only a TV scrolls to a pointer. Anyone else is told of one that is out of their sight.
  let stamp = $("#map-pointer").dataset.stamp;
  document.addEventListener("live:pushed", () => {
    const pointer = $("#map-pointer").dataset;
    if (!pointer.stamp || pointer.stamp === stamp) return;
    stamp = pointer.stamp;
    const cell = pointer.at.split(",").map(Number);
    $("#map-said").textContent = pointer.says;
    if (frame.matches(".watched")) return map.reveal(cell);
    const spot = $("#map-pointer circle").getBoundingClientRect();
    if (!view.contains(document.elementFromPoint(spot.left + spot.width / 2, spot.top + spot.height / 2))) toast(pointer.says);
  });
})();
