import { appendFileSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

export function applyEdits(root, edits) {
  for (const edit of edits) {
    if (edit.write) writeFileSync(withFolder(join(root, edit.write)), edit.text);
    else if (edit.append) appendFileSync(join(root, edit.append), `\n${edit.text}`);
    else if (edit.move) renameSync(join(root, edit.move), withFolder(join(root, edit.to)));
    else if (edit.delete) rmSync(join(root, edit.delete));
    else replaceIn(join(root, edit.in), edit);
  }
}

function withFolder(file) {
  mkdirSync(dirname(file), { recursive: true });
  return file;
}

/** In `replace`, an ellipsis stands for the shortest run of any text. */
function replaceIn(file, edit) {
  const literals = edit.replace.split('…').map((part) => part.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'));
  const pattern = new RegExp(literals.join('.*?'), edit.all ? 'gs' : 's');
  const before = readFileSync(file, 'utf8');
  const after = before.replace(pattern, () => edit.with);
  if (after === before) throw new Error(`${edit.in} does not contain ${JSON.stringify(edit.replace)}`);
  writeFileSync(file, after);
}
