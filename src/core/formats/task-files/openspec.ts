import { titleOf } from './boxes.js';
import type { Format } from './format.js';
import type { Outline } from './markdown.js';
import { numberedItems, numberOf } from './numbered.js';

export const openSpec: Format<Outline> = {
  name: 'OpenSpec',
  recognises: ({ boxes }, path) =>
    /(?:^|\/)openspec\//.test(path) ||
    boxes.some((box) => /^\d+\.\s/.test(box.section.heading) && numberOf(box)?.includes('.')),
  read: (outline, report) => ({
    title: titleOf(outline),
    items: numberedItems(outline.boxes, report),
    specs: ['proposal.md', 'design.md', 'specs/**/spec.md'],
  }),
};
