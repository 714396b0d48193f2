import * as z from 'zod';
import { Config } from '../../src/core/formats/config.js';
import { DEFAULT_SETTINGS } from '../../src/core/schema/values/settings.js';

/** The config as users may write it: a key with a default may be left out. */
function asWritten(node, defaults) {
  const { properties, required, additionalProperties, ...rest } = node;
  if (rest.maximum === Number.MAX_SAFE_INTEGER) delete rest.maximum;
  if (properties) {
    const keys = Object.entries(properties).map(([key, value]) => [key, asWritten(value, defaults?.[key])]);
    return { ...rest, properties: Object.fromEntries(keys), additionalProperties };
  }
  if (additionalProperties) return { ...rest, additionalProperties: asWritten(additionalProperties, undefined) };
  return defaults === undefined ? rest : { ...rest, default: defaults };
}

const written = () => asWritten(z.toJSONSchema(Config, { target: 'draft-7' }), DEFAULT_SETTINGS);

export function configSchema() {
  const schema = written();
  const { description, ...sandbox } = schema.properties.sandbox;
  const properties = { ...schema.properties, sandbox: { description, anyOf: [{ type: 'boolean' }, sandbox] } };
  // A DARE config has other keys too.
  return `${JSON.stringify({ ...schema, title: 'alembic.config.json', properties, additionalProperties: true }, null, 2)}\n`;
}

function valuesOf(node) {
  if (node.enum) return node.enum.map((value) => `\`${value}\``).join(', ');
  if (node.anyOf) return node.anyOf.map(valuesOf).join(' or ');
  if (node.type === 'array') return node.items?.properties ? 'list' : 'list of strings';
  return node.type === 'object' ? '' : node.type;
}

function rowsOf(node, path) {
  const byName = node.additionalProperties?.properties && rowsOf(node.additionalProperties, [...path, '<name>']);
  const inList = node.items?.properties && rowsOf(node.items, [...path.slice(0, -1), `${path.at(-1)}[]`]);
  const inner = Object.entries(node.properties ?? {}).flatMap(([key, value]) => rowsOf(value, [...path, key]));
  const below = [...inner, ...(byName || []), ...(inList || [])];
  if (below.length > 0 && !node.description) return below;
  const byDefault = node.default === undefined ? '' : `\`${JSON.stringify(node.default)}\``;
  return [`| \`${path.join('.')}\` | ${valuesOf(node)} | ${byDefault} | ${node.description ?? ''} |`, ...below];
}

export function configReference() {
  return `# Configuration

<!-- Generated from src/core/formats/config.ts by \`npm run docs\`. -->

The config is \`alembic.config.json\`, or else \`dare.config.json\`. It may have comments and trailing commas, and needs
only a \`stack\` or all three \`gates\`. A key that looks like a slip for one of these is refused. A run keeps the config
that it started with until \`alembic amend\`. Editors can check the file against
[config.schema.json](config.schema.json).

| Key | Values | Default | Meaning |
| --- | --- | --- | --- |
${rowsOf(written(), []).join('\n')}
`;
}
