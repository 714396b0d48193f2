// Loaded into the CLI with `--import`, to have it die of SIGKILL at an exact place in its journal.
// KILL_AFTER is the seq of the last line that reaches the disk. KILL_BEFORE is the type of the first that does not.
import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';

const { KILL_AFTER, KILL_BEFORE } = process.env;
const { writeFileSync } = fs;
delete process.env.NODE_OPTIONS;

function linesToKeep(lines) {
  const events = lines.map((line) => JSON.parse(line));
  if (KILL_BEFORE) return events.findIndex(({ type }) => type === KILL_BEFORE);
  return events.at(-1).seq >= Number(KILL_AFTER) ? events.filter(({ seq }) => seq <= Number(KILL_AFTER)).length : -1;
}

fs.writeFileSync = (file, content, options) => {
  const isAppend = typeof file === 'number' && String(content).startsWith('{"v":');
  const lines = isAppend ? String(content).split(/(?<=\n)/) : undefined;
  const kept = lines ? linesToKeep(lines) : -1;
  if (kept === -1) return writeFileSync(file, content, options);
  writeFileSync(file, lines.slice(0, kept).join(''));
  return process.kill(process.pid, 'SIGKILL');
};
syncBuiltinESMExports();
