// Every form works without this script. It makes a field for a game behave as one line that can
// grow, and keeps the fields true to their page after Back.
"use strict";

const mostRows = 12;

function fit(field) {
  field.rows = Math.min(field.value.split("\n").length, mostRows);
}

// Enter submits, and Shift+Enter begins another row of a board.
document.addEventListener("keydown", (event) => {
  const isPlain = !(event.shiftKey || event.ctrlKey || event.metaKey || event.altKey || event.isComposing);
  if (event.key !== "Enter" || !isPlain || !event.target.matches("textarea.typed")) return;
  event.preventDefault();
  event.target.form.requestSubmit();
});

document.addEventListener("input", (event) => {
  if (event.target.matches("textarea.typed")) fit(event.target);
});

function showExample(form) {
  const example = form.querySelector("select.ruleset-menu")?.selectedOptions[0]?.dataset.example;
  if (!example) return;
  for (const field of form.querySelectorAll("textarea.typed")) field.placeholder = example;
}

document.addEventListener("change", (event) => {
  if (event.target.matches("select.ruleset-menu")) showExample(event.target.form);
});

// After Back, a browser fills in what was sent, which belongs to the next page. What was typed
// and never sent is left alone.
const sentFromHere = () => "sent from " + location.href;

document.addEventListener("submit", (event) => {
  const isDownload = event.submitter?.hasAttribute("formaction");
  if (event.target.id && !isDownload) sessionStorage.setItem(sentFromHere(), event.target.id);
});

addEventListener("pageshow", () => {
  const sent = sessionStorage.getItem(sentFromHere());
  if (sent) document.getElementById(sent)?.reset();
  sessionStorage.removeItem(sentFromHere());
  for (const form of document.forms) showExample(form);
  document.querySelectorAll("textarea.typed").forEach(fit);
});
