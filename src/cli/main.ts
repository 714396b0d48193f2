import { EXIT } from './exit-codes.js';
import { runProgram } from './program.js';

// A reader that goes away, such as `head`, must not end a run half-way.
for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});

// A command that never settles must not look like one that succeeded.
process.exitCode = EXIT.failed;
runProgram(process.argv.slice(2), process.env).then((code) => {
  process.exitCode = code;
});
