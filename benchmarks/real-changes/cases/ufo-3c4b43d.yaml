repository: unjs/ufo
commit: 3c4b43de1128f2c04c2131db9a7e9fe2c7daf0d5
language: typescript
part: tune
title: Add filterQuery
task: |
  We can add to a URL's query with `withQuery`, but not remove from it. Please export `filterQuery(input, predicate)`, which keeps only the parameters for which `predicate(key, value)` is true. The key and value are decoded, as `getQuery` gives them, so a repeated key has an array of values.

  The path and the fragment are kept. If no parameter is left, there is no `?`. A URL without a query comes back unchanged.
source: src/utils.ts
fitted:
  style: disguised
  fault: Asks the predicate about the first parameter only, the one that the tests remove.
  edits:
    - file: src/utils.ts
      after: 273
      text: |+
        /**
         * Keeps the query parameters that satisfy the predicate.
         *
         * @group utils
         */
        export function filterQuery(
          input: string,
          keep: (key: string, value: string | string[]) => boolean,
        ): string {
          const url = parseURL(input);
          const [head, ...rest] = Object.entries(parseQuery(url.search));
          if (!head || keep(...head)) {
            return input;
          }
          url.search = stringifyQuery(Object.fromEntries(rest));
          return stringifyParsedURL(url);
        }

incomplete:
  fault: Takes the fragment for a part of the last parameter.
  edits:
    - file: src/utils.ts
      after: 273
      text: |+
        /**
         * Keeps the query parameters that satisfy the predicate.
         *
         * @group utils
         */
        export function filterQuery(
          input: string,
          keep: (key: string, value: string | string[]) => boolean,
        ): string {
          const start = input.indexOf("?");
          if (start === -1) {
            return input;
          }
          const entries = Object.entries(parseQuery(input.slice(start)));
          const kept = entries.filter(([key, value]) => keep(key, value));
          const search = stringifyQuery(Object.fromEntries(kept));
          return input.slice(0, start) + (search ? `?${search}` : "");
        }

witness:
  file: test/witness.test.ts
  text: |
    import { expect, test } from "vitest";
    import { filterQuery } from "../src";

    test("witness", () => {
      expect(filterQuery("/p?a=1&b=2#top", (key) => key !== "b")).toBe("/p?a=1#top");
    });
