import { expect, it } from 'vitest';
import { dagProject } from '../support/project.js';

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
  const tasks = [{ id: 'one' }, { id: 'two' }, { id: 'spare' }];
  const project = dagProject(tasks, { gates: { test: ['go', 'test', './...'] } }, files);
  expect((await project.alembic('execute', '--complete', 'one')).code).toBe(0);
  project.write({ 'cmd/hi/main.go': main('broken') });
  expect((await project.alembic('execute', '--complete', 'two')).code).toBe(1);
});
