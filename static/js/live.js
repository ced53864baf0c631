// Keeps a page in step with its table. The server pushes whole elements, by id, over a WebSocket.
(() => {
  "use strict";
  const root = document.querySelector("[data-live]");
  if (!root) return;
  const { edition } = document.currentScript.dataset;
  const REVOKED = 4403;
  const SILENCE = 25000; // The server sends a heartbeat every 10 s.
  const HANDSHAKE = 8000;
  const byId = (id) => document.getElementById(id);
  const fire = (node, name, detail) =>
    node.dispatchEvent(new CustomEvent(name, { bubbles: true, cancelable: true, detail }));
  const parse = (html) => Object.assign(document.createElement("template"), { innerHTML: html }).content.firstElementChild;

  const latest = {};
  const typed = new WeakSet(); // Fields with text that has not been sent.
  document.addEventListener("input", ({ target }) => typed.add(target), true);
  document.addEventListener("submit", ({ target }) => [...target.elements].forEach((f) => typed.delete(f)), true);

  function swap(ids) {
    const swaps = ids.flatMap((id) => {
      const old = byId(id);
      if (!old) return [];
      const next = parse(latest[id]);
      // Whoever cancels this calls `retry` when the region may change again.
      return next && fire(old, "live:before", { next, retry: () => swap([id]) }) ? [[old, next]] : [];
    });
    replace(swaps, keepTyping);
    for (const [, next] of swaps) fire(next, "live:after");
  }

  // Each row of the order is a region of its own, and #order-index lists them.
  function arrangeRows() {
    const [list, ids] = [byId("rows"), byId("order-index").firstChild.dataset.rows.split(" ").filter(Boolean)];
    for (const row of [...list.children]) if (!ids.includes(row.id)) row.remove();
    ids.forEach((id, at) => {
      const had = byId(id);
      if (had && had === list.children[at]) return;
      const focused = had?.contains(document.activeElement) && document.activeElement;
      const row = list.insertBefore(had || parse(latest[id]), list.children[at] || null);
      if (!had) window.htmx.process(row);
      if (focused) focused.focus({ preventScroll: true });
    });
  }

  function keepTyping(was, now) {
    if (!typed.has(was)) return;
    if (was.type === "checkbox" || was.type === "radio") now.checked = was.checked;
    else if (was.type !== "file") now.value = was.value;
    typed.add(now);
  }

  // Replaces each [old, next] pair, keeping focus, scroll and open <details>. `keep` may carry over more.
  // All are measured, then all replaced, then all restored, so that the browser lays the page out once.
  function replace(swaps, keep) {
    const focused = swaps.some(([old]) => old.contains(document.activeElement)) ? document.activeElement : null;
    const kept = swaps.flatMap(([old]) => [old, ...old.querySelectorAll("[id]")]).map((node) => [node, node.scrollLeft, node.scrollTop]);
    const { scrollX, scrollY } = window;
    for (const [old, next] of swaps) old.replaceWith(next);
    const pairs = kept.map(([node, ...scroll]) => [node, byId(node.id), ...scroll]).filter((pair) => pair[1]);
    for (const [was, now] of pairs) {
      if (was.tagName === "DETAILS") now.open = was.open;
      keep?.(was, now);
    }
    for (const [, now, left, top] of pairs) if (left || top) now.scrollTo(left, top);
    if (focused) refocus(focused);
    if (scrollY && window.scrollY !== scrollY) window.scrollTo(scrollX, scrollY);
    for (const [, next] of swaps) window.htmx?.process(next);
  }
  Object.assign((window.standfast ??= {}), { parse, replace });

  function refocus(was) {
    const summary = was.tagName === "SUMMARY" && byId(was.parentElement.id)?.querySelector("summary");
    const now = summary || byId(was.id);
    now?.focus({ preventScroll: true });
    if (now && typeof was.selectionStart === "number") now.setSelectionRange?.(was.selectionStart, was.selectionEnd);
  }

  let socket, timer;
  let failures = 0;

  function after(delay, action) {
    clearTimeout(timer);
    timer = setTimeout(action, delay);
  }

  function showOffline(offline) {
    const banner = byId("offline");
    if (banner) banner.hidden = !offline;
    // Toasts sit below it.
    document.body.style.setProperty("--banner", `${offline ? banner?.offsetHeight || 0 : 0}px`);
  }

  function drop() {
    if (!socket) return;
    socket.onmessage = socket.onclose = null;
    socket.close();
    socket = null;
  }

  function lost() {
    drop();
    showOffline(true);
    after(Math.min(3000, 200 * 2 ** failures++) * (0.5 + Math.random()), connect);
  }

  // The first socket is spared what came with the page. A later one is sent everything.
  let has = document.querySelector("meta[name=regions]")?.content || "";

  function connect() {
    drop();
    const address = new URL(root.dataset.live, location.origin.replace("http", "ws"));
    if (edition) address.searchParams.set("edition", edition);
    if (has) address.searchParams.set("has", has);
    socket = new WebSocket(address);
    after(HANDSHAKE, lost);
    socket.onmessage = ({ data }) => {
      failures = 0;
      after(SILENCE, lost);
      showOffline(false);
      const regions = JSON.parse(data);
      const [ids, first] = [Object.keys(regions), has];
      Object.assign(latest, regions);
      swap(ids);
      if (regions["order-index"]) arrangeRows();
      has = "";
      if (ids.length || first) fire(document, "live:pushed", { ids, regions: latest });
    };
    socket.onclose = ({ code }) => {
      lost();
      if (code === REVOKED) reload();
    };
  }

  // The page itself explains what happened. The pause stops a loop, should the page still open.
  function reload() {
    if (Date.now() - (history.state?.reloaded || 0) < 10000) return;
    history.replaceState({ ...history.state, reloaded: Date.now() }, "");
    clearTimeout(timer);
    location.reload();
  }

  // A phone that slept may hold a socket that only looks open.
  document.addEventListener("visibilitychange", () => document.hidden || connect());
  window.addEventListener("pageshow", ({ persisted }) => persisted && connect());
  window.addEventListener("pagehide", () => {
    clearTimeout(timer);
    drop();
  });
  document.addEventListener("live:stalled", connect);
  window.addEventListener("online", connect);
  window.addEventListener("offline", lost);
  connect();
})();
