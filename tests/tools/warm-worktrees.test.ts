import { expect, it } from 'vitest';
import { dagProject } from '../support/project.js';

const TASKS = [{ id: 'one' }, { id: 'two' }, { id: 'spare' }];
const main = (word: string) => `package main\n\nimport "os"\n\nfunc main() { os.Stdout.WriteString("${word}") }\n`;
const RUNS_PROGRAM = `package e2e

import (
	"os/exec"
	"testing"
)

func TestHi(t *testing.T) {
	if out, _ := exec.Command("go", "run", "../cmd/hi").Output(); string(out) != "hi" {
		t.Fatalf("got %q", out)
	}
}
`;

it("does not pass on Go's cached result for a test that runs the changed program", async () => {
  const files = { 'go.mod': 'module x\n\ngo 1.21\n', 'cmd/hi/main.go': main('hi'), 'e2e/e2e_test.go': RUNS_PROGRAM };
  const project = dagProject(TASKS, { gates: { test: ['go', 'test', './...'] } }, files);
  expect((await project.alembic('execute', '--complete', 'one')).code).toBe(0);
  project.write({ 'cmd/hi/main.go': main('broken') });
  expect((await project.alembic('execute', '--complete', 'two')).code).toBe(1);
});

it("leaves a Makefile's own GOFLAGS alone, and still reads each test", async () => {
  const tagged = `//go:build integration\n\n${RUNS_PROGRAM}`;
  const Makefile =
    'GOFLAGS ?= -tags=integration\nbuild:\n\tgo build $(GOFLAGS) ./cmd/...\ntest:\n\tgo test $(GOFLAGS) ./...\n';
  const files = {
    'go.mod': 'module x\n\ngo 1.21\n',
    'cmd/hi/main.go': main('hi'),
    'e2e/e2e_test.go': tagged,
    Makefile,
  };
  const config = { gates: { build: ['make', 'build'], test: ['make', 'test'] }, verification: { enabled: true } };
  const project = dagProject([{ id: 'one' }, { id: 'spare' }], config, { ...files, '.gitignore': '/hi\n' });
  project.write({ 'cmd/hi/main.go': main('broken') });
  const { code, stdout, stderr } = await project.alembic('execute', '--complete', 'one');
  expect([code, stdout + stderr]).toEqual([1, expect.stringContaining('e2e/e2e_test.go > TestHi')]);
});

it("does not pass on cargo's old build when a file is added to a folder that a macro reads", async () => {
  const manifest = (name: string, rest: string) =>
    `[package]\nname = "${name}"\nversion = "0.1.0"\nedition = "2021"\n${rest}`;
  const files = {
    '.gitignore': 'target\nCargo.lock\n',
    'Cargo.toml': manifest('x', '[dependencies]\nm = { path = "m" }\n'),
    'm/Cargo.toml': manifest('m', '[lib]\nproc-macro = true\n'),
    'm/src/lib.rs': `#[proc_macro]
      pub fn count(_: proc_macro::TokenStream) -> proc_macro::TokenStream {
        std::fs::read_dir("migrations").unwrap().count().to_string().parse().unwrap()
      }`,
    'src/lib.rs': '#[test]\nfn one() { assert_eq!(m::count!(), 1); }\n',
    'migrations/1.sql': '',
  };
  const project = dagProject(TASKS, { gates: { test: ['cargo', 'test', '--offline', '--lib'] } }, files);
  expect((await project.alembic('execute', '--complete', 'one')).code).toBe(0);
  project.write({ 'migrations/2.sql': '' });
  expect((await project.alembic('execute', '--complete', 'two')).code).toBe(1);
});

it('keeps no package that a gate put in the Python environment', async () => {
  const site = `$(python3 -c 'import sysconfig; print(sysconfig.get_path("purelib"))')`;
  const gates = {
    build: ['sh', '-c', `[ ! -f wanted ] || touch ${site}/extra.py`],
    test: ['python3', '-c', 'import extra'],
  };
  const files = { 'requirements.txt': '', wanted: '', '.gitignore': '.env\n', '.worktreeinclude': '.env\n' };
  const project = dagProject(TASKS, { gates }, files);
  project.write({ '.env': 'A=1' });
  expect((await project.alembic('execute', '--complete', 'one')).code).toBe(0);
  project.write({ wanted: null });
  expect((await project.alembic('execute', '--complete', 'two')).code).toBe(1);
});
