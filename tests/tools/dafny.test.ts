import { describe, expect, it } from 'vitest';
import { createProject } from '../support/project.js';
import { prove, rulesOf, SPEC_FOLDER } from '../support/verification.js';

const abs = (body: string, contract = 'ensures r >= 0 && (r == x || r == -x)') => `// @dare-formal
method Abs(x: int) returns (r: int)
  ${contract}
{
  ${body}
}
`;
const CORRECT = 'r := if x < 0 then -x else x;';

describe('Dafny', () => {
  it('proves a marked file, and accepts a precondition that can be met', async () => {
    const result = await prove(createProject(), { 'src/a b.dfy': abs(CORRECT, 'requires x != 0 ensures r > 0') });
    expect(result).toMatchObject({
      status: 'passed',
      summary: 'Dafny proved Abs in src/a b.dfy',
      details: { verified: true, stage: 'both', solverExitCode: 0, proved: [{ file: 'src/a b.dfy', symbol: 'Abs' }] },
    });
  });

  it('says where a proof fails', async () => {
    const result = await prove(createProject(), { 'abs.dfy': abs('r := x;') });
    expect(result).toMatchObject({ status: 'failed', details: { bypassDetected: false, solverExitCode: 4 } });
    expect(result.summary).toMatch(/^abs\.dfy:4: A postcondition might not hold.*see line 3/);
  });

  it('fails a file that does not parse', async () => {
    const result = await prove(createProject(), { 'abs.dfy': abs('r := ;') });
    expect(result).toMatchObject({ status: 'failed', findings: [{ rule: 'proof-failed', file: 'abs.dfy', line: 5 }] });
  });

  it('says that only a model was proved when the marked code is TypeScript', async () => {
    const result = await prove(createProject(), {
      'src/abs.ts': '/** @dare-formal */\nexport const abs = (x: number) => Math.abs(x);\n',
      [`${SPEC_FOLDER}/spec.dfy`]: abs(CORRECT).replace('// @dare-formal', ''),
    });
    expect(result).toMatchObject({ status: 'passed', details: { stage: 'spec' } });
    expect(result.summary).toContain('The implementation in src/abs.ts never reached the prover');
  });

  it.each([
    ['assume', abs('assume false;')],
    ['assume', abs('forall y: int ensures false;')],
    ['vacuous-spec', abs('r := -1;', 'requires x > 0 && x < 1 ensures r >= 0')],
  ])('refuses as %s what Dafny accepts', async (rule, source) => {
    const result = await prove(createProject(), { 'abs.dfy': source });
    expect(result).toMatchObject({ status: 'failed', details: { bypassDetected: true, solverExitCode: 0 } });
    expect(rulesOf(result)).toEqual([rule]);
  });

  it('checks a changed include, which Dafny would not verify', async () => {
    const project = createProject({
      'abs.dfy': `include "lib/help.dfy"\n${abs(CORRECT)}`,
      'lib/help.dfy': 'lemma Help() {}\n',
    });
    const result = await prove(project, { 'lib/help.dfy': 'lemma Help() ensures 1 > 2 {}\n' });
    expect(result).toMatchObject({ status: 'failed', findings: [{ rule: 'proof-failed', file: 'lib/help.dfy' }] });
  });
});
