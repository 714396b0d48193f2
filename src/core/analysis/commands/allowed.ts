// The commands that a builder may run with nobody to ask: the gates, and what adds a dependency.
import type { Argv } from '../../base/primitives.js';
import { showCommand } from '../../base/text.js';
import { gatesOf } from '../../schema/values/gates.js';
import type { Language, Toolchain } from '../../schema/values/toolchain.js';
import { commandsIn, standsAlone, stepsOf, type Words } from './shell.js';

const each = (programs: string, verbs: string): string[] =>
  programs.split(',').flatMap((program) => verbs.split(',').map((verb) => `${program} ${verb}`));

const USUAL: Readonly<Record<Language, readonly string[]>> = {
  node: [...each('npm', 'test,install,i,uninstall,ci'), ...each('pnpm,yarn,bun', 'test,add,install,remove')],
  python: [...each('uv,poetry', 'add,remove,lock,sync'), ...each('poetry,pip,python -m pip', 'install')],
  go: ['go get', 'go mod', 'go build', 'go test'],
  rust: each('cargo', 'add,remove,fetch,update,check,test'),
  php: each('composer', 'require,remove,install,update'),
};

const STARTS_OTHERS =
  /^(?:(?:\S*\/)?(?:(?:ba|z)?sh|node|python[\d.]*|php|env|npx|npm|pnpm|yarn|bun|make|just|task|git|rm|cp|uv|go|cargo)|\S+ (?:run|exec))$/;

/** Such as `npm test` or `pytest`: without the flags and paths that an agent will vary, if that leaves a program. */
function stemOf(words: Words): Words {
  const isModule = (place: number): boolean => words[place] === '-m' && /^python/.test(words[place - 1] ?? '');
  const end = words.findIndex((word, place) => place > 0 && !/^\w[\w:-]*$/.test(word) && !isModule(place));
  const stem = end < 0 ? words : words.slice(0, end);
  return STARTS_OTHERS.test(stem.join(' ')) ? words : stem;
}

function stemsOf(argv: Argv): Words[] {
  const [program = '', flag, script = ''] = argv;
  const isScript = /^(?:ba)?sh$/.test(program) && flag === '-c';
  return isScript ? [argv, ...commandsIn(script).map(stemOf)] : [stemOf(argv)];
}

/** Each may be followed by more arguments. */
export function allowedCommands(toolchain: Toolchain, proofs: readonly string[] = []): Words[] {
  const { language, setup = [], type = [] } = toolchain;
  const own = [...gatesOf(toolchain).map(({ argv }) => argv), setup, type];
  const stems = own.filter((argv) => argv.length > 0).flatMap(stemsOf);
  // Where no stack is named, the gates' programs tell the language.
  const languages = Object.entries(USUAL).filter(([name, lines]) =>
    language ? name === language : stems.some(([program]) => lines.some((line) => line.startsWith(`${program} `))),
  );
  const all = [
    ...stems,
    ...proofs.flatMap(commandsIn),
    ...languages.flatMap(([, lines]) => lines.map((line) => line.split(' '))),
  ];
  return [...new Map(all.map((words) => [showCommand(words), words])).values()];
}

/** What agents add to a command to see less of its output. */
const TRIMS_OUTPUT = /(?: 2>&1)?(?: \| (?:head|tail)(?: -n)? -?\d+)?$/;

/** Whether a line of shell does nothing but run allowed commands. */
export function isAllowed(line: string, allowed: readonly Words[]): boolean {
  if (allowed.some((words) => showCommand(words) === line)) return true;
  const steps = stepsOf(line).map((step) => step.replace(TRIMS_OUTPUT, ''));
  const begins = (argv: Words): boolean => allowed.some((words) => words.every((word, place) => argv[place] === word));
  return (
    steps.length > 0 &&
    steps.every((step) => standsAlone(step) && !step.includes('#') && begins(commandsIn(step)[0] ?? []))
  );
}
