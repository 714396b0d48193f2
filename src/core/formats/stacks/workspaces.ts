// A tool's plain command often covers only the package at the top. These cover the whole tree.
import type { Argv } from '../../base/primitives.js';
import type { ProjectFacts } from './stacks.js';

/** `default-members` is the project's own choice, often because the others do not build for this machine. */
export function cargoScope(facts: ProjectFacts): string[] {
  const manifest = facts.readFile?.('Cargo.toml') ?? '';
  const isWorkspace = /^\s*(?:\[workspace[\].]|workspace\.members\b)/m.test(manifest);
  return isWorkspace && !/^[^#\n]*\bdefault-members\s*=/m.test(manifest) ? ['--workspace'] : [];
}

/** Go itself skips these folders. */
const NOT_GO_SOURCE = '(^|/)(testdata|vendor|[._][^/]*)/';

function inEveryModule(command: string): string {
  return [
    'code=0',
    `for manifest in $(git ls-files -co --exclude-standard go.mod '*/go.mod' | grep -Ev '${NOT_GO_SOURCE}'); do`,
    '  [ -f "$manifest" ] || continue',
    '  (',
    '    cd "$(dirname "$manifest")"',
    // A module that go.work leaves out can be used only without it, and one that only pins tools has no package.
    '    go list -m -f "{{.Dir}}" 2>/dev/null | grep -Fxq "$PWD" || export GOWORK=off',
    '    packages=$(go list -e ./... 2>/dev/null) && [ -z "$packages" ] && exit',
    `    ${command}`,
    '  ) || code=1',
    'done',
    'exit $code',
  ].join('\n');
}

/** `./...` stops at a folder with a go.mod of its own. */
export function goCommand(facts: ProjectFacts, verb: string): Argv {
  const skipped = new RegExp(NOT_GO_SOURCE);
  const isNested = facts.filesNamed?.('go.mod').some((path) => path.includes('/') && !skipped.test(path));
  if (!isNested) return ['go', verb, './...'];
  // Of a module with one command, `go build` would leave the program among the source.
  return ['sh', '-c', inEveryModule(`go ${verb === 'build' ? 'build -o /dev/null' : verb} ./...`)];
}

/** For a script that the top of a workspace lacks: it runs in each member that has it. */
export function inEveryPackage(facts: ProjectFacts, manager: string, script: string): Argv | undefined {
  if (manager === 'pnpm' && facts.hasFile('pnpm-workspace.yaml')) {
    return ['pnpm', '--recursive', '--include-workspace-root', 'run', '--if-present', script];
  }
  if (facts.packageJson.workspaces === undefined) return undefined;
  return ['npm', 'run', script, '--workspaces', '--include-workspace-root', '--if-present'];
}

/** If no member has tests, a command that skips members without them would pass with no test at all. */
export function someMemberTests(facts: ProjectFacts): boolean {
  const hasTests = (path: string): boolean => /"scripts"\s*:[\s\S]*"test"\s*:/.test(facts.readFile?.(path) ?? '');
  return facts.filesNamed?.('package.json').some(hasTests) ?? false;
}
