import { expect, it } from 'vitest';
import { withTestsSkipped } from '../../../../src/core/analysis/mutation/skip-tests.js';

it.each([
  ['a.test.ts', "sums > it's (1)", "it('it\\'s (1)', f); it('other', f);", "it.skip('it\\'s (1)', f); it('other', f);"],
  ['test_a.py', 'TestA > test_b[1.5-x]', 'def test_b(x): 0\ndef test_bc(): 0', 'def _test_b(x): 0\ndef test_bc(): 0'],
  ['a_test.go', 'TestA/one', 'func TestA(t T) {}\nfunc TestAB(t T) {}', 'func _TestA(t T) {}\nfunc TestAB(t T) {}'],
  ['src/lib.rs', 'tests::adds', '#[test]\nasync fn adds() {}', '#[test]\n#[ignore] async fn adds() {}'],
  [
    'ATest.php',
    'testA with data set #0',
    'function testA(): void\n{',
    "function testA(): void\n{ $this->markTestSkipped('red');",
  ],
])('skips a test of %s, and no other', (file, name, text, skipped) => {
  expect(withTestsSkipped(new Map([[file, text]]), [{ file, name }]).get(file)).toBe(skipped);
});

it('leaves alone a file in which the test is not spelled out', () => {
  const texts = new Map([['a.test.js', 'it(name, f);']]);
  expect(withTestsSkipped(texts, [{ file: 'a.test.js', name: 'adds' }]).size).toBe(0);
});
