// What every page shares: toasts, confirmations, copy buttons and failed requests.
(() => {
  "use strict";
  const on = (name, handler, capture) => document.addEventListener(name, handler, capture);
  const toasts = document.getElementById("toasts");

  function fade(node) {
    // Long messages and errors stay long enough to read.
    const base = node.classList.contains("error") ? 6000 : 2500;
    setTimeout(() => node.remove(), base + node.textContent.length * 40);
  }

  function toast(text, level = "") {
    for (const old of [...toasts.children]) if (old.textContent === text) old.remove();
    const node = document.createElement("p");
    node.className = `toast ${level}`;
    node.textContent = text;
    toasts.append(node);
    fade(node);
  }

  async function copy(field) {
    field.select();
    field.setSelectionRange(0, field.value.length);
    // Browsers withhold the clipboard API on plain HTTP, which is how a table's LAN is served.
    let copied = document.execCommand("copy");
    if (!copied && navigator.clipboard) {
      copied = await navigator.clipboard.writeText(field.value).then(() => true, () => false);
    }
    toast(copied ? "Copied." : "The text is selected: copy it by hand.", copied ? "success" : "warning");
  }

  function reasonOf(xhr) {
    const type = xhr.getResponseHeader("Content-Type") || "";
    let text = xhr.responseText;
    if (!type.startsWith("text/plain")) {
      const page = new DOMParser().parseFromString(text, "text/html");
      text = page.querySelector("[data-problem]")?.textContent || "";
    }
    return text.trim().slice(0, 400) || `That did not work (error ${xhr.status}). Reload and try again.`;
  }

  function confirmOrStop(event, element) {
    if (element && !window.confirm(element.dataset.confirm)) {
      event.preventDefault();
      event.stopImmediatePropagation();
    }
  }

  function closeMenus(except) {
    for (const menu of document.querySelectorAll(".menu[open]")) {
      if (menu.contains(except)) continue;
      if (menu.contains(document.activeElement)) menu.querySelector("summary").focus();
      menu.open = false;
    }
  }

  // Captured, so that a refusal stops htmx's own listeners too.
  on("click", (event) => confirmOrStop(event, event.target.closest("[data-confirm]:not(form)")), true);
  on("submit", (event) => confirmOrStop(event, event.target.closest("form[data-confirm]")), true);

  on("click", ({ target }) => {
    closeMenus(target);
    target.closest(".toast")?.remove();
    if (target.closest("[data-print]")) window.print();
    const button = target.closest("[data-copy]");
    if (button) copy(button.parentElement.querySelector("input"));
  });
  on("keydown", (event) => event.key === "Escape" && closeMenus(null));

  // Typing replaces a number. Focus that comes back from nowhere, after a redraw, leaves a half-typed one alone.
  const NUMBER = "input[type=number], input[data-number]";
  let entered = null;
  on("focusin", ({ target, relatedTarget }) => {
    if (target.matches?.(NUMBER) && (relatedTarget || target.value === target.defaultValue)) target.select();
  });
  // WebKit drops the selection just after the click that gave focus.
  on("mousedown", ({ target }) => (entered = target.matches(NUMBER) && target !== document.activeElement ? target : null));
  on("click", ({ target }) => target === entered && setTimeout(() => target.select()));

  on("toast", ({ detail }) => toast(detail.value, detail.level));
  const failures = {
    "htmx:responseError": reasonOf,
    "htmx:sendError": () => "The server cannot be reached. Check your connection.",
    "htmx:timeout": () => "The server is slow to answer. Check whether that went through.",
  };
  for (const [name, reason] of Object.entries(failures)) {
    // A request that nobody asked for, such as a poll, is marked data-quiet.
    on(name, ({ target, detail }) => target.matches("[data-quiet]") || toast(reason(detail.xhr), "error"));
  }

  for (const node of toasts.children) fade(node);
  window.standfast = { toast };
})();
