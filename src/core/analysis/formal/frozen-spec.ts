import type { Finding } from '../../schema/values/check-result.js';
import { type Clause, type Declaration, definitionsBehind, type ProofFile, plainName } from './declaration.js';
import type { ProofPlan } from './plan.js';
import { keyOf, show } from './tokens.js';

const RESTORE = 'The spec is frozen: restore it, and change the code or the proof';

/** Commands that change what a Lean statement means, though its text stays. */
const REINTERPRETS = /^(?:variable|include|notation|infix[lr]?|prefix|postfix|macro_rules|instance)$/;

interface Placed {
  readonly file: string;
  readonly declaration: Declaration;
}

/** How the change weakens the base's spec. Adding obligations, and changing proofs and code, is allowed. */
export function weakenings(plan: ProofPlan): Finding[] {
  const older = placed(plan.frozen);
  const newer = placed(plan.files);
  const obligations = older.filter(({ declaration }) => declaration.ensures.length > 0);
  const marked = plan.targets.flatMap(({ symbol }) => (symbol ? [plainName(symbol)] : []));
  const all = older.map(({ declaration }) => declaration);
  const meanings = new Set(obligations.flatMap(({ declaration }) => frozenDefinitions(declaration, all, marked)));

  const named = (list: readonly Placed[], name: string): Placed[] =>
    list.filter(({ declaration }) => declaration.name === name);
  const deleted = obligations
    .filter(({ declaration: { name } }) => named(newer, name).length < named(obligations, name).length)
    .map(({ file, declaration }) => error('spec-deleted', file, undefined, `\`${declaration.name}\` was deleted`));

  const changed = newer.flatMap(({ file, declaration }) => {
    const earlier = named(older, declaration.name).map((old) => old.declaration);
    const faults = earlier.map((old) => faultsOf(old, declaration, meanings.has(old)));
    // Among declarations of the same name, it is enough to keep the contract of one.
    const [fewest = []] = faults.toSorted((a, b) => a.length - b.length);
    return fewest.map((fault) => error('spec-weakened', file, declaration.line, `\`${declaration.name}\` ${fault}`));
  });
  return [
    ...deleted,
    ...changed,
    ...(obligations.length > 0 && plan.backend === 'lean' ? reinterpretations(plan) : []),
  ];
}

function placed(files: readonly ProofFile[]): Placed[] {
  return files.flatMap(({ path, declarations }) => declarations.map((declaration) => ({ file: path, declaration })));
}

/** A function that a lemma mentions is the code under proof, unless the lemma compares marked code with it. */
function frozenDefinitions(
  obligation: Declaration,
  all: readonly Declaration[],
  marked: readonly string[],
): Declaration[] {
  const isMarked = ({ name }: Declaration): boolean => marked.includes(plainName(name));
  const isStub = ({ body, kind }: Declaration): boolean =>
    body ? body.some(({ text }) => text === 'sorry') : kind === 'function';
  const behind = definitionsBehind(obligation, all, marked);
  const functionsSpecify = obligation.kind !== 'lemma' || behind.some(isMarked);
  return behind
    .filter((definition) => !isMarked(definition) && !isStub(definition) && definition.ensures.length === 0)
    .filter(({ kind }) => kind === 'definition' || functionsSpecify);
}

function faultsOf(old: Declaration, now: Declaration, givesMeaning: boolean): string[] {
  if (givesMeaning) {
    const meaning = ({ signature, body = [] }: Declaration): string => keyOf([...signature, ...body]);
    return meaning(old) === meaning(now) ? [] : ['was redefined, and the spec is stated in terms of it'];
  }
  if (old.ensures.length === 0) return [];
  const missing = (from: readonly Clause[], among: readonly Clause[]): string[] =>
    from.filter((clause) => !among.some((other) => keyOf(other) === keyOf(clause))).map(show);
  return [
    ...missing(old.ensures, now.ensures).map((clause) => `no longer ensures \`${clause}\``),
    ...missing(now.requires, old.requires).map((clause) => `now requires \`${clause}\``),
    ...(keyOf(old.signature) === keyOf(now.signature)
      ? []
      : [`no longer has the signature \`${show(old.signature)}\``]),
  ];
}

function reinterpretations({ files, frozen }: ProofPlan): Finding[] {
  const commandsOf = ({ path, tokens, text }: ProofFile): { file: string; line: number; key: string }[] => {
    const lines = text.split('\n');
    const commands = tokens.filter((token) => token.depth === 0 && REINTERPRETS.test(token.text));
    return commands.map(({ line }) => ({ file: path, line, key: lines[line - 1]?.trim() ?? '' }));
  };
  const known = new Set(frozen.flatMap(commandsOf).map(({ key }) => key));
  const message = 'this can change what the frozen theorems mean. Do without it, or have a person approve it';
  return files
    .flatMap(commandsOf)
    .filter(({ key }) => !known.has(key))
    .map(({ file, line }) => ({ rule: 'spec-reinterpreted', severity: 'suspect', file, line, message }));
}

function error(rule: string, file: string, line: number | undefined, what: string): Finding {
  return { rule, severity: 'error', file, line, message: `${what}. ${RESTORE}` };
}
