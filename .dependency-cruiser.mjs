// Imports run one way, type imports included. docs/architecture.md says what each folder holds.

/** Each folder may import only from those after it. */
const LAYERS = [
  'cli',
  ...['actions', 'runtime', 'executors', 'store', 'system'].map((name) => `effects/${name}`),
  ...['reports', 'engine', 'workflows', 'lifecycle', 'state', 'analysis', 'formats', 'schema', 'base'].map(
    (name) => `core/${name}`,
  ),
];

const within = (folders) => `^src/(?:${folders.join('|')})/`;

const layerRules = LAYERS.slice(1).map((layer, place) => ({
  name: `${layer}-imports-only-from-below`,
  severity: 'error',
  from: { path: within([layer]) },
  to: { path: within(LAYERS.slice(0, place + 1)) },
}));

export default {
  forbidden: [
    ...layerRules,
    {
      name: 'every-file-is-in-a-layer',
      severity: 'error',
      from: { path: '^src/' },
      to: { path: '^src/', pathNot: within(LAYERS) },
    },
    {
      name: 'no-cycle-between-folders',
      severity: 'error',
      scope: 'folder',
      from: { path: '^src/' },
      to: { circular: true },
    },
  ],
  options: { includeOnly: '^src/', tsPreCompilationDeps: true, tsConfig: { fileName: 'tsconfig.json' } },
};
