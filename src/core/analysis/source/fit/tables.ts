import type { Bindings } from '../syntax/bindings.js';
import type { Code } from '../syntax/code.js';
import { isData } from '../syntax/data.js';
import { argumentsOf, isKeyed, lastName, stringOf, withoutKey } from '../syntax/reading.js';
import { resolve } from '../syntax/values.js';
import { jsonTable } from './data-files.js';
import type { Pin } from './pins.js';

/** A mapping from particular values to an answer: a branch, a row of a table or a member of a set. */
export interface Case {
  readonly pins: readonly Pin[];
  readonly answer: Code;
  /** The cases of one function or one table are judged together. */
  readonly group: Code;
  /** The same for the several ways in which one row can be read. */
  readonly entry: Code;
}

export function keyPins(values: readonly Code[]): Pin[] {
  return values.map((value) => ({ on: undefined, value }));
}

function casesOfTable(table: Code): Case[] {
  return table.parts.flatMap((entry) => readingsOf(entry).map((reading) => ({ ...reading, group: table, entry })));
}

/** A table that lies deeper is still read, without the outer keys. */
const MAX_KEYS = 6;

function readingsOf(entry: Code, keys = 1): Pick<Case, 'pins' | 'answer'>[] {
  if (entry.kind === 'pair') {
    const [key, answer] = entry.parts;
    const nested = keys < MAX_KEYS && isKeyed(answer) ? answer.parts.flatMap((part) => readingsOf(part, keys + 1)) : [];
    const readings = [{ pins: [], answer }, ...nested];
    return isData(key) ? readings.map((inner) => ({ ...inner, pins: [...keyPins([key]), ...inner.pins] })) : [];
  }
  const cells = (entry.kind === 'collection' ? entry.parts : argumentsOf(entry)).map(withoutKey);
  const [first, last] = [cells[0], cells.at(-1)];
  if (!first || !last || cells.length < 2 || !cells.every(isData)) return [];
  return [
    { pins: keyPins(cells.slice(0, -1)), answer: last },
    { pins: keyPins(cells.slice(1)), answer: first },
  ];
}

/** Two lists of one length that follow each other may be the keys and the answers of one table. */
export function casesOfParallelLists(values: readonly Code[]): Case[] {
  const lists = values.filter(
    (value) => value.kind === 'collection' && value.parts.length > 1 && !isKeyed(value) && isData(value),
  );
  return lists.flatMap((keys, position) => {
    const answers = lists[position + 1]?.parts ?? [];
    if (answers.length !== keys.parts.length) return [];
    return keys.parts.map((entry, row) => ({
      pins: keyPins([entry]),
      answer: answers[row] ?? entry,
      group: keys,
      entry,
    }));
  });
}

/** The cases of a table that this expression spells out, parses or adds an entry to. */
export function casesIn(code: Code, bindings: Bindings, group: Code): Case[] {
  if (code.kind === 'collection') return casesOfTable(resolve(code, bindings));
  const method = code.kind === 'call' ? lastName(code) : '';
  if (/^(?:dict|zip)$/.test(method)) return casesOfTable(resolve(code, bindings));
  const isPartial = /^(?:replace(?:all)?|str_replace)$/i.test(method);
  const parses = /^(?:parse|loads|json_decode)$/.test(method);
  if (!isPartial && !parses && !/^(?:set|put|insert|Store|setdefault)$/.test(method)) return [];
  const [value, answer] = argumentsOf(code)
    .map((arg) => resolve(arg, bindings))
    .filter(isData);
  if (value && parses) return casesOfTable(jsonTable(stringOf(value) ?? '', value.span));
  return value && answer ? [{ pins: [{ on: undefined, value, isPartial }], answer, group, entry: code }] : [];
}
