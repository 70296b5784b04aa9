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

// A poll changes only what differs. The nodes that stay keep what the reader did to them: selected
// text, focus, typed values, scrolling and open <details>.
function update(old, fresh) {
  if (old.isEqualNode(fresh)) return;
  if (!(old instanceof Element)) return updateText(old, fresh.data);
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if (name === "open" || value === old.getAttribute(name)) continue;
    if (value === null) old.removeAttribute(name);
    else old.setAttribute(name, value);
  }
  updateChildren(old, fresh);
}

function updateText(node, text) {
  const most = Math.min(node.length, text.length);
  let head = 0;
  let tail = 0;
  while (head < most && node.data[head] === text[head]) head++;
  while (head + tail < most && node.data.at(-1 - tail) === text.at(-1 - tail)) tail++;
  node.replaceData(head, node.length - head - tail, text.slice(head, text.length - tail));
}

function updateChildren(parent, fresh) {
  const withIdentity = (node) => ({ node, key: identity(node) });
  const left = [...parent.childNodes].map(withIdentity);
  for (const { node, key } of [...fresh.childNodes].map(withIdentity)) {
    // Text is never a reason to skip elements, since there is some between any two.
    const candidates = node instanceof Element ? left : left.slice(0, 1);
    const found = candidates.findIndex((old) => old.key === key);
    if (found < 0) {
      parent.insertBefore(node, left[0]?.node ?? null);
    } else {
      left.splice(0, found).forEach((old) => old.node.remove());
      update(left.shift().node, node);
    }
  }
  left.forEach((old) => old.node.remove());
}

// What makes a node the same one in the next poll. Give an element an id to say so outright.
function identity(node) {
  if (!(node instanceof Element)) return node.nodeName;
  if (node.getAttribute("id")) return `${node.nodeName}#${node.getAttribute("id")}`;
  const link = node.matches("tr, li") ? node.querySelector("a") : node;
  const target = ["href", "action", "formaction"].map((name) => link?.getAttribute(name));
  let label = node.querySelector(":scope > :is(h2, summary)");
  if (node.matches("dt, button")) label = node;
  if (node.matches("dd")) label = node.previousElementSibling;
  const words = label?.firstChild?.textContent.replace(/[\d,.\s]/g, "");
  return [node.nodeName, node.classList[0], ...target, words].join(" ");
}

function showPoll(live, html) {
  const page = new DOMParser().parseFromString(html, "text/html");
  const focused = document.activeElement;
  const key = identity(focused);
  document.title = page.title;
  update(live, page.getElementById("live"));
  htmx.process(live); // it stops polling once the page no longer asks for that
  if (focused.isConnected) return;
  // Its row has moved, as a cause does when it overtakes another.
  const same = [...live.querySelectorAll(focused.localName)].filter((it) => identity(it) === key);
  if (same.length === 1) same[0].focus({ preventScroll: true });
}

function watchPolls() {
  const offline = document.getElementById("offline");

  document.addEventListener("htmx:beforeRequest", (event) => {
    if (document.hidden) event.preventDefault();
  });
  document.addEventListener("htmx:afterRequest", ({ detail }) => {
    offline.hidden = detail.xhr.status === 200;
  });
  document.addEventListener("htmx:beforeSwap", ({ detail }) => {
    const { xhr, target } = detail;
    detail.shouldSwap = false;
    const signedOut = new URL(xhr.responseURL).searchParams.has("next");
    if (signedOut) location.reload();
    // While the pointer is down, what is under it must not move.
    else if (xhr.status === 200 && !target.matches(":active")) showPoll(target, xhr.responseText);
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
