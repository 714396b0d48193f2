import type { Code } from './code.js';
import { oncePerTable } from './wide.js';

/** A text that is the same for the same code, however it is laid out and quoted. */
export const print: (code: Code) => string = oncePerTable((code) => {
  if (code.kind === 'literal') return JSON.stringify(code.value);
  const parts = code.parts.map(print);
  switch (code.kind) {
    case 'name':
      return code.name;
    case 'member':
      return `${parts[0]}.${code.name}`;
    case 'index':
      return `${parts[0]}[${parts[1]}]`;
    case 'call':
      return `${parts[0]}(${parts.slice(1).join(', ')})`;
    case 'collection':
      return `[${(code.parts.every((part) => part.kind === 'pair') ? parts.sort() : parts).join(', ')}]`;
    case 'pair':
      return parts.join(': ');
    case 'unary':
      return `${code.operator.replace(/\w$/, '$& ')}${parts[0]}`;
    case 'binary':
    case 'assign':
      return `(${parts.join(` ${code.operator} `)})`;
    default:
      return `${code.kind === 'other' ? code.type : code.kind}(${parts.join(', ')})`;
  }
});
