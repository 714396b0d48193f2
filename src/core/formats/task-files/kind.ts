export const isMarkdown = (path: string): boolean => /\.(?:md|markdown|mdx)$/i.test(path);

/** A cheap first look, so that a DAG in YAML does not load the readers of other formats. */
export function mayBeTaskFile(path: string, text: string): boolean {
  return isMarkdown(path) || /\.(?:json[cl]?|ndjson)$/i.test(path) || /^\s*[[{]/.test(text);
}
