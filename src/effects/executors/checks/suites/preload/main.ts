// Bundled as a script of its own, which every Node process under a test command loads. That is how flags reach a
// runner through npm, make or a shell. It runs on whatever Node the project uses.
import { isMainThread } from 'node:worker_threads';
import { hookAva } from './ava.js';
import { exitIfElsewhere } from './focus.js';
import { hookJest, hookVitest } from './jest.js';
import { hookMocha } from './mocha.js';
import { addReporter, hookNodeTest, isTestRunner, isTestScript } from './node-test.js';
import { restoreEnvironment } from './report.js';
import type { Settings } from './settings.js';
import { hookTape } from './tape.js';

/** Gets the runner's arguments, and gives those that it is to see. */
type Hook = (settings: Settings, given: string[]) => string[];

const HOOKS: readonly (readonly [program: RegExp, hook: Hook])[] = [
  [/\/jest(?:\.m?js)?$|react-scripts\/scripts\/test\.js$/, hookJest],
  [/\/vitest(?:\.m?js)?$/, hookVitest],
  [/\/\.?bin\/_?mocha(?:\.js)?$|\/mocha\/lib\/cli\/cli\.js$/, hookMocha],
  [/\/\.?bin\/ava$|\/ava\/(?:entrypoints\/)?cli\.m?js$/, hookAva],
];

export function install(settings: Settings): void {
  const [node = '', program = '', ...given] = process.argv;
  const hook = HOOKS.find(([pattern]) => pattern.test(program))?.[1];
  if (!isMainThread) return;
  if (process.env.NODE_TEST_CONTEXT) {
    restoreEnvironment(settings);
    return;
  }
  const wanted = settings.focus ? [settings.focus.file] : settings.selected;
  if (wanted && (hook || isTestRunner())) exitIfElsewhere(wanted);
  if (isTestRunner()) hookNodeTest(settings);
  else if (hook) process.argv = [node, program, ...hook(settings, given)];
  else {
    hookTape(settings);
    if (settings.reporter && isTestScript(program)) addReporter(settings);
  }
}
