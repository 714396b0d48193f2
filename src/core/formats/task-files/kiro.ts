import { isCriterion, titleOf, withCriteria } from './boxes.js';
import type { Format } from './format.js';
import type { Box, Outline } from './markdown.js';
import { numberedItems, numberOf } from './numbered.js';

export const kiro: Format<Outline> = {
  name: 'Kiro',
  recognises: ({ boxes }, path) =>
    /(?:^|\/)\.kiro\//.test(path) || boxes.some((box) => numberOf(box) && /_Requirements:/.test(box.body)),
  read(outline, report) {
    const isNumbered = outline.boxes.some(numberOf);
    const isTask = (box: Box): boolean => (isNumbered ? numberOf(box) !== undefined : !isCriterion(box));
    const tasks = numberedItems(outline.boxes.filter(isTask), report);
    const others = outline.boxes.filter((box) => !isTask(box));
    return {
      title: titleOf(outline),
      items: withCriteria(tasks, others, isNumbered ? 'have no number' : 'are listed as criteria', report),
      specs: ['requirements.md', 'bugfix.md', 'design.md'],
    };
  },
};
