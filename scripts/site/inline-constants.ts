/**
 * Turns `VgaPort.Status` into 986, as a compiler does with an enum. Minifiers leave a table of constants alone once
 * another chunk can see it, and its names then weigh more than the code that uses them.
 */
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Plugin } from 'vite';
import { applyEdits, type Edit, type Node, nodesOf } from './syntax.ts';

/** The numbers in a module's top-level `as const` objects, by `Table.Member`. */
function constantsIn([program]: readonly Node[]): Map<string, number> {
  const constants = new Map<string, number>();
  for (const statement of program!.body as Node[]) {
    const { kind, declarations } = (statement.declaration ?? statement) as Node;
    for (const { id, init } of (kind === 'const' ? declarations : []) as Node[]) {
      if (init?.type !== 'TSAsExpression' || init.typeAnnotation.typeName?.name !== 'const') continue;
      for (const { key, value, computed } of (init.expression.properties ?? []) as Node[]) {
        if (!computed && typeof value?.value === 'number') constants.set(`${id.name}.${key.name}`, value.value);
      }
    }
  }
  return constants;
}

/** Only names like `Table` are looked at, since a local variable may hide any other. */
export function withConstantsInlined(
  path: string,
  code: string,
  exportsOf: (path: string) => Map<string, number>,
): string {
  const nodes = nodesOf(path, code);
  const own = constantsIn(nodes);
  const imports = new Map<string, { name: string; from: string }>();
  for (const { type, source, specifiers } of nodes[0]!.body as Node[]) {
    if (type !== 'ImportDeclaration' || !/^\..*\.ts$/.test(source.value)) continue;
    for (const { local, imported } of specifiers as Node[]) {
      imports.set(local.name, { name: imported?.name, from: join(dirname(path), source.value) });
    }
  }
  const edits = nodes.flatMap(({ type, object, property, computed, start, end }): Edit[] => {
    if (type !== 'MemberExpression' || computed || !/^[A-Z]/.test(object.name ?? '')) return [];
    const imported = imports.get(object.name);
    const value = (imported ? exportsOf(imported.from) : own).get(`${imported?.name ?? object.name}.${property.name}`);
    return value === undefined ? [] : [[start, end, `(${value})`.padEnd(end - start)]];
  });
  return applyEdits(code, edits);
}

export function inlineConstants(): Plugin {
  const known = new Map<string, Map<string, number>>();
  const exportsOf = (path: string): Map<string, number> => {
    if (!known.has(path)) known.set(path, constantsIn(nodesOf(path, readFileSync(path, 'utf8'))));
    return known.get(path)!;
  };
  return {
    name: 'pageframe-inline-constants',
    apply: 'build',
    enforce: 'pre',
    transform: {
      filter: { id: /\/src\/.*\.ts$/, code: /\b[A-Z]\w+\.[A-Z]/ },
      handler: (code, id) => ({ code: withConstantsInlined(id, code, exportsOf), map: null }),
    },
  };
}
