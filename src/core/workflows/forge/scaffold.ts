// Offline, the steps are filled in from the list of the repository's files, and state only what that list shows.

import { roleOf } from '../../analysis/paths/paths.js';
import { listSome, oneLine, plural, showCommand } from '../../base/text.js';
import type { Answered } from '../../schema/events/forge.js';
import { commandsOfGates, gatesOf } from '../../schema/values/gates.js';
import type { Toolchain } from '../../schema/values/toolchain.js';

const SLUG_WORDS = 5;
const SLUG_CHARS = 40;

function wordsOf(text: string): string[] {
  const plain = text.normalize('NFKD').replace(/\p{M}/gu, '');
  return plain.toLowerCase().match(/[a-z0-9]+/g) ?? [];
}

/** Safe as a folder, a file name and a unit's id. */
export function slugOf(prompt: string): string {
  return wordsOf(prompt).slice(0, SLUG_WORDS).join('-').slice(0, SLUG_CHARS).replace(/-$/, '') || 'work';
}

/** Beside the project's other tests in its language, and named as its runner expects. */
function testPathFor(slug: string, { language }: Toolchain, tests: readonly string[]): string {
  const snake = slug.replaceAll('-', '_');
  const first = (name: RegExp): string | undefined => tests.find((path) => name.test(path));
  const folder = (name: RegExp, usual: string): string => first(name)?.replace(/[^/]*$/, '') ?? usual;
  switch (language) {
    case 'node': {
      const suffix = /\.(?:test|spec)\.\w+$/;
      return `${folder(suffix, 'test/')}${slug}${first(suffix)?.match(suffix)?.[0] ?? '.test.js'}`;
    }
    case 'python':
      return `${folder(/(?:^|\/)test_[^/]*\.py$/, 'tests/')}test_${snake}.py`;
    case 'go':
      return `${folder(/_test\.go$/, '')}${snake}_test.go`;
    case 'rust':
      return `tests/${snake}.rs`;
    case 'php': {
      const className = slug.replace(/(?:^|-)(.)/g, (_, letter: string) => letter.toUpperCase());
      return `${folder(/Test\.php$/, 'tests/')}${className}Test.php`;
    }
    case undefined:
      return `tests/${slug}.sh`;
  }
}

/** The proof asks for a test file that the tree does not have, so it cannot pass before the work. */
function newTest(slug: string, toolchain: Toolchain, files: readonly string[]): { path: string; proof: string } {
  const tests = files.filter((file) => roleOf(file) === 'test');
  let path = testPathFor(slug, toolchain, tests);
  for (let number = 2; files.includes(path); number++) path = testPathFor(`${slug}-${number}`, toolchain, tests);
  const command = toolchain.language ? toolchain.test : ['bash', path];
  return { path, proof: `${showCommand(['test', '-s', path])} && ${showCommand(command)}` };
}

function factsOf(prompt: string, toolchain: Toolchain, files: readonly string[]): string {
  const words = new Set(wordsOf(prompt).filter((word) => word.length > 3));
  const related = files.filter((file) => wordsOf(file).some((word) => words.has(word)));
  const top = [...new Set(files.map((file) => file.replace(/\/.*/s, '/')))];
  const tests = files.filter((file) => roleOf(file) === 'test');
  const facts = [
    `Stack: ${toolchain.stack ?? 'none; the config names its gates'}`,
    `${plural(files.length, 'file')}, under: ${listSome(top, 20)}`,
    `Tests: ${listSome(tests, 10) || 'none'}`,
    `Paths that share a word with the request: ${listSome(related, 20) || 'none'}`,
  ];
  return facts.map((fact) => `- ${oneLine(fact, 2000)}`).join('\n');
}

export function scaffold(prompt: string, toolchain: Toolchain, files: readonly string[]): Answered[] {
  const title = oneLine(prompt, 80);
  const id = slugOf(prompt);
  const { path, proof } = newTest(id, toolchain, files);
  const tested = `${path} tests the new behaviour, and passes`;
  const gates = commandsOfGates(gatesOf(toolchain)).map((argv) => `\`${showCommand(argv)}\` passes`);
  const unit = {
    ...{ id, title, prompt: `${prompt}\n\nTest it in ${path}.`, proof: [proof], fulfills: ['VAL-001'] },
    ...{ dependsOn: [], addsTests: true, changesTests: [], markers: [] },
  };
  return [
    { step: 'grill', answer: { summary: prompt, inScope: [], outOfScope: [], acceptance: [tested], questions: [] } },
    { step: 'research', answer: { findings: factsOf(prompt, toolchain, files), constraints: gates, risks: [] } },
    {
      step: 'prototype',
      answer: { needed: false, reason: 'Whether one is needed was not looked into.', findings: [] },
    },
    { step: 'prd', answer: { requirements: prompt, assertions: [{ title, check: tested }] } },
    { step: 'issues', answer: { milestones: [{ id: 'm1', units: [unit] }] } },
    { step: 'goal', answer: { title, summary: prompt, doneWhen: [tested, ...gates] } },
    { step: 'review', answer: { defects: [] } },
  ];
}
