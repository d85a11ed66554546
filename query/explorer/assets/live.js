// Every page works without this script. It follows links of class "live" in place, so that a click
// on a cell neither flashes nor scrolls the page, and it runs a query on Ctrl+Enter.
"use strict";

let queue = Promise.resolve();

async function follow(id) {
  // The link is found only now, since the clicks before it have changed where it leads.
  const href = document.getElementById(id)?.getAttribute("href");
  if (!href) return;
  const page = await fetch(href)
    .then(async (response) => response.ok && new DOMParser().parseFromString(await response.text(), "text/html"))
    .catch(() => null);
  if (!page) return location.assign(href); // the browser shows what went wrong
  const focused = document.activeElement?.id;
  document.getElementById("page").replaceWith(page.getElementById("page"));
  history.pushState(null, "", href);
  document.getElementById(focused)?.focus({ preventScroll: true });
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a.live");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  event.preventDefault();
  document.body.classList.add("busy");
  const last = (queue = queue.then(() => follow(link.id)));
  last.then(() => last === queue && document.body.classList.remove("busy"));
});

addEventListener("popstate", () => location.reload());

document.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) event.target.form?.requestSubmit();
});

// A tree wider than the screen opens at its root.
for (const panel of document.querySelectorAll(".wide")) panel.scrollLeft = (panel.scrollWidth - panel.clientWidth) / 2;
