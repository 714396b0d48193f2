import type { FormalBackend } from '../../schema/values/settings.js';
import type { Declaration, ProofFile } from './declaration.js';
import { keyOf, type Token } from './tokens.js';

interface Rule {
  readonly rule: string;
  /** Matched at each token, against it and the next few joined by spaces. */
  readonly pattern: RegExp;
  readonly what: string;
  /** With this escape, nothing at all is proved about the declaration. */
  readonly voids?: boolean;
  /** It is harmless in a declaration that promises nothing, such as a test or `Main`. */
  readonly needsPromise?: boolean;
}

export interface Escape extends Omit<Rule, 'pattern'> {
  readonly file: string;
  readonly line: number;
  readonly owner: Declaration | undefined;
  /** Equal when the escape was only moved. */
  readonly key: string;
}

const LOOKAHEAD_TOKENS = 12;

const ASSUME: readonly Rule[] = [
  { rule: 'assume', pattern: /^assume (?:\{ : \w+ \} )?(?:\( )*false /, what: '`assume false`', voids: true },
  { rule: 'assume', pattern: /^assume /, what: '`assume`' },
];

/**
 * Provers gain attributes with each release, so these list the harmless ones: hints to the solver, and settings of the
 * compiler or the editor that leave what is proved as it is. Any other attribute is an escape.
 */
const HARMLESS = {
  dafny: `trigger nowarn induction inductionTrigger fuel opaque opaque_reveal transparent tailrecursion tailrecursive test
    testEntry main print error timeLimit timeLimitMultiplier rlimit resource_limit resourceLimit isolate isolate_assertions
    isolateAssertions split split_here focus vcs_\\w+ vcs[A-Z]\\w+ subsumption autotriggers matchingloop heapQuantifier
    nativeType native\\w+ id priority contradiction concurrent autoRevealDependencies disableNonlinearArithmetic
    disable_nonlinear_arithmetic verify(?=\\s(?:\\(\\s)?true)`,
  verus: `opaque opaque_outside_module inline when_used_as_spec spinoff_prover rlimit nonlinear integer_ring bit_vector
    loop_isolation memoize truncate ext_equal decreases_by recommends_by type_invariant reject_recursive_types\\w*
    accept_recursive_types no_auto_trigger trigger auto spec proof exec verify custom_err custom_req_err allow_in_spec`,
};
const noneOf = (names: string): string => `(?!(?:${names.split(/\s+/).join('|')}) )`;
const VERUS_ENDLESS = '(?:exec_allows_no_decreases_clause|assume_termination)';
const UNKNOWN_ATTRIBUTE = { rule: 'unknown-attribute', what: 'an attribute that may relax what is proved' };

const RULES: Record<FormalBackend, readonly Rule[]> = {
  dafny: [
    ...ASSUME,
    { rule: 'assume', pattern: /^expect /, what: '`expect`, which the verifier assumes', needsPromise: true },
    { rule: 'assume', pattern: /^free (?:requires|ensures|invariant) /, what: 'a `free` clause' },
    { rule: 'assume', pattern: /^(?:\{ : autoReq|@ AutoRequires) /, what: 'an attribute that adds preconditions' },
    { rule: 'axiom', pattern: /^(?:\{ : (?:axiom|extern)|@ (?:Axiom|Extern)) /, what: 'an axiom', voids: true },
    {
      rule: 'verify-off',
      pattern: /^(?:\{ : (?:verify (?!true)|(?:only|ignore|inline|selective_checking) )|@ Verify)/,
      what: 'an attribute that switches verification off',
      voids: true,
    },
    { rule: 'verify-off', pattern: /^# (?:if|elsif) /, what: '`#if`, which hides code from the verifier' },
    {
      rule: 'termination-off',
      pattern: /^decreases \* /,
      what: 'an exemption from proving termination',
      needsPromise: true,
    },
    { rule: 'termination-off', pattern: /^\{ : termination false /, what: 'an exemption from proving termination' },
    { ...UNKNOWN_ATTRIBUTE, pattern: new RegExp(`^(?:\\{ :|@) ${noneOf(HARMLESS.dafny)}`, 'i') },
  ],
  verus: [
    ...ASSUME,
    { rule: 'admit', pattern: /^admit \( /, what: '`admit()`', voids: true },
    { rule: 'assume', pattern: /^(?:assume_|assume_specification|assume_new) /, what: 'an assumed specification' },
    { rule: 'axiom', pattern: /^axiom fn /, what: 'an axiom', voids: true },
    {
      rule: 'verify-off',
      pattern: /^(?:verifier|verus_verify) (?:::|\() external/,
      what: 'an attribute that switches verification off',
      voids: true,
    },
    { rule: 'verify-off', pattern: /^# (?:! )?\[ cfg \( (?!test \))/, what: '`cfg`, which can hide code from Verus' },
    {
      rule: 'termination-off',
      pattern: new RegExp(`^${VERUS_ENDLESS} `),
      what: 'an exemption from proving termination',
    },
    {
      ...UNKNOWN_ATTRIBUTE,
      pattern: new RegExp(`^(?:verifier|verus_verify) (?:::|\\() ${noneOf(`${HARMLESS.verus} ${VERUS_ENDLESS}`)}`),
    },
  ],
  lean: [
    { rule: 'sorry', pattern: /^(?:sorry|sorryAx) /, what: '`sorry`', voids: true },
    { rule: 'admit', pattern: /^admit /, what: '`admit`', voids: true },
    { rule: 'axiom', pattern: /^axiom /, what: 'an axiom' },
    { rule: 'verify-off', pattern: /^set_option debug \. (?!skipKernelTC)/, what: 'a debugging option of the kernel' },
    { rule: 'verify-off', pattern: /^# exit /, what: '`#exit`, after which nothing is checked' },
    {
      rule: 'verify-off',
      pattern: /^(?:skipKernelTC|addDeclWithoutChecking|run_cmd|run_elab|run_meta|run_tac|modifyEnv|setEnv) /,
      what: 'a way round the kernel',
    },
    {
      rule: 'verify-off',
      pattern: /^(?:implemented_by|[[,] (?:extern|csimp)) /,
      what: 'an attribute that runs other code than the code that is proved',
    },
  ],
};

/** Everything in the file that makes a prover accept what it has not checked. */
export function escapesIn(backend: FormalBackend, { path, tokens, declarations }: ProofFile): Escape[] {
  const owners = new Map(declarations.flatMap((owner) => owner.tokens.map((token) => [token, owner] as const)));
  const written = tokens.flatMap((token, index): Escape[] => {
    const ahead = tokens.slice(index, index + LOOKAHEAD_TOKENS);
    const code = `${keyOf(ahead)} `;
    const rule = RULES[backend].find(({ pattern }) => pattern.test(code));
    const owner = owners.get(token);
    if (!rule || (rule.needsPromise && owner?.ensures.length === 0)) return [];
    return [{ ...rule, file: path, line: token.line, owner, key: `${owner?.name} ${statementAt(tokens, index)}` }];
  });
  const bodiless = backend === 'dafny' ? declarations.filter(({ body, ensures }) => !body && ensures.length > 0) : [];
  const assumed = bodiless.map((owner) => ({
    rule: 'axiom',
    what: 'a contract without a body, which is an axiom',
    voids: true,
    file: path,
    line: owner.line,
    owner,
    key: keyOf(owner.tokens),
  }));
  return [...written, ...assumed];
}

/** From the token to the end of its statement or line. */
function statementAt(tokens: readonly Token[], index: number): string {
  const line = tokens[index]?.line;
  let end = index;
  while (end < tokens.length && tokens[end]?.line === line && tokens[end]?.text !== ';') end++;
  return keyOf(tokens.slice(index, end));
}
