// The script of the lessons and the manual.

import { storeSiteLater } from "../boot/offline.js";
import { setTheme } from "../boot/theme.js";
import { Lesson } from "./lesson.js";
import { recall, remember } from "./storage.js";
import { Task } from "./task.js";
import { isSolved } from "./work.js";

const root = document.documentElement;

function themeEmbeds() {
  for (const embed of document.querySelectorAll("ascope-case")) {
    embed.setAttribute("theme", root.dataset.theme ?? "");
  }
}

function switchTheme() {
  root.dataset.theme = root.dataset.theme === "dark" ? "light" : "dark";
  remember("ascope-theme", root.dataset.theme);
  themeEmbeds();
}

function markSolved() {
  for (const mark of document.querySelectorAll("span")) {
    if (mark.dataset.lesson) mark.hidden = !isSolved(mark.dataset.lesson);
  }
}

/** @param {import("./build/lessons.js").Script} script */
function startLesson(script) {
  const lesson = new Lesson(script);
  for (const figure of document.querySelectorAll("span")) {
    if (figure.dataset.value) void lesson.fill(figure);
  }
  const task = document.getElementById("task");
  if (task) new Task(task, lesson, script, markSolved).watch();
}

setTheme();
storeSiteLater(root.dataset.site ?? "");
if (root.dataset.chooses) {
  location.replace((recall("ascope-lang") ?? navigator.language).startsWith("zh") ? "zh/" : "en/");
}
addEventListener("storage", markSolved);
addEventListener("pageshow", markSolved);
document.addEventListener("DOMContentLoaded", () => {
  themeEmbeds();
  markSolved();
  document.getElementById("switch-theme")?.addEventListener("click", switchTheme);
  const otherLanguage = document.getElementById("switch-lang");
  otherLanguage?.addEventListener("click", () => {
    remember("ascope-lang", otherLanguage.lang.slice(0, 2));
    // Where storage is denied, the address holds the reader's work.
    if (otherLanguage instanceof HTMLAnchorElement) otherLanguage.hash = location.hash;
  });
  const script = document.getElementById("lesson-script")?.textContent;
  if (script) startLesson(JSON.parse(script));
});
