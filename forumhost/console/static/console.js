// Keeps the parts marked data-live up to date, and asks before a one-click command.
// Every page works without it.

const USUAL_WAIT = 10_000;
const WAIT_FOR_A_REPLY = 1_000;

const liveParts = (page) => [...page.querySelectorAll("[data-live]")];
const drawn = new Map(liveParts(document).map((part) => [part.id, part.outerHTML]));

function isInUse(part) {
  const selection = getSelection();
  return (
    part.dataset.edited ||
    part.querySelector(":is(input, select, textarea):focus") ||
    (!selection.isCollapsed && selection.containsNode(part, true))
  );
}

function replace(part, fresh) {
  drawn.set(part.id, fresh.outerHTML);
  for (const fold of part.querySelectorAll("details[open][id]")) {
    fresh.querySelector(`#${CSS.escape(fold.id)}`)?.setAttribute("open", "");
  }
  part.replaceWith(fresh);
}

async function refresh() {
  const response = await fetch(location.href).catch(() => null);
  document.querySelector(".offline").hidden = Boolean(response?.ok);
  if (!response?.ok) return;
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  for (const fresh of liveParts(page)) {
    const part = document.getElementById(fresh.id);
    if (part && fresh.outerHTML !== drawn.get(fresh.id) && !isInUse(part)) replace(part, fresh);
  }
}

function keepFresh() {
  const wait = document.querySelector("[data-soon]") ? WAIT_FOR_A_REPLY : USUAL_WAIT;
  setTimeout(() => (document.hidden ? keepFresh() : refresh().finally(keepFresh)), wait);
}

document.addEventListener("input", ({ target }) => {
  target.closest("[data-live]")?.setAttribute("data-edited", "yes");
});

document.addEventListener("submit", (event) => {
  const question = event.target.dataset.ask;
  if (question && !confirm(question)) event.preventDefault();
});

if (drawn.size) {
  document.addEventListener("visibilitychange", () => document.hidden || refresh());
  keepFresh();
}
