import { describe, expect, it } from 'vitest';
import { createProject } from '../../../../support/project.js';
import { callsTo, onlyOnPath, prove, rulesOf } from '../../../../support/verification.js';

/** The provers here are fakes that print what the real ones document. */
function projectWith(programs: Record<string, string>) {
  const project = createProject();
  onlyOnPath(project, programs);
  return project;
}

const DAFNY = { 'a.dfy': '// @dare-formal\nmethod One() returns (r: int) ensures r == 1 { r := 1; }\n' };
const VERUS = { 'a.rs': 'verus! {\n// @dare-formal\nfn one() -> (r: u8) ensures r == 1 { 1 }\n}\n' };

it('runs nothing when no target is marked', async () => {
  const project = projectWith({ dafny: '' });
  const result = await prove(project, { 'a.dfy': 'method Unmarked() {}\n' });
  expect([result.status, callsTo(project)]).toEqual(['not-applicable', []]);
});

it.each(['dafny', 'verus', 'lean'] as const)('errors when a target is marked and %s is missing', async (backend) => {
  const result = await prove(projectWith({}), DAFNY, { backend });
  expect(result).toMatchObject({ status: 'errored', cause: 'formal-tool-missing' });
});

describe('Dafny 4', () => {
  const dafny = (ending: string) => `
    if (args.includes('--version')) exit(0, '4.11.0');
    if (args.includes('--help')) exit(0, '--allow-warnings\\n--verification-time-limit <seconds>');
    const finished = '\\nDafny program verifier finished with ';
    ${ending};`;

  it('is called with its own flags', async () => {
    const project = projectWith({ dafny: dafny("exit(0, finished + '1 verified, 0 errors')") });
    expect(await prove(project, DAFNY)).toMatchObject({ status: 'passed', summary: 'Dafny proved One in a.dfy' });
    expect(callsTo(project).at(-1)).toEqual([
      'verify',
      '--allow-warnings',
      '--verification-time-limit',
      '120',
      './a.dfy',
    ]);
  });

  it.each([
    ["exit(0, finished + '0 verified, 0 errors')", 'failed', 'verified nothing'],
    ["exit(0, finished + '3 verified, 0 errors, 1 out of resource')", 'failed', 'out of resource'],
    ["exit(3, finished + '1 verified, 0 errors')", 'failed', 'exited with code 3'],
    [
      "exit(4, 'a.dfy(2,7): Error: could not be proved' + finished + '0 verified, 1 error')",
      'failed',
      'a.dfy:2: could',
    ],
    ["exit(1, 'a.dfy(1,0): Error: Z3 is not found. Please provide a path')", 'errored', 'left no report'],
  ])('does not pass on %s', async (ending, status, summary) => {
    const result = await prove(projectWith({ dafny: dafny(ending) }), DAFNY);
    expect(result).toMatchObject({ status, summary: expect.stringContaining(summary) });
  });

  it('fails a proof that outlasts proofTimeoutSeconds', async () => {
    const project = projectWith({ dafny: dafny('setInterval(() => {}, 1000)') });
    const result = await prove(project, DAFNY, { proofTimeoutSeconds: 0.2 });
    expect(result).toMatchObject({ status: 'failed', details: { solverExitCode: 124 } });
  });
});

describe('Verus', () => {
  const run = async (results: object, stderr = '') => {
    const stdout = JSON.stringify(JSON.stringify({ 'verification-results': results }));
    const verus = `if (args[0] === '--version') exit(0);
      fs.writeSync(2, ${JSON.stringify(stderr)});
      exit(${stderr ? 1 : 0}, ${stdout});`;
    const project = projectWith({ verus });
    return { result: await prove(project, VERUS, { backend: 'verus' }), call: callsTo(project).at(-1) };
  };

  it('proves the marked file, with cheating forbidden', async () => {
    const { result, call } = await run({ success: true, verified: 1, errors: 0 });
    expect(result).toMatchObject({ status: 'passed', details: { proved: [{ file: 'a.rs', symbol: 'one' }] } });
    expect(call).toEqual(['./a.rs', '--crate-type=lib', '--crate-name', 'proof', '--output-json', '--no-cheating']);
  });

  it('says where a proof fails', async () => {
    const stderr = 'error: postcondition not satisfied\n --> ./a.rs:3:29\n';
    const { result } = await run({ success: false, verified: 0, errors: 1 }, stderr);
    expect(result.summary).toBe('a.rs:3: postcondition not satisfied');
  });

  it('does not pass a partial run', async () => {
    const { result } = await run({ verified: 1, errors: 0, 'is-verifying-entire-crate': false });
    expect(rulesOf(result)).toEqual(['proof-failed']);
  });
});
