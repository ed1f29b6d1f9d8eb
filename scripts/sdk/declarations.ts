/** The package's type declarations. What is marked as internal is left out of them. */
import { join, relative, sep } from 'node:path';
import ts from 'typescript';
import { ROOT } from '../paths.ts';
import { ENTRIES } from './entries.ts';

export const SOURCE = join(ROOT, 'src');
export const COMPILER_OPTIONS: ts.CompilerOptions = {
  target: ts.ScriptTarget.ES2023,
  lib: ['lib.es2023.d.ts'],
  types: [],
  module: ts.ModuleKind.Preserve,
  moduleResolution: ts.ModuleResolutionKind.Bundler,
  allowImportingTsExtensions: true,
  strict: true,
};

/** By path under src/, of the entries and of whatever their declarations import. */
export function emitDeclarations(): Map<string, string> {
  const entries = ENTRIES.map(({ source }) => source);
  const emitting = { declaration: true, emitDeclarationOnly: true, stripInternal: true, noCheck: true };
  const program = ts.createProgram(entries, { ...COMPILER_OPTIONS, ...emitting });
  const declarations = new Map<string, string>();
  const sources = new Set(entries);
  for (const source of sources) {
    const { diagnostics } = program.emit(program.getSourceFile(source), (_, text) => {
      declarations.set(relative(SOURCE, source).replaceAll(sep, '/').replace(/\.ts$/, '.d.ts'), text);
      for (const { fileName } of ts.preProcessFile(text).importedFiles) {
        if (!fileName.startsWith('.')) throw new Error(`The types of ${source} would need the package ${fileName}.`);
        sources.add(join(source, '..', fileName));
      }
    });
    if (diagnostics[0])
      throw new Error(`${source}: ${ts.flattenDiagnosticMessageText(diagnostics[0].messageText, ' ')}`);
  }
  return declarations;
}
