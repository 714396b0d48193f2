import { delimiter, join } from 'node:path';
import { replaceFile } from '../../../../system/files.js';
import { readJunit } from './junit.js';
import { type Runner, reportsIn } from './runner.js';

const quoteForPhp = (text: string): string => `'${text.replace(/['\\]/g, '\\$&')}'`;

/** PHPUnit takes no options from the environment, but PHP can be told to load a script first, which adds them. */
export const phpunit: Runner = {
  name: 'PHPUnit',
  prepare(invocation, { folder, dir, files, focus }) {
    if (!files.some((path) => path.endsWith('.php'))) return invocation;
    const settings = join(folder, 'php');
    const script = join(settings, 'prepend.php');
    replaceFile(script, hook(folder, focus?.endsWith('.php') ? join(dir, focus) : ''));
    replaceFile(join(settings, 'alembic.ini'), `auto_prepend_file="${script.replace(/["\\$]/g, '\\$&')}"\n`);
    // An empty entry stands for PHP's own folder.
    const PHP_INI_SCAN_DIR = [process.env.PHP_INI_SCAN_DIR ?? '', settings].join(delimiter);
    return { ...invocation, env: { ...invocation.env, PHP_INI_SCAN_DIR } };
  },
  read: ({ folder }) => Promise.all(reportsIn(folder, 'phpunit-').map((xml) => readJunit(xml))),
};

const hook = (folder: string, focus: string): string => String.raw`<?php
(function ($folder, $focus) {
    $given = $_SERVER['argv'] ?? [];
    $program = array_shift($given);
    if (!preg_match('~(^|/)(phpunit(-[\d.]+)?(\.phar)?|pest|paratest)$~', (string) $program)) return;
    // The tests, and any runner that they start, see what they would have seen.
    $own = str_replace(PATH_SEPARATOR . __DIR__, '', (string) getenv('PHP_INI_SCAN_DIR'));
    unset($_ENV['PHP_INI_SCAN_DIR'], $_SERVER['PHP_INI_SCAN_DIR']);
    putenv($own === '' ? 'PHP_INI_SCAN_DIR' : "PHP_INI_SCAN_DIR=$own");
    if (preg_grep('~^--(log-junit|version|list-|check-|warm-|migrate-)~', $given)) return;

    // A word after a flag may be its value, so it stays.
    $isKept = function ($arg, $at) use ($given, $focus) {
        return !$focus || preg_match('~^-~', $arg) || preg_match('~^-[^=]*$~', $given[$at - 1] ?? '');
    };
    $report = "$folder/phpunit-" . getmypid() . '.xml';
    touch($report);
    $kept = array_filter($given, $isKept, ARRAY_FILTER_USE_BOTH);
    $GLOBALS['argv'] = $_SERVER['argv'] = array_merge([$program, "--log-junit=$report"], $focus ? [$focus] : [], $kept);
    $GLOBALS['argc'] = $_SERVER['argc'] = count($_SERVER['argv']);
})(${quoteForPhp(folder)}, ${quoteForPhp(focus)});
`;
