import { readFileSync, writeFileSync } from 'node:fs';
import { normalize } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { parentPort, workerData } from 'node:worker_threads';
import type { Settings } from './settings.js';
import { Suite } from './suite.js';
import { takeSurvey } from './survey.js';
import { type Suspect, Trials } from './trials.js';

/** Kept in Stryker's sandbox, for the worker that follows one that hung. */
const SURVEY = 'survey.bin';

const { compiled, settings }: { compiled: Map<string, string>; settings: Settings } = workerData;
const suite = new Suite(compiled);
let trials: Trials | undefined;

async function answer(question: 'survey' | Suspect): Promise<object> {
  if (question !== 'survey') {
    const allow = (ms: number) => parentPort?.postMessage(ms);
    trials ??= new Trials(suite, deserialize(readFileSync(SURVEY)), settings.budget, allow);
    return trials.try(question);
  }
  const isWanted = (path: string) => settings.tests.some((prefix) => path.startsWith(normalize(prefix)));
  const files = [...compiled.keys()].filter((path) => path.endsWith('.test.ts') && isWanted(path));
  const { survey, result, warnings } = await takeSurvey(suite, files);
  writeFileSync(settings.leftOut, warnings.map((line) => `${line}\n`).join(''));
  writeFileSync(SURVEY, serialize(survey));
  return result;
}

// Only a test that fails kills a mutant.
process.on('unhandledRejection', () => {});
parentPort?.on('message', async (question) => {
  const failed = (error: Error) => ({ status: 'error', errorMessage: error.stack });
  parentPort?.postMessage(await answer(question).catch(failed));
});
