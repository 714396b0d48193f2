import { basename } from 'node:path';
import { parse } from 'dotenv';
import { type Secret, secretsIn } from '../../../core/base/secrets/secrets.js';
import { randomParts } from '../../../core/base/secrets/values.js';

const DOTENV_NAME = /^\.env(?:rc)?(?:[._-].*)?$|\.env$|^\.dev\.vars$/;
const EXAMPLE_NAME = /(?:^|[._-])(?:example|sample|template|tmpl|tpl|dist|defaults?|schema)(?:[._-]|$)/i;
/** A module such as `.env.d.ts` is code. */
const CODE_NAME = /\.(?:[cm]?[jt]s|py|php|md)$/;

/** Git pathspecs that match at least every dotenv file. */
export const DOTENV_GLOBS = ['**/.env*', '**/*.env', '**/.dev.vars'];

export const isDotenv = (path: string): boolean => DOTENV_NAME.test(basename(path)) && !CODE_NAME.test(path);
export const isExample = (path: string): boolean => EXAMPLE_NAME.test(basename(path));

export const secretsOfDotenv = (path: string, text: string): Secret[] =>
  isDotenv(path) && !isExample(path) ? secretsIn(parse(text), 'dotenv') : [];

/**
 * The secrets in the dotenv files of an agent's work, which are given by path. An agent often writes an example file
 * and copies it, so words that an example also holds are a placeholder.
 */
export function secretsOfWrittenDotenvs(files: ReadonlyMap<string, string>): Secret[] {
  const examples = [...files].filter(([path]) => isDotenv(path) && isExample(path));
  const isPlaceholder = ({ value }: Secret): boolean =>
    randomParts(value).length === 0 && examples.some(([, text]) => text.includes(value));
  return [...files].flatMap(([path, text]) => secretsOfDotenv(path, text)).filter((secret) => !isPlaceholder(secret));
}
