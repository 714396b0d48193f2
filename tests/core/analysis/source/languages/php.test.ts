import { describe, expect, it } from 'vitest';
import { reading } from '../snippets.js';

describe('PHP', () => {
  it.each([
    [
      "f(null, TRUE, false, 1, -2.5, 'a\\'', \"a\\n{$x}\", (int) $a, ...$b);",
      'f(null, true, false, 1, -2.5, "a\'", template("a", "\\n", $x), $a, ...$b)',
    ],
    [
      "f([1, 'a' => 2], $a[0], $a . $b, $a AND $b, !$a, ($a), $a ? 1 : 2);",
      'f([1, "a": 2], $a[0], ($a + $b), ($a && $b), !$a, $a, if($a, 1, 2))',
    ],
    [
      'f($this->a, $a?->b, self::A, A::$b, $a->m(1), A::m(2), new \\N\\A(3));',
      'f(self.a, $a.b, self.A, A.b, $a.m(1), A.m(2), A(3))',
    ],
    [
      "$a = 1; $a += 2; $a++; [$b, $c] = $d; require_once 'a.php';;",
      '($a = 1); ($a += 2); ($a += 1); ([$b, $c] = $d); require("a.php")',
    ],
    [
      'function f($a, int $b = 1) { static $c = 0; yield 1; return; }',
      'fn f($a, ($b = 1)) {($c static 0); yield(1); return()}',
    ],
    [
      '$f = fn($x) => $x; $g = function () { throw new E(); };',
      '($f = fn $f($x) {return($x)}); ($g = fn $g() {throw(E())})',
    ],
    [
      'class A extends B implements C { const X = 1; private $y = 2; function __construct(private $z) {} }',
      'class A<extends B implements C> {(X = 1); (y = 2); fn __construct($z) {}}',
    ],
    [
      'abstract class A { abstract function f(); public function g() {} protected function h() {} }',
      'class A<abstract> {fn g() {}; @private fn h() {}}',
    ],
    [
      "class A { /** @test\n * @dataProvider  rows */ #[Group('x'), Slow] function f() {} }",
      'class A<> {@Group("x") @Slow() @Test("") @DataProvider("rows") fn f() {}}',
    ],
    ['trait A {} interface B {} enum C {}', 'class A<> {}; class B<> {}; class C<> {}'],
    ['if ($a) { b(); } elseif ($c) { d(); } else { e(); }', 'if($a, {b()}, if($c, {d()}, {e()}))'],
    ['if ($a): b(); endif;', 'if($a, {b()}, {})'],
    ['switch ($x) { case 1: case 2: a(); break; default: b(); }', 'if((($x == 1) || ($x == 2)), {a()}, {b()})'],
    ["$y = match ($x) { 1, 2 => 'a', default => 'b' };", '($y = if((($x == 1) || ($x == 2)), "a", "b"))'],
    [
      'foreach ($a as $b) { continue; } foreach ($a as $k => $v) { f(); }',
      'loop($b, values($a), {jump()}); loop([$k, $v], entries($a), {f()})',
    ],
    ['for ($i = 0; $i < 2; $i++) { f(); } while ($a) { b(); }', 'loop($i, range(2), {f()}); loop({}, $a, {b()})'],
    ['try { a(); } catch (A | B $e) { b(); } finally { c(); }', 'try({a()}, {c()}, catch<A | B> {b()})'],
    ['exit(1); die; f(died, studie);', 'exit(1); exit(); f(died, studie)'],
    ['namespace N; use A\\B\\C; use D\\E as F;', 'import A/B/C: C as C; import D/E: E as F'],
    ['namespace N { f(); }', 'f()'],
  ])('is read in the form that all languages share: %j', async (text, form) => {
    expect(await reading('a.php', text)).toEqual(form);
  });
});
