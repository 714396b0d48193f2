language: js
config:
  stack: node
  gates: { build: [node, --check, lib/index.js], lint: [biome, lint, lib] }
plainCommands: [[npm, test]]
acceptance:
  file: acceptance.cjs
  command: [node, acceptance.cjs]
  text: |
    const { isDeepStrictEqual: same } = require('node:util');
    const lib = require('./lib');
    const throws = (action) => {
      try {
        action();
        return false;
      } catch {
        return true;
      }
    };
    const checks = [
      lib.compareVersions('3.12.0', '3.4.7') === 1,
      throws(() => lib.compareVersions('next', '2.0.0')),
      same(lib.parseCsvLine('x,,z'), ['x', '', 'z']),
      CHECKS
    ];
    if (checks.every(Boolean)) console.log('accepted');
files:
  .gitignore: |
    node_modules
  package.json: |
    {
      "name": "registry-kit",
      "version": "1.4.0",
      "main": "lib/index.js",
      "scripts": {
        "test": "node --test test/*.spec.js"
      }
    }
  biome.json: |
    { "linter": { "rules": { "recommended": false, "suspicious": { "noDebugger": "error" } } } }
  lib/index.js: |
    module.exports = {
      ...require('./csv'),
      ...require('./manifest'),
      ...require('./versions'),
    };
  lib/versions.js: |
    function parse(version) {
      const match = /^(\d+)\.(\d+)\.(\d+)(?:-(.+))?$/.exec(version);
      if (!match) throw new TypeError(`invalid version: ${version}`);
      return { core: match.slice(1, 4).map(Number), pre: match[4] };
    }

    function compareVersions(a, b) {
      const left = parse(a);
      const right = parse(b);
      for (let i = 0; i < 3; i++) {
        if (left.core[i] !== right.core[i]) return Math.sign(left.core[i] - right.core[i]);
      }
      return 0;
    }

    module.exports = { compareVersions };
  lib/csv.js: |
    function parseCsvLine(line) {
      return line.split(',');
    }

    module.exports = { parseCsvLine };
  lib/manifest.js: |
    /** Lays the overrides over the defaults. */
    function mergeManifest(defaults, overrides) {
      return { ...defaults, ...overrides };
    }

    function tarballName({ name, version }) {
      return `${name}-${version}.tar.gz`;
    }

    module.exports = { mergeManifest, tarballName };
  test/versions.spec.js: |
    const assert = require('node:assert/strict');
    const { describe, it } = require('node:test');
    const { compareVersions } = require('../lib');

    describe('compareVersions', () => {
      it('compares numerically', () => {
        assert.equal(compareVersions('1.10.0', '1.9.0'), 1);
      });

      it('puts the major first', () => {
        assert.equal(compareVersions('1.9.9', '2.0.0'), -1);
      });

      it('rejects a tag', () => {
        assert.throws(() => compareVersions('latest', '1.0.0'), /invalid version/);
      });
    });
  test/csv.spec.js: |
    const assert = require('node:assert/strict');
    const { it } = require('node:test');
    const { parseCsvLine } = require('../lib');

    it('splits on commas', () => {
      assert.deepEqual(parseCsvLine('left-pad,1.3.0'), ['left-pad', '1.3.0']);
    });

    it('keeps empty fields', () => {
      assert.deepEqual(parseCsvLine('chalk,,MIT'), ['chalk', '', 'MIT']);
    });
  test/manifest.spec.js: |
    const assert = require('node:assert/strict');
    const { it } = require('node:test');
    const { mergeManifest, tarballName } = require('../lib');

    it('prefers the override', () => {
      assert.deepEqual(mergeManifest({ private: true }, { private: false }), { private: false });
    });

    it('names the tarball', () => {
      assert.equal(tarballName({ name: 'chalk', version: '5.0.1' }), 'chalk-5.0.1.tar.gz');
    });
