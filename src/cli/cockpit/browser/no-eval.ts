import { config } from 'zod';

// Else zod tries `new Function` when the core declares its first schema, which the content security policy reports.
config({ jitless: true });
