// Lining up a picture's own grid with the map's.
(() => {
  "use strict";
  const $ = (selector) => document.querySelector(selector);
  const [dialog, form, picture, overlay] = ["", " form", " img", " svg"].map((part) => $(`#grid${part}`));
  const fields = form.elements;
  const SIDES = ["left", "top", "right", "bottom"];
  const steps = (count, each) => Array.from({ length: count + 1 }, (_, n) => each(n / count)).join("");

  function draw() {
    const { naturalWidth: width, naturalHeight: height } = picture;
    const [left, top, right, bottom] = SIDES.map((side) => +fields[side].value);
    const [across, down] = [width - left - right, height - top - bottom];
    const [columns, rows] = [fields.width, fields.height].map((field) => Math.max(1, Math.min(Math.round(field.value), field.max)));
    const lines = steps(columns, (n) => `M${left + n * across} ${top}v${down}`) + steps(rows, (n) => `M${left} ${top + n * down}h${across}`);
    overlay.setAttribute("viewBox", `0 0 ${width} ${height}`);
    const paths = [`M0 0h${width}v${height}H0zM${left} ${top}h${across}v${down}H${left}z`, lines, lines];
    paths.forEach((path, index) => overlay.children[index].setAttribute("d", path));
    const corners = [[left, top], [left + across, top + down]];
    dialog.querySelectorAll("[data-corner]").forEach(({ style }, index) => {
      [style.left, style.top] = [`${(100 * corners[index][0]) / width}%`, `${(100 * corners[index][1]) / height}%`];
    });
  }

  for (const handle of dialog.querySelectorAll("[data-corner]")) {
    handle.addEventListener("pointerdown", ({ pointerId }) => handle.setPointerCapture(pointerId));
    handle.addEventListener("pointermove", ({ pointerId, clientX: x, clientY: y }) => {
      if (!handle.hasPointerCapture(pointerId)) return;
      const box = picture.getBoundingClientRect();
      const margins = { left: x - box.left, top: y - box.top, right: box.right - x, bottom: box.bottom - y };
      for (const side of handle.dataset.corner.split(" ")) fields[side].value = Math.max(0, Math.round((margins[side] * picture.naturalWidth) / box.width));
      draw();
    });
  }

  document.addEventListener("click", ({ target }) => {
    if (target.id === "grid-close") dialog.close();
    if (target.id !== "grid-open") return;
    const { columns, rows } = $("#map-ground svg").dataset;
    [fields.width.value, fields.height.value, fields.image.value] = [columns, rows, target.dataset.image];
    for (const side of SIDES) fields[side].value = 0;
    form.querySelector(".errorlist").replaceChildren();
    picture.src = target.dataset.picture;
    dialog.showModal();
  });
  picture.addEventListener("load", draw);
  form.addEventListener("input", draw);
  form.addEventListener("htmx:afterRequest", ({ detail }) => detail.xhr.status === 200 && dialog.close());
})();
