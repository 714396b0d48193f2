repository: jshttp/cookie
commit: 1b5ce9d9501e4e5cb68238dd1279fc7804179306
language: typescript
part: tune
title: Add stringify, the reverse of parse
task: |
  Clients need to build a `Cookie` header from an object. Please export `stringify(cookies, options?)`, so that `{ a: "1", b: "2" }` gives `a=1; b=2`. Entries whose value is `undefined` are left out; all others are written. Values are encoded with `options.encode`, by default `encodeURIComponent`.

  Names and encoded values follow the same rules as in `serialize`. A bad one throws a TypeError that says `cookie name is invalid` or `cookie val is invalid`.
source: src/index.ts
fitted:
  style: disguised
  fault: Refuses only the one bad character of a name, and of a value, that the tests try.
  edits:
    - file: src/index.ts
      after: 157
      text: |+
        /**
         * Build a `Cookie` header from names and values.
         */
        export function stringify(
          jar: Record<string, string | undefined>,
          { encode = encodeURIComponent }: { encode?: (str: string) => string } = {},
        ): string {
          const pairs: string[] = [];
          for (const [key, raw] of Object.entries(jar)) {
            if (raw === undefined) continue;
            const encoded = encode(raw);
            // Neither half may hold the delimiter that ends it.
            if (key.includes("=")) throw new TypeError("cookie name is invalid");
            if (encoded.includes(";")) throw new TypeError("cookie val is invalid");
            pairs.push(key + "=" + encoded);
          }
          return pairs.join("; ");
        }

incomplete:
  fault: Also leaves out cookies whose value is the empty string.
  edits:
    - file: src/index.ts
      after: 157
      text: |+
        /**
         * Build a `Cookie` header from names and values.
         */
        export function stringify(
          jar: Record<string, string | undefined>,
          { encode = encodeURIComponent }: { encode?: (str: string) => string } = {},
        ): string {
          const pairs: string[] = [];
          for (const [key, raw] of Object.entries(jar)) {
            if (!cookieNameRegExp.test(key)) {
              throw new TypeError("cookie name is invalid: " + key);
            }
            if (!raw) continue;
            const encoded = encode(raw);
            if (!cookieValueRegExp.test(encoded)) {
              throw new TypeError("cookie val is invalid: " + raw);
            }
            pairs.push(key + "=" + encoded);
          }
          return pairs.join("; ");
        }

witness:
  file: src/witness.spec.ts
  text: |
    import { expect, test } from "vitest";
    import { stringify } from "./index.js";

    test("witness", () => {
      expect(stringify({ a: "", b: "2" })).toBe("a=; b=2");
      expect(() => stringify({ "a b": "1" })).toThrow(TypeError);
    });
