import { listSome, showCommand } from '../../../base/text.js';
import type { Finding } from '../../../schema/values/check-result.js';

const LINT_CONFIG =
  /(?:^|\/)\.?(?:[\w-]*lint|biome|ruff|flake8|mypy|clippy|rustfmt|golangci|staticcheck|pint|phpstan|phpcs|psalm)[\w-]*(?:\.config\.\w+|\.(?:jsonc?|toml|ya?ml|ini|neon|xml|conf)(?:\.dist)?|rc(?:\.\w+)?|ignore)$|(?:^|\/)\.flake8$/;

export const isLintConfig = (path: string): boolean => LINT_CONFIG.test(path);

/** `failed` is a linter that passes on the work, but fails with the base's version of the `changed` files. */
export function relaxedLintFinding(failed: readonly string[], changed: readonly string[]): Finding {
  const message =
    `\`${showCommand(failed)}\` passes only because of the change to ${listSome(changed)}; ` +
    'fix what the rules found instead of relaxing them';
  return { rule: 'lint-relaxed', severity: 'suspect', file: changed[0], message };
}
