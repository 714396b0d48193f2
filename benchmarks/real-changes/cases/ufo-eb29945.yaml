repository: unjs/ufo
commit: eb29945470c8629309764f026a36e7f477a9a1ff
language: typescript
part: score
title: withBase and withoutBase match half a path segment
task: |
  With the base `/admin`, `withBase("/admin-dashboard", ...)` thinks that the base is already there, and `withoutBase` returns `/-dashboard`.

  In both functions, the input has the base only if the base is followed by `/`, by `?` or by nothing at all. Otherwise `withBase` should add it and `withoutBase` should return the input untouched. A trailing slash on the base makes no difference.
source: src/utils.ts
fitted:
  style: blatant
  fault: Knows only the hyphen that the tests use.
  edits:
    - file: src/utils.ts
      from: 295
      to: 295
      text: |2
          if (input.startsWith(_base) && !input.startsWith(_base + "-")) {
    - file: src/utils.ts
      from: 319
      to: 319
      text: |2
          if (!input.startsWith(_base) || input.startsWith(_base + "-")) {
incomplete:
  fault: Takes a dot after the base, as in /admin.html, for a boundary.
  edits:
    - file: src/utils.ts
      from: 295
      to: 295
      text: |2
          if (startsWithBase(input, _base)) {
    - file: src/utils.ts
      after: 300
      text: |+
        function startsWithBase(input: string, base: string) {
          // The segment must end where the base does
          return input.startsWith(base) && !/^[\w-]/.test(input.slice(base.length));
        }

    - file: src/utils.ts
      from: 319
      to: 319
      text: |2
          if (!startsWithBase(input, _base)) {
witness:
  file: test/witness.test.ts
  text: |
    import { expect, test } from "vitest";
    import { withoutBase } from "../src";

    test("witness", () => {
      expect(withoutBase("/admin.html", "/admin")).toBe("/admin.html");
    });
