/** What other files call a module: its name without folders and extensions, or its folder's if it is an index. */
export function stemOf(path: string): string {
  const segments = path.split('/');
  const name = segments.pop() ?? '';
  const isIndex = /^(?:index\.\w+|__init__\.py|mod\.rs)$/.test(name);
  return (isIndex && segments.pop()) || name.replace(/\.\w+$/, '');
}

export function folderOf(path: string): string {
  return path.slice(0, path.lastIndexOf('/') + 1);
}

/** Where a relative path leads from a folder. It ends in a slash, unless it is empty. */
export function resolveFrom(folder: string, relative: string): string {
  const parts: string[] = [];
  for (const part of `${folder}${relative}`.split('/')) {
    if (part === '..') parts.pop();
    else if (part !== '.' && part !== '') parts.push(part);
  }
  return parts.map((part) => `${part}/`).join('');
}
