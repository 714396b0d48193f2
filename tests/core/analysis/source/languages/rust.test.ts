import { describe, expect, it } from 'vitest';
import { reading } from '../snippets.js';

describe('Rust', () => {
  it.each([
    [
      'const A: u8 = f(None, true, 1u8, 2usize, 1_i32, 1.5f64, 0x1f32, -1, \'a\', "a\\n", b"b", r#"a\\n"#);',
      '(A = f(null, true, 1, 2, 1, 1.5, 7986, -1, "a", "a\\n", "b", "a\\\\n"))',
    ],
    [
      'static A: u8 = f([1], (1, 2), (), P { x: 1 }, vec![1, 2], &a, *a, !a, a as u8);',
      '(A = f([1], [1, 2], [], ["x": 1], [1, 2], a, a, !a, a))',
    ],
    [
      'const A: u8 = f(a::b, a.b, a.0, a.12, a.b1, a[0], g::<u8>(), a?, a.await, (a + b));',
      '(A = f(a.b, a.b, a[0], a[12], a.b1, a[0], g(), a.unwrap(), a, (a + b)))',
    ],
    [
      'fn f(&self, a: u8, mut b: u8) { let (c, d) = a; c = 1; c += 2;; g() }',
      'fn f(a, b) {([c, d] = a); (c = 1); (c += 2); g()}',
    ],
    ['fn f() -> u8 { g(); if a { 1 } else { unsafe { 2 } } }', 'fn f() {g(); if(a, {return(1)}, {return(2)})}'],
    [
      'fn f() -> u8 { return 1 }\nfn g() -> u8 { panic!("no") }\nfn h() -> u8 { }',
      'fn f() {return(1)}; fn g() {throw(panic!("no"))}; fn h() {}',
    ],
    ['fn f() -> u8 { loop { break } }\nfn g() -> u8 { a = 1 }', 'fn f() {loop({}, {}, {jump()})}; fn g() {(a = 1)}'],
    ['const F: u8 = |a| a;', '(F = fn F(a) {return(a)})'],
    [
      'fn f() { assert_eq!(a + 1, 2); debug_assert!(b); todo!(); my_todo!(1); }',
      'fn f() {assert_eq!((a + 1), 2); debug_assert!(b); throw(todo!()); my_todo!([1])}',
    ],
    [
      'fn f() { println!("{}", a + 1); eprint!(a + 1); write!(a + 1); writeln!(a + 1); env!(a + 1); option_env!(a + 1); }',
      'fn f() {println!("{}", (a + 1)); eprint!((a + 1)); write!((a + 1)); writeln!((a + 1)); env!((a + 1)); option_env!((a + 1))}',
    ],
    ['fn f() { other!(a, [1]); todo!().len(); }', 'fn f() {other!([a, [1]]); throw(todo!()).len()}'],
    [
      'fn f() { match x { 1 | 2 => a(), -1 => b(), Some(y) if y => c(), true => d(), rest => e() } }',
      'fn f() {if(((x == 1) || (x == 2)), a(), if((x == -1), b(), if(((x == Some(y)) && y), c(), if((x == true), d(), e()))))}',
    ],
    [
      'fn f() { match x { false => a(), None => b(), k::V => c(), [1] => d(), &1 => e(), trueish => g() } }',
      'fn f() {if((x == false), a(), if((x == null), b(), if((x == k.V), c(), if((x == [1]), d(), if((x == 1), e(), g())))))}',
    ],
    ['fn f() { if let Some(1) = x { a() } }', 'fn f() {if((x == Some(1)), {a()}, {})}'],
    ['fn f() { for a in b { continue } while c { d() } }', 'fn f() {loop(a, b, {jump()}); loop({}, c, {d()})}'],
    [
      '#[cfg( all(test, a) )]\n#[tokio::test]\n#[ignore("a b")]\nfn f() {}\nfn g() {}',
      '@cfg.all(test,a)("all(test,a)") @tokio.test() @ignore("\\"ab\\"") fn f() {}; fn g() {}',
    ],
    [
      'struct A { x: u8 }\nenum B { X }\nmod c { fn f() {} }\ntrait D {}',
      'class A<> {}; class B<> {}; class c<mod_item> {fn f() {}}; class D<trait_item> {}',
    ],
    ['impl<T> Eq for A<T,\nU> { fn f() {} }\nimpl B {}', 'class A<Eq> {fn f() {}}; class B<> {}'],
    ['use a::b::{c::d as e, f};', 'import a.b.{c.d as e, f}: d as e'],
  ])('is read in the form that all languages share: %j', async (text, form) => {
    expect(await reading('a.rs', text)).toEqual(form);
  });
});
