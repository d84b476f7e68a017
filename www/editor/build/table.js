// The manual's table of the API, from the built-in headers and the editor's help.

import { writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

import { declarations } from "./declarations.js";
import { helpLines, isAbout } from "./help.js";

export const API_TABLE = fileURLToPath(new URL("../../../docs/api-table.md", import.meta.url));

const HEAD = `# API table

Each call and class that the built-in headers declare, with the line of help that the editor shows.
\`./x tables\` writes this page. [Ascend C calls](ascend-c-api.md) has the rules and the limits.
`;

/** @type {Record<string, string>} By the file that has their help. */
const TOPICS = {
  memory: "Tensors, buffers and copies",
  vector: "Vector calls",
  library: "Library calls",
  cube: "The cube and Matmul",
  system: "Cores, ordering and debugging",
  host: "Host code",
};

export function apiTable() {
  const lines = helpLines();
  const declared = declarations().map((declaration) => ({
    name:
      declaration.kind === "method"
        ? `${declaration.scope}::${declaration.name}`
        : declaration.name,
    help: lines.find(({ pattern }) => isAbout(pattern, declaration))?.help,
  }));
  const sections = Object.entries(TOPICS).map(([topic, title]) => {
    const helps = new Set(lines.filter((line) => line.topic === topic).map((line) => line.help));
    const rows = [...helps].flatMap((help) => {
      const names = new Set(
        declared.filter((it) => it.help === help).map((it) => `\`${it.name}\``),
      );
      const text = help.en.replace(/[|<*_]/g, "\\$&");
      return names.size > 0 ? [`| ${[...names].join(", ")} | ${text} |\n`] : [];
    });
    return `\n## ${title}\n\n| Names | Meaning |\n|---|---|\n${rows.join("")}`;
  });
  return HEAD + sections.join("");
}

if (process.argv[1] === fileURLToPath(import.meta.url)) writeFileSync(API_TABLE, apiTable());
