import { EXIT } from './context/exit-codes.js';
import { runProgram } from './program.js';

// A closed pipe, as with `| head`, must not end a run half-way.
process.stderr.on('error', () => {});
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code === 'ENOSPC') process.once('exit', reportLostOutput);
});

function reportLostOutput(): void {
  process.stderr.write('error: the output was lost, because its disk is full\nhint: free some space, and ask again\n');
  process.exitCode ||= EXIT.failed;
}

// A command that never settles must not look like one that succeeded.
process.exitCode = EXIT.failed;
runProgram(process.argv.slice(2), process.env).then((code) => {
  process.exitCode = code;
});
