// Lists the public TypeScript declarations of a built package, one to a line.

import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { parse } from "@babel/parser";

/** @typedef {{ path: string, text: string, body: any[], tokens: any[] }} File */

const REFERENCES = {
  TSTypeReference: "typeName",
  TSExpressionWithTypeArguments: "expression",
  TSTypeQuery: "exprName",
  ClassDeclaration: "superClass",
};

/**
 * The entries of the package in `folder`, what each exports, and the whole declaration of each
 * export and of every type that it uses.
 *
 * @param {string} folder
 * @returns {string[]}
 */
export function declarationsOf(folder) {
  const lines = new Set();
  const files = new Map();
  const visited = new Set();

  /** @type {(path: string) => File} */
  function open(path) {
    if (!files.has(path)) {
      const text = readFileSync(path, "utf8");
      const options = { sourceType: "module", tokens: true, plugins: [["typescript", { dts: true }]] };
      const { program, tokens } = parse(text, options);
      files.set(path, { path, text, body: program.body, tokens });
    }
    return files.get(path);
  }

  const follow = (file, { source }) => open(join(dirname(file.path), source.value.replace(/\.js$/, ".d.ts")));

  /** Each export of `file`: its name, whether it is only a type, and its declarations. */
  function exportsOf(file) {
    return file.body.flatMap((statement) => {
      if (statement.type === "ExportAllDeclaration") return exportsOf(follow(file, statement));
      if (statement.type !== "ExportNamedDeclaration") return [];
      const { declaration: node, specifiers, source, exportKind } = statement;
      if (node)
        return [{ name: nameOf(node), isType: /Interface|TypeAlias/.test(node.type), found: [[file, node]] }];
      return specifiers.map((specifier) => ({
        name: specifier.exported.name,
        isType: exportKind === "type" || specifier.exportKind === "type",
        found: source
          ? exported(follow(file, statement), specifier.local.name)
          : resolve(file, specifier.local),
      }));
    });
  }

  const exported = (file, name) => exportsOf(file).flatMap((item) => (item.name === name ? item.found : []));

  /** The declarations that `Name` or `namespace.Name` means in `file`. The language's own have none. */
  function resolve(file, reference) {
    const { name } = reference.left ?? reference;
    return file.body.flatMap((statement) => {
      if (statement.type !== "ImportDeclaration") {
        const node = statement.declaration ?? statement;
        return nameOf(node) === name ? [[file, node]] : [];
      }
      const specifier = statement.specifiers.find(({ local }) => local.name === name);
      return specifier ? exported(follow(file, statement), (specifier.imported ?? reference.right).name) : [];
    });
  }

  function visit([file, node]) {
    if (visited.has(node)) return;
    visited.add(node);
    for (const line of spell(file, node)) lines.add(line);
    for (const reference of referencesIn(node)) resolve(file, reference).forEach(visit);
  }

  const entries = JSON.parse(readFileSync(join(folder, "package.json"), "utf8")).exports;
  for (const [path, target] of Object.entries(entries)) {
    const entry = `bytelane${path.slice(1)}`;
    lines.add(`entry ${entry}`);
    const types = target.import?.types ?? target.types;
    for (const { name, isType, found } of types ? exportsOf(open(join(folder, types))) : []) {
      lines.add(`${entry} exports ${isType ? "type " : ""}${name}`);
      found.forEach(visit);
    }
  }
  return [...lines].sort();
}

function nameOf(node) {
  return (node.id ?? node.declarations?.[0].id)?.name;
}

function referencesIn(node) {
  if (typeof node !== "object" || node === null) return [];
  const own = node[REFERENCES[node.type]];
  return [...(own ? [own] : []), ...Object.values(node).flatMap(referencesIn)];
}

/** A line for a declaration, and one for each member. @type {(file: File, node: any) => string[]} */
function spell(file, node) {
  const members = node.body?.body;
  if (!members) return [textOf(file, node)];
  const head = textOf(file, { start: node.start, end: node.body.start });
  return [head, ...members.map((member) => `member of ${nameOf(node)}: ${textOf(file, member)}`)];
}

/** Without comments or line breaks. @type {(file: File, range: { start: number, end: number }) => string} */
function textOf({ text, tokens }, { start, end }) {
  const isCode = (token) => token.start >= start && token.end <= end && !/^Comment/.test(token.type);
  const word = (token, i, all) =>
    (all[i - 1]?.end < token.start ? " " : "") + text.slice(token.start, token.end);
  return tokens
    .filter(isCode)
    .map(word)
    .join("")
    .replace(/^declare /, "");
}
