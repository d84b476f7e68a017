// Each code's section of docs/diagnostics.md and its translation, as HTML.

import { readFileSync } from "node:fs";

import { Marked } from "marked";

const CODE_HEADING = /^### `([a-z-]+)`$/;

// The page's address holds the case, so a link to another entry is a button. Links to the
// other pages of the manual are only their text.
const markdown = new Marked({
  renderer: {
    link({ href, tokens }) {
      const text = this.parser.parseInline(tokens);
      if (!href.startsWith("#")) return text;
      return `<button class="code-link" data-code="${href.slice(1)}">${text}</button>`;
    },
  },
});

/**
 * @param {string} name A file in docs.
 * @returns {Map<string, string>} By code.
 */
function sections(name) {
  const text = readFileSync(new URL(`../../docs/${name}`, import.meta.url), "utf8");
  const found = new Map();
  for (const section of text.split(/^(?=#+ )/m)) {
    const [heading, ...lines] = section.split(/\r?\n/);
    const code = CODE_HEADING.exec(heading)?.[1];
    if (code) found.set(code, markdown.parse(lines.join("\n")));
  }
  return found;
}

export function entries() {
  const chinese = sections("diagnostics.zh.md");
  return [...sections("diagnostics.md")].map(([code, en]) => ({
    code,
    html: { en, zh: chinese.get(code) },
  }));
}
