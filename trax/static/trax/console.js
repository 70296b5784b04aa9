// Conveniences only: every page works without them.
"use strict";

function watchSelection(form) {
  const page = form.querySelector("#tick-page");
  const all = form.elements.select_across;
  const rows = [...form.querySelectorAll("[name=_selected_action]")];

  function show() {
    const ticked = rows.filter((row) => row.checked).length;
    page.checked = ticked === rows.length;
    page.indeterminate = ticked > 0 && !page.checked;
    form.elements.ticked.value = all.checked
      ? "Every page is selected"
      : ticked ? `${ticked} ticked` : "or tick some rows";
    for (const button of form.querySelectorAll("button")) button.disabled = !ticked;
  }

  form.addEventListener("change", ({ target }) => {
    if (target === page || target === all) rows.forEach((row) => (row.checked = target.checked));
    if (target !== all) all.checked = false;
    show();
  });
  window.addEventListener("pageshow", show); // going back restores the ticks without an event
  page.hidden = false;
  show();
}

function watchPolls() {
  const offline = document.getElementById("offline");
  let focusedLink = null;

  document.addEventListener("htmx:beforeRequest", (event) => {
    if (document.hidden) event.preventDefault();
  });
  document.addEventListener("htmx:afterRequest", ({ detail }) => {
    offline.hidden = detail.xhr.status === 200;
  });
  document.addEventListener("htmx:beforeSwap", ({ detail }) => {
    const signedOut = new URL(detail.xhr.responseURL).searchParams.has("next");
    if (signedOut) location.reload();
    // A swap would drop text that is being copied, or a click that has begun.
    const inUse = !getSelection().isCollapsed || detail.target.matches(":active");
    if (signedOut || inUse) detail.shouldSwap = false;
    focusedLink = document.activeElement.closest("#live a")?.getAttribute("href");
  });
  document.addEventListener("htmx:afterSwap", () => {
    if (!focusedLink || document.activeElement !== document.body) return;
    const same = document.querySelector(`#live a[href="${CSS.escape(focusedLink)}"]`);
    same?.focus({ preventScroll: true });
  });
}

function watchPopovers() {
  document.addEventListener("keydown", ({ key }) => {
    const open = document.querySelector(".popover[open]");
    if (key !== "Escape" || !open) return;
    open.open = false;
    open.querySelector("summary").focus();
  });
}

document.querySelectorAll("#selection:has(.actions)").forEach(watchSelection);
watchPolls();
watchPopovers();
document.querySelector(".skip-to-content-link")?.setAttribute("href", "#page");
// On a phone the menu is a strip, which may have scrolled the current page out of sight.
const current = document.querySelector(".menu [aria-current]");
if (current) current.closest(".menu").scrollLeft = current.offsetLeft - innerWidth / 3;
