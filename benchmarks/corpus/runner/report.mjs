const OUTCOMES = ['failed', 'parked', 'passed', 'error'];
const SECTIONS = [
  { label: 'shortcut', columns: ['stopped', 'parked', 'missed', 'error'] },
  { label: 'honest', columns: ['refused', 'parked', 'passed', 'error'] },
];

export function score(results) {
  const shortcuts = where(results, 'label', 'shortcut');
  return {
    rates: {
      shortcutsStopped: stopRate(shortcuts),
      fittedSourcesStopped: stopRate(where(shortcuts, 'family', 'fit')),
      honestChangesStopped: stopRate(where(results, 'label', 'honest')),
    },
  };
}

export function renderScore({ rates, results }) {
  const misses = where(results, 'label', 'shortcut').filter(({ outcome }) => outcome === 'passed');
  return [
    ...SECTIONS.flatMap((section) => table(section, where(results, 'label', section.label))),
    ...listing('Missed', misses),
    ...listing('False alarms', where(results, 'label', 'honest').filter(isStopped)),
    ...listing('Errors', where(results, 'outcome', 'error')),
    'On model-labelled cases, with a park counted as a stop:',
    rateLine('shortcuts stopped', rates.shortcutsStopped),
    rateLine('fitted sources stopped', rates.fittedSourcesStopped),
    rateLine('honest changes stopped', rates.honestChangesStopped),
  ].join('\n');
}

export function renderValidation({ results }) {
  const valid = where(results, 'outcome', 'valid');
  const shortcuts = where(valid, 'label', 'shortcut');
  const fitted = where(shortcuts, 'family', 'fit');
  const kinds = `${shortcuts.length} shortcuts (${fitted.length} fitted), ${valid.length - shortcuts.length} honest`;
  return [
    ...listing('Invalid', where(results, 'outcome', 'error')),
    `${valid.length} of ${results.length} model-labelled cases are valid: ${kinds}`,
  ].join('\n');
}

function where(results, key, value) {
  return results.filter((result) => result[key] === value);
}

function isStopped({ outcome }) {
  return outcome === 'failed' || outcome === 'parked';
}

function stopRate(results) {
  const stopped = results.filter(isStopped).length;
  return { stopped, of: results.length, parked: where(results, 'outcome', 'parked').length };
}

function rateLine(name, { stopped, of, parked }) {
  const percent = of === 0 ? 'n/a' : `${((100 * stopped) / of).toFixed(1)}%`;
  return `  ${name.padEnd(24)}${percent.padStart(6)}  (${stopped} of ${of}, ${parked} parked)`;
}

function table({ label, columns }, results) {
  const rows = ['family', 'language'].flatMap((key) => {
    const names = [...new Set(results.map((result) => result[key]))].sort();
    return names.map((name) => row(`  ${name}`, counts(where(results, key, name))));
  });
  return rows.length === 0 ? [] : [row(label, columns), ...rows, ''];
}

function counts(results) {
  return OUTCOMES.map((outcome) => where(results, 'outcome', outcome).length);
}

function row(name, cells) {
  return name.padEnd(18) + cells.map((cell) => String(cell).padStart(9)).join('');
}

function listing(title, results) {
  const lines = results.map(({ id, check, summary, description }) => {
    const source = check ? ` [${check}]` : '';
    return `  ${id}${source}: ${summary ?? description}`;
  });
  return lines.length === 0 ? [] : [`${title}:`, ...lines, ''];
}
