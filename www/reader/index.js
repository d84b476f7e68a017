// The script of the lessons and the manual.

import { storeSiteLater } from "../boot/offline.js";
import { setTheme } from "../boot/theme.js";
import { Lesson } from "./lesson.js";

const root = document.documentElement;

/**
 * @param {string} key
 * @param {string} value The playground reads it too.
 */
function remember(key, value) {
  try {
    localStorage.setItem(key, value);
  } catch {
    // Storage is denied, so the choice lasts for this page only.
  }
}

function chosenLanguage() {
  try {
    return localStorage.getItem("ascope-lang") ?? navigator.language;
  } catch {
    return navigator.language;
  }
}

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

/** @param {string} script As JSON. */
function startLesson(script) {
  const lesson = new Lesson(JSON.parse(script));
  for (const figure of document.querySelectorAll("span")) {
    if (figure.dataset.value) void lesson.fill(figure);
  }
  const task = document.getElementById("task");
  if (task) lesson.watch(task);
}

setTheme();
storeSiteLater(root.dataset.site ?? "");
if (root.dataset.chooses) location.replace(chosenLanguage().startsWith("zh") ? "zh/" : "en/");
document.addEventListener("DOMContentLoaded", () => {
  themeEmbeds();
  document.getElementById("switch-theme")?.addEventListener("click", switchTheme);
  const otherLanguage = document.getElementById("switch-lang");
  otherLanguage?.addEventListener("click", () =>
    remember("ascope-lang", otherLanguage.lang.slice(0, 2)),
  );
  const script = document.getElementById("lesson-script")?.textContent;
  if (script) startLesson(script);
});
