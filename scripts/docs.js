import { writeFileSync } from 'node:fs';
import { startBite } from 'bite/testing';
import { toolReference } from './tool-reference.js';

const bite = await startBite();
writeFileSync(new URL('../docs/tools.md', import.meta.url), toolReference(bite.host.plugins));
await bite.close();
