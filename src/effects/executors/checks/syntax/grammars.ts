import { createRequire } from 'node:module';
import { setFlagsFromString } from 'node:v8';
import type * as TreeSitter from '@vscode/tree-sitter-wasm';
import { assetPath } from '../../../system/assets.js';

// Tree-sitter has one WebAssembly memory for the whole process: starting it again breaks the parsers that exist, and a
// grammar is never freed. So what is loaded is kept here, and not by each caller.
const loaded = new Map<string, Promise<TreeSitter.Parser>>();
let runtime: Promise<typeof TreeSitter> | undefined;

export function parserFor(grammar: string): Promise<TreeSitter.Parser> {
  const parser = loaded.get(grammar) ?? loadParser(grammar);
  loaded.set(grammar, parser);
  return parser;
}

async function loadParser(grammar: string): Promise<TreeSitter.Parser> {
  runtime ??= startRuntime();
  const { Language, Parser } = await runtime;
  return new Parser().setLanguage(await Language.load(assetPath(`grammars/tree-sitter-${grammar}.wasm`)));
}

async function startRuntime(): Promise<typeof TreeSitter> {
  // Optimising a grammar's huge lexer takes V8 longer than all our parsing does, and Node waits for it before it exits.
  setFlagsFromString('--liftoff-only');
  const treeSitter: typeof TreeSitter = createRequire(import.meta.url)(assetPath('grammars/tree-sitter.cjs'));
  await treeSitter.Parser.init();
  return treeSitter;
}
