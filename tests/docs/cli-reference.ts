import { openCli } from '../../src/cli/cli.js';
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
may be a unique prefix, or \`latest\`. With \`--json\`, stdout holds one JSON document, which for an error is
\`{"error": {"code", "message", "hint"}}\`. \`log --follow\` and \`execute --watch\` print one document a line, and \`mcp\` has
no \`--json\`. A command that judges (\`validate\`, \`doctor\`, \`check\`, \`review\`, \`audit\`, \`bench\`) sets \`ok\`. One that changes
a run prints what \`status\` does, and may add to it. A flag that would do nothing is refused.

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
| \`ALEMBIC_CACHE_DIR\` | where worktrees and the agent cache go (default: \`alembic\` in \`XDG_CACHE_HOME\` or \`~/.cache\`) |
| \`ALEMBIC_DEBUG\` | prints the stack of an error too |
| \`NO_COLOR\` | turns colours off |

${sections.join('\n')}`;
}
