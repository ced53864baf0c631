// The map: sizing it, and turning a tap or a key into a cell. The server draws everything else.
(() => {
  "use strict";
  const $ = (selector) => document.querySelector(selector);
  const on = (name, handler) => document.addEventListener(name, handler);
  const [frame, view, stage, panel, marks] = ["", "-view", "-stage", "-panel", "-marks"].map((id) => $(`#map${id}`));
  const watched = frame.matches(".watched");
  const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
  const picking = (on) => document.body.classList.toggle("picking", on);
  const ground = () => $("#map-ground svg");
  const tokenOf = (id) => $(`#map-tokens [data-token="${CSS.escape(id)}"]`);
  const cellOf = (token) => token?.dataset.cell.split(",").map(Number);
  const followed = () => tokenOf($("#map-lit").dataset.follow || "") || $("#map-tokens .acting");
  let plan = null;
  let cursor = null;
  const roomy = document.body.matches(".sheet") && matchMedia("(min-width: 60rem)").matches;
  let whole = null; // Until someone chooses, a laptop's sheet shows the whole map if it is legible.
  let scale = 1;
  let zoomed = 0; // The scale that a pinch has chosen.
  let shown = null;
  let aimed = "";
  let following = "";
  let glanced = "";
  let keyed = false;

  const onPhone = () => document.body.matches(".sheet") && matchMedia("(max-width: 43.99rem)").matches;
  const ownTurn = () => $("#status .mine")?.dataset.turn;
  const glancing = () => !!ownTurn() && ownTurn() !== glanced && onPhone();

  // The small map of a turn's start gives way to the full one, or to the result of an action.
  function endGlance() {
    const was = glancing();
    glanced = ownTurn();
    if (was) fit(), reveal(cellOf(followed()), true);
    return was;
  }

  function fit() {
    const svg = ground();
    frame.hidden = !svg;
    document.body.classList.toggle("mapped", !!svg);
    document.body.classList.toggle("glancing", !!svg && glancing());
    if (svg?.dataset.unit !== plan?.unit) mark((cursor = null), close());
    plan = svg && { unit: svg.dataset.unit, side: +svg.dataset.side, size: [+svg.dataset.columns, +svg.dataset.rows] };
    if (!plan) return;
    marks.setAttribute("viewBox", svg.getAttribute("viewBox"));
    const { width, height } = svg.viewBox.baseVal;
    const tallest = parseFloat(getComputedStyle(view).maxHeight) || view.offsetHeight;
    const all = Math.min((view.offsetWidth - 3) / width, (tallest - 3) / height, 2.5);
    // A Space is 40 units, so 1.1 makes it as wide as a fingertip.
    let least = matchMedia("(pointer: coarse)").matches && !glancing() ? 1.1 : 0.7;
    // Nobody scrolls a TV, so on a large map it closes in on the fighters.
    const group = watched && fighters();
    const snug = group && Math.min(view.offsetWidth / group.size[0], tallest / group.size[1]) / plan.side;
    if (watched) least = Math.min(Math.max(snug || 0, 0.7), 1.5);
    // A Zone is four times as wide, but the names and fighters in it must stay legible.
    const near = Math.max(all, plan.unit === "Zone" ? Math.min(least + 0.15, 0.9) : least);
    zoomed &&= Math.max(all, Math.min(zoomed, 3));
    const fitted = whole ?? (roomy && all >= 0.4);
    scale = zoomed || (fitted ? all : near);
    $("#map-zoom").hidden = near === all && scale === all;
    $("#map-zoom").setAttribute("aria-pressed", fitted);
    // Lettering grows as the map shrinks, to stay 12 px high until its cell has no room for that.
    stage.style.setProperty("--legible", `${12 / Math.max(scale, 0.7)}px`);
    stage.classList.toggle("far", scale < 0.55);
    stage.style.width = `${width * scale}px`;
    stage.style.height = `${height * scale}px`;
    if (snug >= 0.7) reveal(group.centre, true);
  }

  // The cells that hold everyone, with a margin.
  function fighters() {
    const cells = [...stage.querySelectorAll("[data-token]")].flatMap((token) => [cellOf(token), cellOf(token).map((n) => n + +token.dataset.span - 1)]);
    const [low, high] = [Math.min, Math.max].map((end) => [0, 1].map((axis) => end(...cells.map((cell) => cell[axis]))));
    return cells.length && { size: low.map((n, axis) => high[axis] - n + 4), centre: low.map((n, axis) => (n + high[axis]) / 2) };
  }

  const middle = (cell) => Object.assign(marks.createSVGPoint(), { x: (cell[0] + 0.5) * plan.side, y: (cell[1] + 0.5) * plan.side });
  const square = ([x, y]) => `M${x * plan.side} ${y * plan.side}h${plan.side}v${plan.side}h-${plan.side}z`;
  const mark = (cell) => marks.lastChild.setAttribute("d", cell ? square(cell) : "");

  function placeAt({ clientX: x, clientY: y }) {
    const point = Object.assign(marks.createSVGPoint(), { x, y }).matrixTransform(marks.getScreenCTM().inverse());
    return [point.x, point.y].map((n) => n / plan.side);
  }

  function cellAt(event) {
    const cell = placeAt(event).map(Math.floor);
    return cell.every((n, axis) => n >= 0 && n < plan.size[axis]) ? cell : null;
  }

  // How far a cell is from the middle of the view, in pixels.
  function offset(cell) {
    const point = middle(cell).matrixTransform(marks.getScreenCTM());
    const box = view.getBoundingClientRect();
    return [point.x - box.left - box.width / 2, point.y - box.top - box.height / 2];
  }

  function reveal(cell, always) {
    if (!cell || !view.offsetWidth) return;
    const [x, y] = offset(cell);
    if (always || Math.abs(x) > view.clientWidth / 2 - 50 || Math.abs(y) > view.clientHeight / 2 - 50) view.scrollBy(x, y);
  }

  function close() {
    if (panel.contains(document.activeElement)) view.focus({ preventScroll: true });
    shown = null;
    panel.replaceChildren();
    $("#map-route").replaceChildren();
  }

  async function open(choice, then) {
    shown = choice;
    const url = `${$("#map-lit").dataset.url}&cell=${choice.cell}&token=${choice.token}`;
    const reply = await fetch(url).catch(() => null);
    const html = reply?.ok && !reply.redirected && (await reply.text());
    if (shown !== choice) return;
    if (!html) return close(), then && window.standfast.toast("The map could not be reached. Try again.", "error");
    const focused = panel.contains(document.activeElement) && document.activeElement.id;
    panel.innerHTML = html;
    $("#map-route").replaceChildren(panel.firstElementChild);
    window.htmx.process(panel);
    if (focused) (document.getElementById(focused) || panel.querySelector("[data-aim]") || view).focus({ preventScroll: true });
    then?.();
  }

  // On a narrow screen the panel rises over the map, so the page scrolls to keep the cell and the mover above it.
  function uncover(cell) {
    const matrix = marks.getScreenCTM();
    const [tapped, mover] = [cell, cellOf(followed()) || cell].map((one) => middle(one).matrixTransform(matrix).y);
    const foot = Math.min(Math.max(tapped, mover) + plan.side * matrix.d, view.getBoundingClientRect().bottom);
    const hidden = foot - panel.getBoundingClientRect().top;
    if (hidden > 0) window.scrollBy(0, hidden);
  }

  function startPicking() {
    endGlance();
    mark((cursor = cellOf(followed())));
    frame.scrollIntoView();
    view.focus({ preventScroll: true });
    reveal(cursor, true);
  }

  // A form that is already open takes the fighter who was tapped.
  function target(id) {
    const input = $(`#composer [value="target ${CSS.escape(id)}"]:enabled`);
    if (input && !input.checked) input.click();
    return input;
  }

  const aiming = (on) => document.body.classList.toggle("aiming", on);

  // An open form for an area takes the cell. Its preview comes back with the cells to light.
  function aim(cell) {
    const input = $("#composer [name=at]");
    if (!input) return false;
    input.value = cell.map((n) => n * $("#composer [data-metres]").dataset.metres);
    input.dispatchEvent(new Event("input", { bubbles: true }));
    aiming(false);
    input.form.querySelector("[data-first]").focus({ preventScroll: true });
    return true;
  }

  function showArea() {
    const cells = (plan && $("#composer [data-area]")?.dataset.area.split(" ")) || [];
    marks.querySelector(".area").setAttribute("d", cells.map((cell) => square(cell.split(","))).join(""));
    if (!$("#composer [name=at]")) aiming(false);
  }
  if ($("#composer")) new MutationObserver(showArea).observe($("#composer"), { childList: true, subtree: true });

  // A tap on a door presses the panel's button for it, unless someone else has just worked it.
  let worked = 0;
  function work(door) {
    const state = `${door.dataset.door} ${door.matches(".open") ? "open" : "closed"}`;
    const button = panel.querySelector(`[data-works="${state}"]`);
    if (!button) return false;
    if (performance.now() - worked > (window.standfastPause ?? 700)) button.click();
    worked = performance.now();
    dismiss();
    return true;
  }

  function choose(cell, token, byKey, door) {
    mark((cursor = cell));
    const choice = { cell, token: token?.dataset.token || "", byKey };
    if (!frame.dispatchEvent(new CustomEvent("map:choose", { bubbles: true, cancelable: true, detail: choice }))) return close();
    if (!$("#map-lit").dataset.url || (!document.body.matches(".aiming") && target(choice.token)) || aim(cell)) return;
    if (endGlance()) frame.scrollIntoView(), reveal(cell);
    open(choice, () => {
      if (door && work(door)) return;
      // The panel keeps clear of the cell that it is about.
      const [x, y] = offset(cell);
      panel.classList.toggle("left", x > 0);
      panel.classList.toggle("high", y > 0);
      if (getComputedStyle(panel).position === "sticky") uncover(cell);
      if (panel.querySelector("#map-go")) $("#composer [data-close]")?.click();
      if (panel.querySelector("[name=ticket]")) picking(true);
      $("#map-said").textContent = [...panel.querySelectorAll("p")].map((p) => p.textContent).join(" ");
      if (byKey) (panel.querySelector("#map-go, [data-aim], #zone-name, .map-door button, select") || $("#map-close")).focus();
    });
  }

  const tokensAt = (cell) => [...stage.querySelectorAll("[data-token]")].filter((token) => cellOf(token).every((n, axis) => cell[axis] >= n && cell[axis] < n + +token.dataset.span));

  function describe(cell) {
    const rulers = stage.querySelectorAll(".rulers text");
    const point = middle(cell).matrixTransform(marks.getScreenCTM());
    const under = [...stage.querySelectorAll("[data-name]")].filter((path) => path.isPointInFill(point.matrixTransform(path.getScreenCTM().inverse())));
    const parts = [...tokensAt(cell).map((token) => token.firstElementChild.textContent), ...under.map((path) => path.dataset.name)];
    $("#map-said").textContent = [rulers[cell[0]].textContent + (cell[1] + 1), ...parts].join(", ");
  }

  view.addEventListener("click", (event) => {
    const door = event.target.closest("[data-door]");
    const ends = door?.dataset.door.split(",");
    // A door is in hundredths of a Space, and may lie on the map's very edge.
    const cell = door ? plan.size.map((most, axis) => Math.max(0, Math.min(Math.floor((+ends[axis] + +ends[axis + 2]) / 200), most - 1))) : cellAt(event);
    if (cell) choose(cell, event.target.closest("[data-token]"), false, door);
  });
  view.addEventListener("keydown", (event) => {
    const way = ARROWS[event.key];
    if (!way && event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    cursor ||= cellOf(followed()) || [0, 0];
    const from = cursor;
    cursor = cursor.map((n, axis) => Math.min(Math.max(n + (way?.[axis] || 0), 0), plan.size[axis] - 1));
    if (!way) return choose(cursor, plan.unit === "Space" ? tokensAt(cursor)[0] : null, true);
    close();
    mark(cursor);
    reveal(cursor);
    describe(cursor);
    if (event.shiftKey) frame.dispatchEvent(new CustomEvent("map:sweep", { bubbles: true, detail: [from, cursor] }));
  });

  function dismiss() {
    close();
    if (document.activeElement !== view || !keyed) mark((cursor = null));
  }

  // Not :focus-visible, which throws before Safari 15.4.
  document.addEventListener("keydown", () => (keyed = true), true);
  document.addEventListener("pointerdown", () => (keyed = false), true);
  on("keydown", ({ key }) => key === "Escape" && (dismiss(), picking(false)));
  on("click", ({ target }) => {
    aimed = target.dataset.aim || "";
    if (target.id === "map-close") dismiss();
    if (target.id === "map-back") dismiss(), picking(false);
    if (target.id === "map-zoom") {
      [whole, zoomed] = [target.getAttribute("aria-pressed") !== "true", 0];
      fit();
      reveal(cursor || cellOf(followed()), true);
    }
    if ("mapAim" in target.dataset) aiming(true), startPicking();
    if (target.id === "map-back") aiming(false);
    if ("mapPick" in target.dataset) picking(!!target.closest("#ask")), startPicking();
  });
  // By touch, Move goes straight to the map. A key still opens its form, which lists whom to head for.
  document.addEventListener("click", (event) => {
    if (!plan || !event.detail || !onPhone() || !event.target.closest("#do-move")) return;
    event.stopPropagation();
    startPicking();
  }, true);
  on("htmx:afterSwap", (event) => {
    if (event.target.id !== "composer" || !aimed) return;
    const id = aimed;
    dismiss();
    target(id);
  });
  on("htmx:beforeRequest", ({ detail: { elt, xhr, requestConfig } }) => {
    if (plan && requestConfig.verb === "post") endGlance();
    if (!elt.matches("[data-map-done]")) return;
    // The push that this causes must not bring the panel back.
    shown = null;
    xhr.addEventListener("load", () => xhr.status < 300 && !shown && dismiss());
  });

  // The view follows a fighter only when they move, so that a push never undoes someone's scrolling.
  // A map under another tab cannot scroll, so it catches up when it shows.
  function follow() {
    if (!plan) following = "";
    if (!plan || !view.offsetWidth) return;
    const first = !following;
    const token = followed() || (first && $("#map-tokens .accent")) || null; // While nobody acts, it opens on a hero.
    const place = token ? `${plan.unit} ${token.dataset.token} ${token.dataset.cell} ${glancing()}` : following;
    if (place !== following) {
      reveal(cellOf(token), first || glancing());
      if (!shown) mark((cursor = null));
    }
    following = place;
  }

  // A tile that shows more of the picture takes a moment to come, so the old one stays under it until then.
  let tiles = [];
  const cornerOf = (tile) => `${tile.getAttribute("x")},${tile.getAttribute("y")}`;
  on("live:before", ({ target }) => target.id === "map-tiles" && (tiles = [...target.querySelectorAll("image")]));
  on("live:after", ({ target }) => {
    if (target.id !== "map-tiles") return;
    for (const tile of target.querySelectorAll("image")) {
      const old = tiles.filter((one) => cornerOf(one) === cornerOf(tile) && one.href.baseVal !== tile.href.baseVal);
      tile.before(...old);
      for (const end of ["load", "error"]) tile.addEventListener(end, () => old.forEach((one) => one.remove()));
    }
  });

  let changed = false;
  let turn = ownTurn();
  on("live:after", ({ target }) => {
    if (target.id === "ask" && target.querySelector("form")?.dataset.ticket !== panel.querySelector("[name=ticket]")?.value) picking(false);
    if (target.id === "ask" && target.hidden) picking(false);
    changed ||= target.id.startsWith("map-") || target.id === "ask" || target.id === "status";
  });
  on("live:pushed", () => {
    if (!changed) return;
    changed = false;
    fit();
    follow();
    // A panel that was left open would hide the actions as a turn begins, and the result as it ends.
    if (turn !== ownTurn() && onPhone()) dismiss();
    turn = ownTurn();
    if (shown && !panel.querySelector("#zone-name:focus, select:focus")) open({ ...shown });
  });

  new ResizeObserver(() => requestAnimationFrame(() => (fit(), follow()))).observe(view);
  window.standfast.map = { placeAt, cellAt, square, tokenOf, cellOf, reveal, scale: () => scale, zoom: (to) => fit(([whole, zoomed] = [false, to])) };
  document.head.append(Object.assign(document.createElement("script"), { src: $("#map-needs").dataset.gestures }));
  fit();
  follow();
})();
