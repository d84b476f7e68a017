// What the built-in headers declare. Completion offers these names and shows these signatures.

import { readdirSync, readFileSync } from "node:fs";

import { parser } from "@lezer/cpp";

import { preprocess } from "./macros.js";

/** @typedef {import("@lezer/common").SyntaxNode} SyntaxNode */
/** @typedef {import("../api.js").Declaration} Declaration */

const HEADERS = new URL("../../../crates/ascendc/include/", import.meta.url);
const CLASSES = ["ClassSpecifier", "StructSpecifier"];
const SCOPES = ["NamespaceDefinition", "EnumSpecifier", ...CLASSES];

/** @type {Record<string, Declaration["kind"] | undefined>} */
const KINDS = {
  FunctionDeclarator: "function",
  ClassSpecifier: "class",
  StructSpecifier: "class",
  AliasDeclaration: "class",
  EnumSpecifier: "enum",
  Enumerator: "constant",
  NamespaceDefinition: "namespace",
};

/** @returns {Declaration[]} One for each name in each scope. */
export function declarations() {
  const paths = readdirSync(HEADERS, { recursive: true, encoding: "utf8" }).sort();
  const headers = paths.filter((path) => path.endsWith(".h"));
  const { code, macros } = preprocess(
    headers.map((path) => readFileSync(new URL(path, HEADERS), "utf8")),
  );

  /** @type {Map<string, Declaration>} */
  const merged = new Map();
  for (const found of [...code.flatMap(declaredIn), ...macros.map(ofMacro)]) {
    const key = `${found.scope}::${found.name}`;
    const first = merged.get(key) ?? found;
    merged.set(key, { ...first, forms: [...new Set([...first.forms, ...found.forms])] });
  }
  return [...merged.values()].filter(({ name }) => !/^__(asc|host)/i.test(name));
}

/**
 * @param {import("./macros.js").Macro} macro
 * @returns {Declaration}
 */
function ofMacro({ name, parameters }) {
  const forms = parameters ? [`${name}(${parameters.join(", ")})`] : [];
  return { name, scope: "", kind: "macro", forms };
}

/** @param {string} code */
function declaredIn(code) {
  /** @type {Declaration[]} */
  const found = [];
  parser.parse(code).iterate({
    enter({ node }) {
      if (isPrivateMember(node, code)) return false;
      const declaration = declarationAt(node, code);
      if (declaration) found.push(declaration);
      const isInternal = SCOPES.includes(node.name) && nameOf(node, code).startsWith("__");
      const isBody =
        node.name === "CompoundStatement" && node.parent?.name === "FunctionDefinition";
      return !isBody && !isInternal;
    },
  });
  return found;
}

/**
 * @param {SyntaxNode} node
 * @param {string} code
 * @returns {Declaration | undefined}
 */
function declarationAt(node, code) {
  const kind = KINDS[node.name];
  const name = kind && nameOf(node, code);
  if (!kind || !name) return undefined;
  const owner = ownerOf(node);
  const scope = nameOf(owner, code);
  if (kind !== "function") return { name, scope, kind, forms: [] };

  const forms = [`${name}${templateList(node, code)}(${parameterNames(node, code).join(", ")})`];
  // A constructor shows how its class is written.
  if (name === scope) return { name, scope: nameOf(ownerOf(owner), code), kind: "class", forms };
  return { name, scope, kind: CLASSES.includes(owner?.name ?? "") ? "method" : kind, forms };
}

/**
 * @param {SyntaxNode} node
 * @param {string} code
 */
function isPrivateMember(node, code) {
  if (node.parent?.name !== "FieldDeclarationList") return false;
  const access = node.parent.getChildren("AccessSpecifier").findLast(({ to }) => to <= node.from);
  return Boolean(access) && !code.startsWith("public", access?.from);
}

/**
 * The namespace, class or enum around a node.
 * @param {SyntaxNode | null} node
 */
function ownerOf(node) {
  let owner = node?.parent ?? null;
  while (owner && !SCOPES.includes(owner.name)) owner = owner.parent;
  return owner;
}

/**
 * @param {SyntaxNode | null} node
 * @param {string} code
 */
function nameOf(node, code) {
  const kinds = ["Identifier", "FieldIdentifier", "TypeIdentifier"];
  const name = kinds.map((kind) => node?.getChild(kind)).find(Boolean);
  return name ? code.slice(name.from, name.to) : "";
}

/**
 * Each parameter by its name, or by its type if it has none. One with a default is in brackets.
 * @param {SyntaxNode} declarator
 * @param {string} code
 */
function parameterNames(declarator, code) {
  return listed(declarator.getChild("ParameterList"), code).map(({ name, isOptional }) =>
    isOptional ? `[${name}]` : name,
  );
}

/**
 * The template arguments that a caller has to write, as they follow from no parameter.
 * @param {SyntaxNode} declarator
 * @param {string} code
 */
function templateList(declarator, code) {
  let template = declarator.parent;
  while (template && /Declarator$|^(Function|Field)?De(finition|claration)$/.test(template.name)) {
    template = template.parent;
  }
  const list =
    template?.name === "TemplateDeclaration" && template.getChild("TemplateParameterList");
  const words = code.slice(declarator.from, declarator.to).split(/\W+/);
  const needed = listed(list || null, code).filter(
    ({ name, isOptional }) => !isOptional && !words.includes(name),
  );
  return needed.length > 0 ? `<${needed.map(({ name }) => name).join(", ")}>` : "";
}

/**
 * @param {SyntaxNode | null} list
 * @param {string} code
 */
function listed(list, code) {
  const items = [];
  for (let item = list?.firstChild; item; item = item.nextSibling) {
    if (!item.name.endsWith("Declaration")) continue;
    const [declared, fallback] = code.slice(item.from, item.to).split("=");
    const words = declared.replace(/<.*>|\[.*\]/, "").match(/\w+/g);
    items.push({ name: words?.at(-1) ?? "", isOptional: fallback !== undefined });
  }
  return items;
}
