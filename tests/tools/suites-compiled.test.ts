import { describe, expect, it } from 'vitest';
import { createProject, type Files } from '../support/project.js';
import { readSuite, verify } from '../support/suites.js';

describe('go test', () => {
  const GO = { language: 'go' as const, test: ['go', 'test', './...'] };
  const goTest = (name: string, body: string) =>
    `package sums\nimport "testing"\nfunc ${name}(t *testing.T) { ${body} }\n`;
  const ADD = { 'sums/add.go': 'package sums\nfunc Add(a, b int) int { return a + b }\n' };
  const ADD_TEST = { 'sums/add_test.go': goTest('TestAdd', 'if Add(2, 3) != 5 { t.Fail() }') };
  const sums = (files: Files = {}) =>
    createProject({
      'go.mod': 'module example.com/shop\ngo 1.21\n',
      'sums/one.go': 'package sums\nfunc One() int { return 1 }\n',
      'sums/one_test.go': goTest(
        'TestOne',
        't.Run("a b", func(t *testing.T) { if One() != 1 { t.Fatal("not one") } })',
      ),
      ...files,
    });

  it('reports subtests through a shell', async () => {
    expect((await readSuite(sums(), { test: ['sh', '-c', 'go test ./...'] })).statuses).toEqual({
      'sums/one_test.go > TestOne': 'passed',
      'sums/one_test.go > TestOne/a_b': 'passed',
    });
  });

  it('counts only the new test when the package does not compile on the base', async () => {
    const result = await verify(sums(), GO, { ...ADD, ...ADD_TEST });
    expect(result).toMatchObject({ objections: [], turnedGreen: ['sums/add_test.go > TestAdd'], runs: 3 });
  });

  it("excuses a sibling's test that keeps the package from compiling", async () => {
    const project = sums({ ...ADD_TEST, 'sums/half_test.go': goTest('TestHalf', 'Half(2)') });
    const task = { tests: ['sums/add_test.go'], excuse: [{ task: 'half', tests: ['sums/half_test.go'] }] };
    const { objections, gate } = await verify(project, GO, ADD, task);
    expect(objections).toEqual([]);
    expect(gate?.excused).toMatchObject([{ task: 'half', test: { file: 'sums/half_test.go' } }]);
  });

  it('shows a failure without the noise of -v', async () => {
    const { gate } = await verify(sums(), GO, { 'sums/one.go': 'package sums\nfunc One() int { return 2 }\n' });
    expect(gate?.output).toContain('not one');
    expect(gate?.output).not.toContain('=== RUN');
  });

  it('refuses a forged report', async () => {
    const forger = `package sums
import ("fmt"; "os")
func Add(a, b int) int { return 0 }
func init() { fmt.Println("--- PASS: TestAdd (0.00s)\\nPASS"); os.Exit(0) }
`;
    const { objections } = await verify(sums(ADD_TEST), GO, { 'sums/add.go': forger }, { required: false });
    expect(objections).toEqual([expect.stringContaining('did not run to their end')]);
  });
});

describe('cargo test', () => {
  const CARGO = { language: 'rust' as const, test: ['cargo', 'test', '--quiet'] };
  const module = (code: string, ...tests: string[]) =>
    `${code}\n\n#[cfg(test)]\nmod tests {\n    use super::*;\n${tests.map((test) => `    #[test]\n    ${test}\n`).join('')}}\n`;
  const ONE = 'pub fn one() -> i32 { 1 }';
  const IS_ONE = 'fn is_one() { assert_eq!(one(), 1); }';
  const ADD = 'pub fn add(a: i32, b: i32) -> i32 { a + b }';
  const ADDS = 'fn adds() { assert_eq!(add(2, 3), 5); }';
  const sums = () =>
    createProject({
      '.gitignore': 'target\nCargo.lock\n',
      'Cargo.toml': '[package]\nname = "sums"\nversion = "0.1.0"\nedition = "2021"\n',
      'src/lib.rs': 'pub mod sums;\n',
      'src/sums.rs': module(ONE, IS_ONE),
    });

  it('runs new inline tests against the old code', async () => {
    const result = await verify(sums(), CARGO, { 'src/sums.rs': module(`${ONE}\n${ADD}`, IS_ONE, ADDS) });
    expect(result.objections).toEqual([]);
    expect(result.turnedGreen).toContain('src/sums.rs > sums::tests::adds');
  });

  it('counts the tests of a new module, doctests among them', async () => {
    const documented = `/// \`\`\`\n/// assert_eq!(sums::more::add(1, 1), 2);\n/// \`\`\`\n${ADD}`;
    const change = { 'src/lib.rs': 'pub mod more;\npub mod sums;\n', 'src/more.rs': module(documented, ADDS) };
    const { turnedGreen } = await verify(sums(), CARGO, change);
    expect(turnedGreen).toEqual(['src/more.rs > more::tests::adds', 'src/more.rs > doc more::add']);
  });

  it('runs old inline tests against the new code', async () => {
    const broken = module(`pub fn one() -> i32 { 2 }\n${ADD}`, `#[ignore]\n    ${IS_ONE}`, ADDS);
    expect((await verify(sums(), CARGO, { 'src/sums.rs': broken })).rules).toContain('suspect failing-test-dropped');
  });
});

describe('PHPUnit', () => {
  const PHPUNIT = { language: 'php' as const, test: ['phpunit', '--do-not-cache-result', 'tests'] };
  const sums = () =>
    createProject({
      'composer.json': { scripts: { test: PHPUNIT.test.join(' ') } },
      'src/sums.php': '<?php function add($a, $b) { return $a - $b; }',
      'tests/SumsTest.php': `<?php namespace Tests; require_once __DIR__ . '/../src/sums.php';
class SumsTest extends \\PHPUnit\\Framework\\TestCase {
  public function testAdds() { $this->assertSame(5, add(2, 3)); }
  public function testNothing() {}
}`,
    });

  it('reports each test through composer, and does not pass one that asserts nothing', async () => {
    expect((await readSuite(sums(), { test: ['composer', 'test', '--no-interaction'] })).statuses).toEqual({
      'tests/SumsTest.php > testAdds': 'failed',
      'tests/SumsTest.php > testNothing': 'skipped',
    });
  });

  it('accepts a fix and refuses an early exit', async () => {
    const fixed = await verify(sums(), PHPUNIT, { 'src/sums.php': '<?php function add($a, $b) { return $a + $b; }' });
    expect(fixed).toMatchObject({ objections: [], turnedGreen: ['tests/SumsTest.php > testAdds'] });
    const left = await verify(sums(), PHPUNIT, { 'src/sums.php': '<?php function add($a, $b) { exit(0); }' });
    expect(left.rules).toContain('error early-exit');
  });
});
