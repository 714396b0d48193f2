import { openCli } from '../../src/cli/context/cli.js';
import { EXIT_BY_REFUSAL } from '../../src/cli/context/exit-codes.js';
import { buildProgram } from '../../src/cli/program.js';

export const wholeProgram = () => buildProgram(openCli(false, {}, () => {}));

export function helpOf(command) {
  let text = '';
  command.configureOutput({
    writeOut: (part) => {
      text += part;
    },
    getOutHelpWidth: () => 116,
    getOutHasColors: () => false,
  });
  command.outputHelp();
  return text.trim();
}

export async function cliReference() {
  const { commands } = await wholeProgram();
  const sections = commands.map((command) => `## ${command.name()}\n\n\`\`\`text\n${helpOf(command)}\n\`\`\`\n`);
  return `# Commands

<!-- Generated from src/cli/commands by \`npm run docs\`. -->

The program is \`alembic\`, and also \`alembic-engine\` for projects that have SQLAlchemy's \`alembic\` on the PATH. A run id
may be a unique prefix, or \`latest\`. Flags that cannot go together are refused.

| Exit code | Meaning |
| --- | --- |
| 0 | success |
| 1 | a gate or the run failed |
| 2 | bad usage, bad input or a refused transition |
| 3 | the mutation tool is missing |
| 4 | the fail-to-pass baseline is missing |
| 5 | the formal tool is missing |
| 7 | waiting for a person |
| 8 | the journal is damaged |
| 130 | interrupted |

| Variable | Meaning |
| --- | --- |
| \`ALEMBIC_ACTOR\` | the name that the journal records for you (default: the user's name) |
| \`ALEMBIC_CACHE_DIR\` | where worktrees and compiled code go (default: \`alembic\` in \`XDG_CACHE_HOME\` or \`~/.cache\`) |
| \`ALEMBIC_DEBUG\` | prints the stack of an error too |
| \`NO_COLOR\` | turns colours off |

## JSON

With \`--json\`, stdout holds one JSON document. \`log --follow\` and \`execute --watch\` print one a line, and \`mcp\`, \`--help\`
and \`--version\` print none. A command that judges (\`validate\`, \`doctor\`, \`check\`, \`review\`, \`audit\`, \`bench\`) sets \`ok\`
when it reaches a judgement. One that changes a run prints what \`status\` does, and may add to it. Later versions may add
keys and values. The package's type \`RunReport\` lists every key of \`status\`; these are the ones to branch on:

| Key | Holds |
| --- | --- |
| \`run.status\` | RUNNING, WAITING (for a person or a higher budget), HALTED (by the environment), DONE, FAILED or CANCELLED. Before a DAG's first call, \`execute --status\` has NOT_STARTED, with a null \`id\` and \`branch\` |
| \`run.branch\`, \`run.commit\`, \`run.tree\` | what has landed |
| \`head.seq\`, \`head.hash\` | the journal's last line |
| \`stateHash\` | a digest of the run's status and tree and of each task's, which is the same for a journal in every version |
| \`tasks[].status\` | PENDING, RUNNING, DONE, FAILED, SKIPPED or PARKED |
| \`approvals[].id\` | what waits for a person, as \`--task-id\` takes it |

\`validate\` and \`run --dry-run\` print the \`toolchain\`, whose \`lint\` is a list of commands because some stacks have two.
\`review\` keeps DARE's shape, in which a finding's rule is its \`kind\`.

An error is \`{"error": {"code", "message", "hint"}}\`:

| \`code\` | Exit code |
| --- | --- |
${Object.entries(EXIT_BY_REFUSAL)
  .map(([code, exit]) => `| \`${code}\` | ${exit} |`)
  .join('\n')}

${sections.join('\n')}`;
}
