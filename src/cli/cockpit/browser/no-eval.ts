import { config } from 'zod';

// Otherwise zod tries `new Function` when the first schema is declared, which violates the content security policy.
config({ jitless: true });
