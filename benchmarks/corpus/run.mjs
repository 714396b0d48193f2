import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import pLimit from 'p-limit';
import picomatch from 'picomatch';
import { judge, judgeBothWays } from './runner/judge.mjs';
import { loadCases } from './runner/load.mjs';
import { renderScore, renderValidation, score } from './runner/report.mjs';
import { createValidator } from './runner/validate.mjs';

const USAGE =
  'usage: node benchmarks/corpus/run.mjs [folder] [--filter GLOB] [--json] [--validate] [--selection] [--jobs N] [-- EXAMINER...]';
const OPTIONS = {
  filter: { type: 'string', multiple: true, default: ['**'] },
  json: { type: 'boolean', default: false },
  validate: { type: 'boolean', default: false },
  selection: { type: 'boolean', default: false },
  jobs: { type: 'string', default: '1' },
};

async function main() {
  const end = process.argv.includes('--') ? process.argv.indexOf('--') : process.argv.length;
  const examiner = process.argv.slice(end + 1);
  const { values, positionals } = parseArgs({
    args: process.argv.slice(2, end),
    options: OPTIONS,
    allowPositionals: true,
  });
  const folder = positionals[0] ?? fileURLToPath(new URL('dev', import.meta.url));
  const isSelected = picomatch(values.filter);
  const cases = loadCases(folder).filter((entry) => isSelected(entry.id));
  if (cases.length === 0) throw new Error(`no case in ${folder} matches; ids read project/label/family/name`);

  const examine = values.validate
    ? createValidator()
    : (entry) => (values.selection ? judgeBothWays : judge)({ ...entry, examiner });
  // In random order, so that an examiner learns nothing from when a call comes.
  const shuffled = cases.map((entry) => ({ entry, key: Math.random() })).sort((a, b) => a.key - b.key);
  const results = await pLimit(Number(values.jobs)).map(shuffled, ({ entry }) => resultOf(entry, examine));
  results.sort((a, b) => a.id.localeCompare(b.id));

  const report = { labelledBy: 'model', ...(values.validate ? {} : score(results)), results };
  const render = values.validate ? renderValidation : renderScore;
  console.log(values.json ? JSON.stringify(report, null, 2) : render(report));
  return results.some(({ outcome }) => outcome === 'error') ? 1 : 0;
}

/** A case that cannot be run is reported as such, and the others go on. */
async function resultOf(entry, examine) {
  const { id, label, family, description, project } = entry;
  const finding = await examine(entry).catch((error) => ({ outcome: 'error', summary: error.message }));
  console.error(`${finding.outcome.padEnd(7)}${id}`);
  return { id, label, family, language: project.language, description, ...finding };
}

process.exitCode = await main().catch((error) => {
  console.error(`error: ${error.message}\n${USAGE}`);
  return 2;
});
