export const STYLE = `
:root {
  color-scheme: light dark;
  --page: #faf7f2; --card: #fff; --well: #f4f0e8; --rule: #e3dccf; --ink: #26211b; --soft: #6a6156;
  --accent: #a34a14; --tint: #fbeadb;
  --good: #1c6b3d; --good-tint: #e1f3e6; --warn: #7d5600; --warn-tint: #fbefcd; --bad: #a8261d; --bad-tint: #fce6e3;
  --serif: 'Iowan Old Style', Charter, 'Palatino Linotype', Georgia, serif;
  --mono: ui-monospace, SFMono-Regular, Menlo, Consolas, monospace;
}
@media screen and (prefers-color-scheme: dark) {
  :root {
    --page: #171512; --card: #211e1a; --well: #2b2722; --rule: #3b362f; --ink: #ede7dd; --soft: #aba192;
    --accent: #f0a068; --tint: #3a2819;
    --good: #86d6a2; --good-tint: #1b3324; --warn: #eccb74; --warn-tint: #3a3014; --bad: #f5a097; --bad-tint: #42211e;
  }
}

* { box-sizing: border-box; }
body {
  max-width: 53rem; margin: 0 auto; padding: 0 1.5rem; background: var(--page); color: var(--ink);
  font: 1rem/1.6 system-ui, -apple-system, 'Segoe UI', Roboto, sans-serif; overflow-wrap: anywhere;
}
h1, h2 { font-family: var(--serif); font-weight: 600; line-height: 1.15; letter-spacing: -.01em; }
h1 { margin: .4rem 0 1rem; font-size: clamp(1.9rem, 6vw, 3rem); }
h2 { margin: 0 0 1rem; font-size: 1.7rem; }
h3 { margin: 1.75rem 0 .5rem; font-size: 1.1rem; line-height: 1.35; }
h4 { margin: 1.25rem 0 .4rem; font-size: 1rem; }
p, ul, ol { margin: .5rem 0; }
ul, ol { padding-left: 1.25rem; }
small { color: var(--soft); font-size: .85rem; }
code, pre { font: .85rem/1.5 var(--mono); }
code { padding: .1em .35em; border-radius: 4px; background: var(--well); }
pre { margin: .5rem 0; padding: .75rem 1rem; border-radius: 8px; background: var(--well); white-space: pre-wrap; }
pre code { padding: 0; background: none; }
:focus-visible { outline: 2px solid var(--accent); outline-offset: 2px; }

.cover { padding-top: clamp(2rem, 8vw, 4.5rem); }
.eyebrow { color: var(--accent); font-size: .8rem; font-weight: 600; letter-spacing: .12em; text-transform: uppercase; }
.lede { max-width: 38rem; color: var(--soft); font-size: 1.15rem; }
.figures { display: grid; grid-template-columns: repeat(4, 1fr); gap: .75rem; margin: 2rem 0 1.25rem; }
.figures div { padding: .8rem 1rem; border: 1px solid var(--rule); border-radius: 12px; background: var(--card); }
.figures dt { color: var(--soft); font-size: .85rem; }
.figures dd { margin: 0; font: 600 1.9rem/1.2 var(--serif); }
nav { display: flex; flex-wrap: wrap; gap: 0 1.25rem; }
nav a { padding: .35rem 0; color: var(--accent); font-size: .95rem; text-underline-offset: .25em; }
main { counter-reset: chapter; }
section { padding-top: 3.25rem; }
section > p { margin-bottom: 1.1rem; color: var(--soft); }
h2::before { margin-right: .6rem; color: var(--accent); counter-increment: chapter; content: counter(chapter); }
footer { margin-top: 3rem; padding: 1.25rem 0 3rem; border-top: 1px solid var(--rule); color: var(--soft); font-size: .85rem; }

.card, .picture { margin: 1rem 0; padding: 1.1rem 1.4rem; border: 1px solid var(--rule); border-radius: 14px; background: var(--card); }
.card > header, .row { display: flex; flex-wrap: wrap; align-items: center; gap: .35rem .55rem; }
.card > header { margin-bottom: .6rem; }
.card > header h3 { flex: 1 1 60%; margin: 0; }
.row h3 { margin: 0; }
.row small { margin-left: auto; }
.unit:target { border-color: var(--accent); }
.number { min-width: 1.9rem; padding: 0 .4rem; border-radius: 1rem; background: var(--tint); color: var(--accent); font-weight: 700; line-height: 1.9rem; text-align: center; }
.chip { display: inline-block; padding: .05rem .6rem; border-radius: .8rem; background: var(--well); color: var(--soft); font-size: .8rem; font-weight: 600; }
.chip.good { background: var(--good-tint); color: var(--good); }
.chip.warn { background: var(--warn-tint); color: var(--warn); }
.chip.bad { background: var(--bad-tint); color: var(--bad); }
.facts { display: grid; grid-template-columns: 7rem minmax(0, 1fr); gap: .55rem 1rem; align-items: baseline; margin: 0; }
.facts dt { color: var(--soft); font-size: .875rem; }
.facts dd, .facts dd > ul:first-child { margin: 0; }
.prose { overflow-x: auto; }
.prose > :first-child { margin-top: 0; }
.prose > :last-child { margin-bottom: 0; }
.prose th, .prose td { padding: .2rem 1rem .2rem 0; text-align: left; overflow-wrap: normal; }
.prose blockquote { margin: .5rem 0; padding-left: 1rem; border-left: 3px solid var(--rule); }
.caveats, .caveats a { color: var(--warn); }
dd > .entries > li:first-child { padding-top: 0; border: 0; }
.proofs, .checks, .entries { margin-bottom: 0; padding: 0; list-style: none; }
.proofs > li { margin-top: .3rem; }
.checks > li, .entries > li { padding: .6rem 0; border-top: 1px solid var(--rule); }
.checks > li:last-child, .entries > li:last-child { padding-bottom: 0; }
.checks > li > code { padding: 0; background: none; color: var(--soft); }
.entries p, .entries ul { margin: .2rem 0; color: var(--soft); }
.entries .row + .row { margin-top: .3rem; }
.vote { display: grid; grid-template-columns: 7rem 1fr 2.5rem; gap: .75rem; align-items: center; }
.vote > :last-child { text-align: right; }
.bar { height: .5rem; border-radius: .25rem; background: var(--well); }
.bar i { display: block; height: 100%; border-radius: inherit; background: var(--accent); }
.seal > code { display: block; padding: 0; background: none; color: var(--accent); font-size: 1rem; }

details { margin-top: .9rem; border-top: 1px dashed var(--rule); }
summary { padding: .7rem 0 .1rem; color: var(--accent); font-size: .9rem; font-weight: 600; cursor: pointer; }
.folded { padding-top: .6rem; }
.patch { max-height: 32rem; padding: .5rem 0; overflow: auto; white-space: pre; }
.patch code { display: block; width: max-content; min-width: 100%; font-size: .8rem; }
.patch span { display: block; padding: 0 1rem; }
.patch .file { font-weight: 700; }
.patch .meta { color: var(--soft); }
.patch .added { background: var(--good-tint); color: var(--good); }
.patch .removed { background: var(--bad-tint); color: var(--bad); }

.picture { overflow-x: auto; }
.picture > svg { display: block; width: 100%; margin: 0 auto; }
.picture text { fill: var(--ink); text-anchor: middle; }
.picture .label { font-size: 14px; font-weight: 600; }
.picture .note { fill: var(--soft); font-size: 12px; }
.picture rect { fill: var(--tint); stroke: var(--accent); }
.picture a:hover rect { stroke-width: 2.5; }
.picture .commit rect { fill: var(--well); stroke: var(--soft); }
.picture .milestone rect { fill: var(--good-tint); stroke: var(--good); }
.picture .link { fill: none; stroke: var(--soft); stroke-width: 1.3; }
.picture marker { fill: var(--soft); }

.gates { padding: 0; list-style: none; }
.gates li { position: relative; margin-left: .9rem; padding: 0 0 1.4rem 1.9rem; border-left: 2px solid var(--rule); }
.gates li:last-child { padding-bottom: 0; border-color: transparent; }
.gates li::before {
  position: absolute; top: -.15rem; left: calc(-.9rem - 1px); width: 1.8rem; border-radius: 50%;
  background: var(--rule); color: var(--soft); font-weight: 700; line-height: 1.8rem; text-align: center; content: '–';
}
.gates .passed::before { background: var(--good); color: var(--page); content: '✓'; }
.gates h3 { text-transform: capitalize; }
.gates p { margin: .2rem 0 0; }
.gates .here { color: var(--soft); font-size: .95rem; }

@media (max-width: 36rem) {
  body { padding: 0 1rem; }
  .figures { grid-template-columns: 1fr 1fr; }
  .card { padding: 1rem; }
  .picture { padding: 1rem .25rem; }
  code, pre { font-size: .8rem; }
  .facts { display: block; }
  .facts dd + dt { margin-top: .7rem; }
}
`;
