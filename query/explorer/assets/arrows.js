// An element with data-arrows is one stop for the Tab key, and the arrow keys go between its links.
// Without this script each link is a stop of its own.
"use strict";

const groups = () => [...document.querySelectorAll("[data-arrows]")];
const linksOf = (group) => [...group.querySelectorAll("a")];

// Measured from the group's corner, so that scrolling changes nothing.
function placeOf(link) {
  const group = link.closest("[data-arrows]");
  const box = link.getBoundingClientRect();
  const frame = group.getBoundingClientRect();
  return {
    x: box.x + box.width / 2 - frame.x + group.scrollLeft,
    y: box.y + box.height / 2 - frame.y + group.scrollTop,
  };
}

function least(links, cost) {
  const costs = links.map((link) => cost(placeOf(link)));
  return links[costs.indexOf(Math.min(...costs))];
}

const nearest = (links, to) => least(links, ({ x, y }) => Math.hypot(x - to.x, y - to.y));

function makeStop(link) {
  for (const other of linksOf(link.closest("[data-arrows]"))) other.setAttribute("tabindex", other === link ? 0 : -1);
}

// Middles that differ by less are in one row.
const sameRow = 4;

// Left and Right go in reading order, and so reach every link however they are scattered.
function inReadingOrder(links) {
  const placed = links.map((link) => ({ link, ...placeOf(link) }));
  placed.sort((a, b) => (Math.abs(a.y - b.y) < sameRow ? a.x - b.x : a.y - b.y));
  return placed.map(({ link }) => link);
}

// way is 1 for down, and -1 for up.
function vertically(links, from, way) {
  const here = placeOf(from);
  const beyond = links.filter((link) => (placeOf(link).y - here.y) * way >= sameRow);
  return least(beyond, ({ x, y }) => Math.abs(y - here.y) + 3 * Math.abs(x - here.x));
}

const moves = {
  ArrowLeft: (links, from) => links[links.indexOf(from) - 1],
  ArrowRight: (links, from) => links[links.indexOf(from) + 1],
  ArrowUp: (links, from) => vertically(links, from, -1),
  ArrowDown: (links, from) => vertically(links, from, 1),
  Home: (links) => links[0],
  End: (links) => links.at(-1),
};

document.addEventListener("keydown", (event) => {
  const link = event.target.closest("[data-arrows] a");
  if (!link || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key === " ") {
    event.preventDefault();
    link.dispatchEvent(new MouseEvent("click", { bubbles: true, cancelable: true }));
  } else if (event.key in moves) {
    event.preventDefault();
    const links = inReadingOrder(linksOf(link.closest("[data-arrows]")));
    moves[event.key](links, link)?.focus();
  }
});

document.addEventListener("focusin", ({ target }) => {
  if (target.matches("[data-arrows] a")) makeStop(target);
});

// A group opens at its current link, at the middle of the board on its sheet, or else at its first link.
function firstStop(group) {
  const links = linksOf(group);
  const filled = [...group.querySelectorAll(".filled")];
  const middle = { x: group.scrollWidth / 2, y: group.scrollHeight / 2 };
  if (group.matches(".sheet")) return filled[Math.floor(filled.length / 2)] ?? nearest(links, middle);
  return group.querySelector("[aria-current]") ?? inReadingOrder(links)[0];
}

function openGroup(group) {
  const stop = firstStop(group);
  if (!stop) return;
  makeStop(stop);
  group.scrollLeft = placeOf(stop).x - group.clientWidth / 2;
}

// keepPlace notes what live.js must put back once it has replaced the page.
function keepPlace() {
  const focused = document.activeElement;
  const group = focused.closest("[data-arrows]");
  return {
    focused: focused.closest("#page") && { id: focused.id, group: group?.id, place: group && placeOf(focused) },
    groups: new Map(groups().map((g) => [g.id, { scroll: g.scrollLeft, stop: g.querySelector('[tabindex="0"]')?.id }])),
  };
}

function restorePlace(kept) {
  for (const group of groups()) {
    openGroup(group);
    const before = kept.groups.get(group.id);
    if (!before) continue;
    group.scrollLeft = before.scroll;
    const stop = linksOf(group).find((link) => link.id && link.id === before.stop);
    if (stop) makeStop(stop);
  }
  if (kept.focused) nextFocus(kept.focused)?.focus({ preventScroll: true });
}

// A move that was played is gone, so the focus goes to the nearest of the next ones, or to the result.
function nextFocus({ id, group, place }) {
  const sameGroup = document.getElementById(group);
  return (
    document.getElementById(id) ??
    (sameGroup && nearest(linksOf(sameGroup), place)) ??
    document.querySelector('.match [tabindex="0"], #result')
  );
}

groups().forEach(openGroup);
