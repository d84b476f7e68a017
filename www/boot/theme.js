/**
 * Sets the theme before anything is drawn, which spares the reader a flash of the wrong one.
 * @param {() => string | null} chosen
 */
export function setTheme(chosen = () => localStorage.getItem("ascope-theme")) {
  const root = document.documentElement;
  root.dataset.theme = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  try {
    const theme = chosen();
    if (theme === "light" || theme === "dark") root.dataset.theme = theme;
  } catch {
    // Storage is denied, so no theme was ever stored.
  }
}
