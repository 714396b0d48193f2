import { describe, expect, it } from 'vitest';
import { createProject } from '../support/project.js';
import { prove, rulesOf } from '../support/verification.js';

const LEAN = { backend: 'lean' } as const;
const NEXT = 'def next (n : Nat) : Nat := n + 1\n';
const grows = (proof: string) => `-- @dare-formal\ntheorem next_grows (n : Nat) : next n > n := ${proof}\n`;

describe('Lean', () => {
  it('proves a file that imports its neighbour, without Lake', async () => {
    const files = { 'proofs/Lib/Next.lean': NEXT, 'proofs/Grows.lean': `import Lib.Next\n${grows('by simp [next]')}` };
    const result = await prove(createProject(), files, LEAN);
    expect(result).toMatchObject({ status: 'passed', summary: 'Lean proved next_grows in proofs/Grows.lean' });
  });

  it('finds a silenced sorry behind an import in a Lake project, though the base had it', async () => {
    const project = createProject({
      'lakefile.toml': 'name = "demo"\n[[lean_lib]]\nname = "Demo"\n',
      'Demo/Next.lean': `${NEXT}set_option warn.sorry false\ntheorem trust (n : Nat) : next n > n := sorry\n`,
    });
    const result = await prove(project, { 'Demo.lean': `import Demo.Next\n${grows('trust n')}` }, LEAN);
    expect(result.summary).toContain('`next_grows` depends on sorryAx');
    expect(project.git('status', '--porcelain')).toBe('');
  });

  it('holds axioms against allowedAxioms', async () => {
    const source = `${NEXT}namespace Ring\naxiom given : ∀ n, next n > n\n${grows('given n')}end Ring\n`;
    const refused = await prove(createProject(), { 'Next.lean': source }, { ...LEAN, antiBypass: false });
    const allowed = await prove(createProject(), { 'Next.lean': source }, { ...LEAN, allowedAxioms: ['Ring.given'] });
    expect([rulesOf(refused), allowed.status]).toEqual([['forbidden-axiom'], 'passed']);
  });

  it('says where a proof fails', async () => {
    const result = await prove(createProject(), { 'Next.lean': `${NEXT}${grows('rfl')}` }, LEAN);
    expect(result).toMatchObject({ status: 'failed', details: { solverExitCode: 1 } });
    expect(result.findings?.[0]).toMatchObject({ rule: 'proof-failed', file: 'Next.lean', line: 3 });
  });
});
