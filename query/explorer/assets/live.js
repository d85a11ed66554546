// Every page works without this script. It follows links of class "live" in place, so that a click
// on a cell neither flashes nor scrolls the page, and it runs a query on Ctrl+Enter.
"use strict";

// It lies outside #page, since a screen reader speaks only what changes in a region that stays.
const announcer = Object.assign(document.createElement("p"), { id: "announcer", role: "status" });
document.body.append(announcer);

let queue = Promise.resolve();
let shownAddress = location.pathname + location.search;

// Steps run in order, so that clicks that come faster than the answers all count.
function enqueue(step) {
  document.body.classList.add("busy");
  const last = queue.then(step).catch(reportError);
  queue = last;
  last.then(() => last === queue && document.body.classList.remove("busy"));
}

// Returns null unless the answer is a page like this one. That may have a problem, as an illegal board does.
async function load(address) {
  try {
    const response = await fetch(address);
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    return page.querySelector("main")?.className === document.querySelector("main").className ? page : null;
  } catch {
    return null;
  }
}

// remember is how the address gets into the history, if it is not there yet.
async function show(address, remember) {
  const page = await load(address);
  if (!page) return location.assign(address); // the browser shows what went wrong
  const place = keepPlace();
  document.getElementById("page").replaceWith(page.getElementById("page"));
  document.title = page.title;
  remember?.call(history, null, "", address);
  shownAddress = location.pathname + location.search;
  restorePlace(place);
  announcer.textContent = [...document.querySelectorAll("[data-say]")].map((said) => said.textContent).join(" ").trim();
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a.live");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  event.preventDefault();
  enqueue(() => {
    // The link is found only now, since the clicks before it have changed where it leads.
    const address = document.getElementById(link.id)?.getAttribute("href");
    return address && show(address, history.pushState);
  });
});

// A choice in a live form goes into the address, from which every link then passes it on.
document.addEventListener("change", ({ target }) => {
  if (!target.form?.hasAttribute("data-live")) return;
  const choices = [...target.form.querySelectorAll("select")].map(({ name, value }) => [name, value]);
  enqueue(async () => {
    const address = new URL(location);
    for (const [name, value] of choices) address.searchParams.set(name, value);
    const typed = document.getElementById("text").value;
    await show(address, history.replaceState);
    document.getElementById("text").value = typed;
  });
});

addEventListener("popstate", () => {
  const address = location.pathname + location.search;
  enqueue(() => address !== shownAddress && show(address));
});

// A browser brings a page back with its fields as they were left, which may contradict the rest of it.
addEventListener("pageshow", (event) => {
  if (event.persisted) document.querySelectorAll("main form[autocomplete=off]").forEach((form) => form.reset());
});

document.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) event.target.form?.requestSubmit();
});

// A tree wider than the screen opens at its root.
for (const panel of document.querySelectorAll(".wide")) panel.scrollLeft = (panel.scrollWidth - panel.clientWidth) / 2;
