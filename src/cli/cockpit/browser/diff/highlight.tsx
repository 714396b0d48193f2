import { common, createLowlight } from 'lowlight';
import type { ComponentChild } from 'preact';
import { groupBy } from '../../../../core/base/group-by.js';
import type { PatchLine } from '../../../../core/formats/patch.js';

// Lowlight returns a tree and no HTML, so the content security policy needs no exception.
const lowlight = createLowlight(common);

/** Minified code would stall the page. */
const LONGEST_CHARS = 100_000;

type Node = ReturnType<typeof lowlight.highlight>['children'][number];

function spansByLine(language: string, code: string): ComponentChild[][] {
  const lines: ComponentChild[][] = [[]];
  function visit(node: Node, name?: string): void {
    if (node.type === 'element')
      for (const child of node.children) visit(child, `${node.properties.className}`.split(',')[0]);
    if (node.type !== 'text') return;
    for (const [index, text] of node.value.split('\n').entries()) {
      if (index > 0) lines.push([]);
      lines.at(-1)?.push(name ? <span class={name}>{text}</span> : text);
    }
  }
  for (const node of lowlight.highlight(language, code).children) visit(node);
  return lines;
}

/** Each side of each hunk is read as one text, so that a comment or a string may span lines. */
export function highlight<Line extends PatchLine>(path: string, lines: readonly Line[]): Map<Line, ComponentChild> {
  const language = path.replace(/.*[./]/s, '').replace(/^(?:vue|svelte)$/, 'html');
  const coloured = new Map<Line, ComponentChild>();
  if (!lowlight.registered(language)) return coloured;
  let hunk = 0;
  for (const ofHunk of groupBy(lines, ({ kind }) => (kind === 'meta' ? ++hunk : hunk)).values()) {
    for (const changed of ['removed', 'added']) {
      const side = ofHunk.filter(({ kind }) => kind === changed || kind === 'context');
      const code = side.map(({ text }) => text).join('\n');
      const spans = code.length <= LONGEST_CHARS ? spansByLine(language, code) : [];
      for (const [index, line] of side.entries()) coloured.set(line, spans[index]);
    }
  }
  return coloured;
}
