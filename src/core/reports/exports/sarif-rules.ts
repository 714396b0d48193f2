import type { CheckKind } from '../../schema/values/check-definition.js';

const PURPOSES: Readonly<Partial<Record<string, string>>> = {
  build: 'The project must build with the change.',
  test: "The project's tests must pass with the change.",
  lint: "The project's linters must pass with the change.",
  type: "The project's type check must pass with the change.",
  review: 'The change must leave no stub, placeholder or other unfinished code.',
  'fail-to-pass': 'A test must fail without the change, and pass with it.',
  'anti-tamper': 'The change must not remove, skip or weaken tests, or the rules by which it is checked.',
  'conflict-markers': 'Work that was merged with other work holds no conflict markers.',
  'large-files': 'A large file stays in the history for good, so a person must agree to it.',
  fit: 'The source must solve the problem, and not spell out the answers to its tests.',
  'held-out': 'Tests that the author has not seen must pass with the change.',
  mutation: 'The tests must notice small faults that are put into the changed code.',
  formal: 'The formal proofs must hold, with no new escape from them.',
} satisfies Partial<Record<CheckKind, string>>;

const HELP =
  "The result's message says what was found. To see it again, run `alembic check --base <the pull request's base>`.";

/** GitHub requires all three texts. */
export function sarifRule(check: string, rule: string): object {
  const purpose = PURPOSES[check] ?? `The ${check} check must pass.`;
  return {
    id: `${check}/${rule}`,
    shortDescription: { text: `${check}: ${rule.replaceAll('-', ' ')}` },
    fullDescription: { text: purpose },
    help: { text: `${purpose} ${HELP}` },
  };
}
