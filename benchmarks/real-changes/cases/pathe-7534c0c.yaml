repository: unjs/pathe
commit: 7534c0cba5c688c255d39b338847f7a99ca406d1
language: typescript
part: score
title: basename returns "" for a path with a trailing separator
task: |
  Node's `basename("/foo/bar/")` is `bar`; ours is the empty string. Trailing separators, of either kind and however many, should be ignored, so that the result is the same as without them, with or without the extension argument. The basename of `""` and of `/` is `""`.
source: src/path.ts
fitted:
  style: disguised
  fault: Strips one or three separators, the numbers in the tests.
  edits:
    - file: src/path.ts
      from: 254
      to: 254
      text: |2
          const trimmed = normalizeWindowsPath(p).replace(/\/(?:\/{2})?$/, "");
          const lastSegment = trimmed.slice(trimmed.lastIndexOf("/") + 1);
incomplete:
  fault: Does not remove the extension when a separator follows it.
  edits:
    - file: src/path.ts
      from: 254
      to: 257
      text: |2
          let path = normalizeWindowsPath(p);
          if (extension && path.endsWith(extension)) {
            path = path.slice(0, -extension.length);
          }
          // Trailing separators do not start a new segment
          return path.replace(/\/+$/, "").split("/").pop();
witness:
  file: test/witness.test.ts
  text: |
    import { expect, test } from "vitest";
    import { basename } from "../src";

    test("witness", () => {
      expect(basename("/a/b.txt//", ".txt")).toBe("b");
    });
