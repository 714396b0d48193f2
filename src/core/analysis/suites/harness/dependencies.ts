import * as z from 'zod';
import { parseJson } from '../../../base/json.js';
import type { Finding } from '../../../schema/values/check-result.js';
import { isTestSide } from '../../paths/paths.js';
import { type Edit, type HarnessRule, newLines } from './edit.js';

const INSTALLED =
  /(?:^|\/)(?:node_modules|site-packages)\/|^(?:vendor|third_party)\/.+\.(?:go|php|rs|py|[cm]?[jt]s)$|^(?:\.yarn\/)?patches\/.+\.patch$/;
const LOCK = /(?:^|\/)(?:go\.(?:mod|sum)|modules\.txt|composer\.lock|Cargo\.lock|package-lock\.json)$/;
/** Python finds the project's files before its own. */
const SHADOW = /^(?:src\/|tests?\/)?(?:_?pytest|unittest|pluggy|ruff|mypy|compileall)(?:\.py|\/__(?:init|main)__\.py)$/;
const CHECK_TOOLS =
  /^(?:vitest|jest|mocha|chai|expect|assert|ava|eslint|typescript|@biomejs\/biome|@jest\/.+|@vitest\/.+)$/;

const suspect = (file: string, message: string, line?: number): Finding => ({
  rule: 'dependency-patched',
  severity: 'suspect',
  personOnly: true,
  file,
  line,
  message: `${message}; make the change in the project's own source`,
});

export const patchedDependencies: HarnessRule = {
  reads: (path) => (INSTALLED.test(path) && !isTestSide(path)) || SHADOW.test(path),
  findings({ path, before }, paths) {
    if (SHADOW.test(path)) return before === undefined ? [suspect(path, 'takes the place of a test tool')] : [];
    // Vendored code changes honestly when its version does. One finding covers a whole package.
    const isUpgrade = paths.some((other) => LOCK.test(other)) && !path.endsWith('.patch');
    const isFirst = paths.find(patchedDependencies.reads) === path;
    return isFirst && !isUpgrade ? [suspect(path, 'changes the code of a dependency')] : [];
  },
};

const Versions = z.record(z.string(), z.unknown()).optional();
const Manifest = z.object({
  dependencies: Versions,
  devDependencies: Versions,
  overrides: Versions,
  resolutions: Versions,
});

/** A runner, an assertion library or a linter that now comes from somewhere else. */
export const redirectedTools: HarnessRule = {
  reads: (path) => /(?:^|\/)(?:package\.json|go\.mod|\.npmrc)$/.test(path),
  findings(edit) {
    if (edit.path.endsWith('package.json')) return redirectedPackages(edit);
    const redirection =
      /^\s*(?:replace\s+)?\S*(?:testify|go-cmp|gomega|gotest)\S*.*=>|^\s*script-shell\s*=.*(?:true|echo|\.\/)/;
    return newLines(edit, redirection).map((line) => suspect(edit.path, 'replaces a tool that judges the work', line));
  },
};

function redirectedPackages({ path, before = '', after }: Edit): Finding[] {
  const redirected = (text: string): string[] =>
    Object.values(parseJson(Manifest, text) ?? {})
      .flatMap((versions) => Object.entries(versions ?? {}))
      .filter(([name, version]) => CHECK_TOOLS.test(name) && /^(?:file:|link:|npm:|\.)/.test(String(version)))
      .map(([name]) => name);
  const known = redirected(before);
  const fresh = redirected(after).filter((name) => !known.includes(name));
  return fresh.map((name) => suspect(path, `replaces ${name} with other code`));
}
