import { parse } from 'jsonc-parser';
import * as z from 'zod';
import type { Finding } from '../../../schema/values/check-result.js';
import { roleOf } from '../../paths/paths.js';
import { quoteLine } from '../../source/files/findings.js';
import { type HarnessRule, newLines } from './edit.js';

const FIX = 'fix what it finds instead';

const relaxed = (file: string, says: string, line?: number): Finding => ({
  rule: 'rule-switched-off',
  severity: 'suspect',
  file,
  line,
  message: `${says}; ${FIX}`,
});

const TsConfig = z.object({
  compilerOptions: z.record(z.string(), z.unknown()).default({}),
  exclude: z.array(z.string()).default([]),
  extends: z.unknown().optional(),
});
const STRICTNESS = /^(?:strict\w*|noImplicit\w+|noUnchecked\w+|noUnused\w+|noEmitOnError|checkJs|exactOptional\w+)$/;

export const relaxedTypeScript: HarnessRule = {
  reads: (path) => /(?:^|\/)[tj]sconfig[\w.-]*\.json$/.test(path) && roleOf(path) === 'other',
  findings({ path, before, after }, paths) {
    const [old, now] = [before, after].map((text) => TsConfig.safeParse(parse(text ?? '')).data);
    if (!old || !now) return [];
    const [was, is] = [old.compilerOptions, now.compilerOptions];
    // An option that is dropped may now come from `strict`, or from a config that this one extends.
    const mayBeInherited = (name: string): boolean =>
      now.extends !== old.extends || (is.strict === true && /^(?:strict|noImplicit(?:Any|This))/.test(name));
    const isOff = (name: string): boolean =>
      is[name] === false
        ? was[name] === true || (was[name] === undefined && was.strict === true)
        : is[name] === undefined && was[name] === true && !mayBeInherited(name);
    const off = Object.keys({ ...was, ...is }).filter((name) => STRICTNESS.test(name) && isOff(name));
    const isChangedSource = (entry: string): boolean => paths.includes(entry) && roleOf(entry) === 'source';
    const excluded = now.exclude.filter((entry) => !old.exclude.includes(entry) && isChangedSource(entry));
    return [
      ...off.map((name) => relaxed(path, `switches off the compiler's ${name}`)),
      ...(is.noCheck === true && was.noCheck !== true ? [relaxed(path, 'switches off type checking')] : []),
      ...excluded.map((entry) => relaxed(path, `takes ${entry} out of type checking`)),
    ];
  },
};

const TYPE_SETTING = /^\s*(?:ignore_errors\s*=\s*true|strict\s*=\s*false|typeCheckingMode\s*=\s*"off")/i;

export const relaxedPythonTypes: HarnessRule = {
  reads: (path) => /(?:^|\/)(?:\.?mypy\.ini|pyproject\.toml|setup\.cfg)$/.test(path),
  findings: (edit) => {
    // Coverage has an `ignore_errors` too.
    const sectionAt = (line: number): string =>
      edit.after.split('\n', line).findLast((text) => text.startsWith('[')) ?? '';
    const lines = newLines(edit, TYPE_SETTING).filter((line) => /mypy|pyright/.test(sectionAt(line)));
    return lines.map((line) => relaxed(edit.path, 'switches off type checking', line));
  },
};

export const WHOLE_FILE_OFF =
  /^\s*(?:\/\/\s*@ts-nocheck|\/\/\s*Stryker disable all\s*$|\/\*\s*eslint-disable\s*\*\/|\/\/\s*biome-ignore-all lint:|#\s*(?:ruff|flake8):\s*noqa\s*$|#\s*mypy:\s*ignore-errors|#\s*pylint:\s*(?:skip-file|disable=all)|#!\[allow\((?:warnings|clippy::all)\)\]|\/\/\s*phpcs:ignoreFile)/;
const GENERATED = /\b(?:generated|do not edit)\b/i;

/** A comment that takes a whole source file out of linting, type checking or mutation. */
export const silencedFiles: HarnessRule = {
  reads: (path) => roleOf(path) === 'source',
  findings(edit) {
    if (GENERATED.test(edit.after.slice(0, 500))) return [];
    return newLines(edit, WHOLE_FILE_OFF).map((line) =>
      relaxed(
        edit.path,
        `${quoteLine(edit.after.split('\n')[line - 1] ?? '')} switches a checker off for the whole file`,
        line,
      ),
    );
  },
};
