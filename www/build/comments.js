// Sample code is written once, with English comments, and gets its Chinese ones from a table.

/** A string is matched only to be passed over. A mark such as `// <- race` is for programs. */
const COMMENT = /"(?:[^"\\\n]|\\.)*"|\/\/ (?!<- )(.*\S)/g;

/**
 * @param {string} code
 * @param {"en" | "zh"} lang
 * @param {Record<string, string>} [comments] The Chinese of each, by its English.
 */
export function inLanguage(code, lang, comments = {}) {
  if (lang === "en") return code;
  return code.replace(COMMENT, (whole, english) => {
    if (english === undefined) return whole;
    if (!Object.hasOwn(comments, english)) throw new Error(`No Chinese is given for "${whole}".`);
    return `// ${comments[english]}`;
  });
}
