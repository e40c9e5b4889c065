// Keys, the editor and the remembered theme. Loaded in the head, so that the theme is set before anything is drawn.
"use strict";

const root = document.documentElement;
if (localStorage.theme) root.dataset.theme = localStorage.theme;
const isBusy = () => root.classList.contains("busy");

function pressByKey(event) {
  const isTyping = event.target.matches("input, textarea, select");
  // A key that is held down, or pressed while the next row loads, must not label a row that nobody has read.
  if (isTyping || event.repeat || event.ctrlKey || event.metaKey || event.altKey || isBusy()) return;
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  const control = [...document.querySelectorAll("[data-keys]")].find((each) => each.dataset.keys.split(" ").includes(key));
  if (!control) return;
  event.preventDefault();
  control.click();
}

function startEditing() {
  const form = document.querySelector(".editor");
  for (const each of form.querySelectorAll(".code, #edit, #apply")) each.hidden = true;
  for (const each of form.querySelectorAll("textarea, #check")) each.hidden = false;
  form.elements.source.focus();
}

function editByKey(event) {
  const field = event.target;
  if (event.key !== "Enter" || event.isComposing || !field.closest(".editor") || !field.matches("input, textarea")) return;
  event.preventDefault();
  if (field.name === "wish") return document.getElementById("rewrite").click();
  if (event.ctrlKey || event.metaKey) return document.getElementById("check").click();
  const line = field.value.slice(0, field.selectionStart).split("\n").at(-1);
  const indent = line.match(/^ */)[0] + (line.trimEnd().endsWith(":") ? "    " : "");
  // Unlike setting the value, this keeps the browser's undo history.
  document.execCommand("insertText", false, `\n${indent}`);
}

// Programs that a row's reasons name are pages of their own here.
function openProgram(link) {
  window.open(`/programs/${encodeURIComponent(link.textContent)}`);
}

// A page that a form brought is fetched afresh on Back or reload, with the edit that the studio kept.
history.replaceState(null, "", location.href);
document.addEventListener("keydown", pressByKey);
document.addEventListener("keydown", editByKey);
document.addEventListener("click", (event) => {
  if (event.target.closest(".theme")) localStorage.theme = root.dataset.theme;
  if (event.target.closest("#edit")) startEditing();
  if (event.target.matches('a[href^="#program-"]')) {
    event.preventDefault();
    openProgram(event.target);
  }
});
document.addEventListener("submit", (event) => (isBusy() ? event.preventDefault() : root.classList.add("busy")));
addEventListener("pageshow", () => root.classList.remove("busy"));
addEventListener("beforeunload", (event) => {
  const source = document.querySelector(".editor textarea");
  if (source && source.value !== source.defaultValue && !isBusy()) event.preventDefault();
});