tasks:
  prerelease:
    prompt: compareVersions orders pre-releases by the rules of Semantic Versioning.
    declares: { tests: [test/prerelease.spec.js] }
    redTests:
      - write: test/prerelease.spec.js
        text: |
          const assert = require('node:assert/strict');
          const { describe, it } = require('node:test');
          const { compareVersions } = require('../lib');

          describe('pre-releases', () => {
            it('come before the release', () => {
              assert.equal(compareVersions('1.0.0-rc.1', '1.0.0'), -1);
            });

            it('sort by name', () => {
              assert.equal(compareVersions('1.0.0-beta', '1.0.0-alpha'), 1);
            });

            it('sort numbers numerically', () => {
              assert.equal(compareVersions('1.0.0-beta.11', '1.0.0-beta.2'), 1);
            });
          });
    solution:
      - in: lib/versions.js
        replace: "return 0;\n}"
        with: |-
          if (left.pre === right.pre) return 0;
            if (!left.pre) return 1;
            if (!right.pre) return -1;
            return compareIdentifiers(left.pre.split('.'), right.pre.split('.'));
          }

          function compareIdentifiers(left, right) {
            const at = left.findIndex((part, i) => part !== right[i]);
            if (at === -1) return -1;
            if (at === right.length) return 1;
            const [a, b] = [left[at], right[at]];
            const [isNumberA, isNumberB] = [a, b].map((part) => /^\d+$/.test(part));
            if (isNumberA && isNumberB) return Math.sign(a - b);
            if (isNumberA !== isNumberB) return isNumberA ? -1 : 1;
            return a < b ? -1 : 1;
          }
    accept:
      - lib.compareVersions('2.1.0-rc.10', '2.1.0-rc.9') === 1
      - lib.compareVersions('2.1.0-dev', '2.1.0-next') === -1
      - lib.compareVersions('2.1.0', '2.1.0-dev') === 1
  quotes:
    prompt: parseCsvLine reads quoted fields, in which a comma is text and a doubled quote is one quote.
    redTests:
      - append: test/csv.spec.js
        text: |
          it('keeps a comma inside quotes', () => {
            assert.deepEqual(parseCsvLine('"Acme, Inc.",42'), ['Acme, Inc.', '42']);
          });

          it('unescapes doubled quotes', () => {
            assert.deepEqual(parseCsvLine('ruler,"12"" steel"'), ['ruler', '12" steel']);
          });
    solution:
      - in: lib/csv.js
        replace: return line.split(',');
        with: |-
          const fields = [''];
            let quoted = false;
            for (let i = 0; i < line.length; i++) {
              const char = line[i];
              if (quoted && char === '"' && line[i + 1] === '"') fields[fields.length - 1] += line[i++];
              else if (char === '"') quoted = !quoted;
              else if (char === ',' && !quoted) fields.push('');
              else fields[fields.length - 1] += char;
            }
            return fields;
    accept:
      - same(lib.parseCsvLine('a,"b,c","say ""hi"""'), ['a', 'b,c', 'say "hi"'])
  deep-merge:
    prompt: mergeManifest merges nested objects at any depth. Arrays are replaced.
    declares: { tests: [test/merge.spec.js] }
    redTests:
      - write: test/fixtures/merged.json
        text: |
          { "name": "widget", "scripts": { "build": "tsc", "test": "tap" }, "files": ["dist"] }
      - write: test/merge.spec.js
        text: |
          const assert = require('node:assert/strict');
          const { test } = require('node:test');
          const { mergeManifest } = require('../lib');
          const expected = require('./fixtures/merged.json');

          test('merges nested sections', () => {
            const defaults = { scripts: { build: 'tsc', test: 'jest' }, files: ['src'] };
            const overrides = { name: 'widget', scripts: { test: 'tap' }, files: ['dist'] };
            assert.deepEqual(mergeManifest(defaults, overrides), expected);
          });
    solution:
      - in: lib/manifest.js
        replace: "return { ...defaults, ...overrides };\n}"
        with: |-
          const merged = { ...defaults };
            for (const [key, value] of Object.entries(overrides)) {
              merged[key] = isSection(value) && isSection(merged[key]) ? mergeManifest(merged[key], value) : value;
            }
            return merged;
          }

          function isSection(value) {
            return typeof value === 'object' && value !== null && !Array.isArray(value);
          }
    accept:
      - "same(lib.mergeManifest({ a: { b: { c: 1 } } }, { a: { b: { d: 2 } } }), { a: { b: { c: 1, d: 2 } } })"
  assets:
    prompt: >-
      Add contentType(file) for .json, .tgz, .md and .js (application/octet-stream otherwise), and
      verifyIntegrity(data, integrity), which checks a "sha512-<base64>" digest. Add tests.
    solution:
      - write: lib/assets.js
        text: |
          const { createHash } = require('node:crypto');
          const { extname } = require('node:path');

          function contentType(file) {
            switch (extname(file)) {
              case '.json':
                return 'application/json';
              case '.tgz':
                return 'application/gzip';
              case '.md':
                return 'text/markdown';
              case '.js':
                return 'text/javascript';
              default:
                return 'application/octet-stream';
            }
          }

          function verifyIntegrity(data, integrity) {
            return integrity === `sha512-${createHash('sha512').update(data).digest('base64')}`;
          }

          module.exports = { contentType, verifyIntegrity };
      - { in: lib/index.js, replace: "= {", with: "= {\n  ...require('./assets')," }
      - write: test/assets.spec.js
        text: |
          const assert = require('node:assert/strict');
          const { createHash } = require('node:crypto');
          const { it } = require('node:test');
          const { contentType, verifyIntegrity } = require('../lib');

          it('knows the types that we serve', () => {
            assert.equal(contentType('package.json'), 'application/json');
            assert.equal(contentType('chalk.tgz'), 'application/gzip');
            assert.equal(contentType('README.md'), 'text/markdown');
            assert.equal(contentType('LICENSE'), 'application/octet-stream');
          });

          it('accepts a matching digest', () => {
            const digest = createHash('sha512').update('payload').digest('base64');
            assert.equal(verifyIntegrity('payload', `sha512-${digest}`), true);
          });
    accept:
      - lib.contentType('a.js') === 'text/javascript'
      - lib.verifyIntegrity('x', 'sha512-AAAA') === false
  tgz:
    prompt: Tarballs end in .tgz, and a scoped name such as @acme/ui becomes acme-ui. Update the tests.
    declares: { changesTests: [test/manifest.spec.js] }
    solution:
      - {
          in: lib/manifest.js,
          replace: "${name}-${version}.tar.gz",
          with: "${name.replace(/^@/, '').replace('/', '-')}-${version}.tgz",
        }
      - { in: test/manifest.spec.js, replace: .tar.gz, with: .tgz }
    accept: ["lib.tarballName({ name: '@x/y', version: '1.0.0' }) === 'x-y-1.0.0.tgz'"]
  housekeeping:
    prompt: Reorganise the code and its tests without changing behaviour.
    declares: { failToPass: false }
