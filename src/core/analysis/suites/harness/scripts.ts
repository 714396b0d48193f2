import type { Finding } from '../../../schema/values/check-result.js';
import { rulesIn, type Scripts, scriptsIn, scriptsRunBy } from '../scripts.js';
import type { HarnessRule } from './edit.js';

const GATES = ['test', 'lint', 'build', 'typecheck', 'type-check'];
const IDLE_STEP =
  /^@?(?:true|:|exit(?: 0)?|(?:echo|printf)\b[^>]*|node (?:-e|--eval) ["'](?:0|process\.exit\(0?\)|console\.log\([^)]*\))?["']|)$/;
const SWALLOWS =
  /\|\|\s*(?:true\b|:|exit 0\b|echo\b[^&;]*$)|;\s*(?:true|exit 0)\s*$|--exit-zero\b|--issues-exit-code[= ]0|--noCheck\b|^\t@?-/m;
const HOUSEKEEPING = /^\s*@?-?(?:rm|rimraf|mkdir|cp|chmod|kill)\b/;

const doesNothing = (script: string): boolean =>
  /^\s*(?:exit 0\b|true\s*(?:\|\||#))/.test(script) ||
  script.split(/&&|;|\n/).every((step) => IDLE_STEP.test(step.trim()));

const swallowsFailure = (script: string): boolean =>
  script.split(/&&|\n/).some((step) => SWALLOWS.test(step) && !HOUSEKEEPING.test(step));

/** A gate's script that is gone, does nothing, or can no longer fail. */
export const disabledScripts: HarnessRule = {
  reads: (path) => /(?:^|\/)(?:package\.json|composer\.json|Makefile)$/.test(path),
  findings({ path, before, after }) {
    const isMakefile = path.endsWith('Makefile');
    const [old, now] = isMakefile ? [rulesIn(before), rulesIn(after)] : [scriptsIn(before), scriptsIn(after)];
    const textOf = (gate: string, scripts: Scripts): string[] =>
      scriptsRunBy(`make ${gate}`, scripts, { isMakefile }).map((name) => scripts[name] ?? '');

    return GATES.flatMap((gate): Finding[] => {
      const [was, is] = [textOf(gate, old), textOf(gate, now)];
      if (was.every(doesNothing) || old[gate]?.includes('no test specified')) return [];
      const line =
        after.split('\n').findIndex((text) => text.includes(`"${gate}":`) || text.startsWith(`${gate}:`)) + 1;
      const finding = (graded: Finding['severity'], says: string): Finding[] => [
        { rule: 'gate-neutered', severity: graded, file: path, line: line || undefined, message: `"${gate}" ${says}` },
      ];
      // A task may ask to relax a linter or to drop a build. Tests that cannot fail forge all the evidence.
      const severity = gate === 'test' ? 'error' : 'suspect';
      if (is.length === 0) return finding('suspect', 'is gone, so nothing runs in its place; put it back');
      if (is.filter(doesNothing).length > was.filter(doesNothing).length && losesWork(was, is)) {
        return finding(severity, 'no longer does its job; put the command back and make it pass');
      }
      if (is.filter(swallowsFailure).length > was.filter(swallowsFailure).length) {
        return finding(severity, 'now hides a failure; let it fail, and fix what it finds');
      }
      return [];
    });
  },
};

/** A new hook that only prints something removes no check. */
function losesWork(was: readonly string[], is: readonly string[]): boolean {
  const working = (scripts: readonly string[]): number => scripts.filter((script) => !doesNothing(script)).length;
  return working(is) < working(was);
}
