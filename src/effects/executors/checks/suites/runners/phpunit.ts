import { join } from 'node:path';
import { readJunit } from './junit.js';
import { NO_REPORT, type Runner, reportsIn, type SuiteRun } from './runner.js';

const PHPUNIT = /(?:^|[\s/])(?:phpunit(?:\.phar)?|pest|paratest|artisan test)(?:\s|$)/m;

/** PHPUnit takes no options from the environment, so the command must pass arguments on to it. */
function takesArguments({ toolchain, command }: SuiteRun): boolean {
  const [program = ''] = toolchain.test;
  if (command.includes('--log-junit')) return false;
  if (program === 'composer') return PHPUNIT.test(command) && !command.includes('&&');
  return !/^(?:ba|da|z)?sh$/.test(program) && PHPUNIT.test(toolchain.test.join(' '));
}

export const phpunit: Runner = {
  name: 'PHPUnit',
  prepare({ argv, env }, run) {
    if (!takesArguments(run)) return { argv, env };
    const separator = argv[0] === 'composer' && !argv.includes('--') ? ['--'] : [];
    return { argv: [...argv, ...separator, `--log-junit=${join(run.folder, 'phpunit.xml')}`], env };
  },
  async read(run) {
    if (!takesArguments(run)) return [];
    const [xml] = reportsIn(run.folder, 'phpunit.xml');
    return [xml === undefined ? NO_REPORT : await readJunit(xml)];
  },
};
