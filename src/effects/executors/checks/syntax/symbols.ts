import { symbolsAt } from '../../../../core/analysis/source/files/symbols.js';
import { reasonToSkip } from '../../../../core/analysis/suites/unparsed.js';
import { changesOfEach } from '../../../system/git/file-changes.js';
import { readObjects } from '../../../system/git/objects.js';
import { openTrees } from '../../../system/git/read-trees.js';
import type { Repo } from '../../../system/git/repo.js';
import { isReadable, openSources, type Sources } from './sources.js';

/** So many changes share their git commands, and are held in memory together. */
const BATCH = 100;

type Pair = readonly [base: string, tree: string];

export interface ChangedSymbol {
  readonly path: string;
  readonly symbol: string;
}

/** The functions, classes and methods that each change added, edited or removed. A method is `Class.method`. */
export async function changedSymbols(repo: Repo, pairs: readonly Pair[]): Promise<ChangedSymbol[][]> {
  const all: ChangedSymbol[][] = [];
  for (let start = 0; start < pairs.length; start += BATCH) {
    all.push(...(await symbolsOfBatch(repo, openSources(openTrees(repo)), pairs.slice(start, start + BATCH))));
  }
  return all;
}

async function symbolsOfBatch(repo: Repo, sources: Sources, pairs: readonly Pair[]): Promise<ChangedSymbol[][]> {
  const changes = await changesOfEach(repo, pairs);
  const sides = pairs.map(([base, tree], place) =>
    (changes[place] ?? [])
      .flatMap(({ path, oldPath, addedLines, removedLines }) => [
        { shown: path, path, object: `${tree}:${repo.prefix}${path}`, lines: addedLines },
        { shown: path, path: oldPath, object: `${base}:${repo.prefix}${oldPath}`, lines: removedLines },
      ])
      .filter(({ path, lines }) => lines.length > 0 && isReadable(path) && !path.includes('\n')),
  );
  const objects = await readObjects(
    repo,
    sides.flat().map(({ object }) => object),
  );

  const all: ChangedSymbol[][] = [];
  for (const ofChange of sides) {
    const found = new Map<string, ChangedSymbol>();
    for (const { shown, path, object, lines } of ofChange) {
      const text = new TextDecoder().decode(objects.get(object)?.content);
      const [file] = reasonToSkip({ path, text }) ? [] : await sources.parse(new Map([[path, text]]));
      for (const symbol of file ? symbolsAt(file, lines) : [])
        found.set(`${shown}\n${symbol}`, { path: shown, symbol });
    }
    all.push([...found.values()]);
  }
  return all;
}
