import { isCriterion, titleOf, withCriteria } from './boxes.js';
import type { Format } from './format.js';
import type { Outline } from './markdown.js';
import { numberedItems } from './numbered.js';

export const checklist: Format<Outline> = {
  name: 'Markdown checklist',
  recognises: () => true,
  read(outline, report) {
    const boxes = outline.boxes.filter((box) => !isCriterion(box));
    const unclear = boxes.find(({ sign }) => sign === '-');
    if (unclear) {
      const hint = 'write [ ] if it is still to be done, or strike it out: - [ ] ~~text~~';
      report.fault(unclear.line, '"[-]" means cancelled in some editors, and under way in others', hint);
    }
    const criteria = outline.boxes.filter(isCriterion);
    const items = withCriteria(numberedItems(boxes, report), criteria, 'are listed as criteria', report);
    return { title: titleOf(outline), items };
  },
};
