import { chromium } from 'playwright-core';
import { findProgram } from '../../src/effects/system/process/find-program.js';

/** Without these, Chromium calls home at every start. */
const QUIET = [
  '--disable-gpu',
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
];

export function launchChromium() {
  const executablePath = findProgram('chromium', process.env.PATH, process.cwd());
  if (!executablePath) throw new Error('there is no chromium on the PATH: on Debian, `apt-get install chromium`');
  return chromium.launch({ executablePath, args: QUIET });
}
