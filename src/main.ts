import { run } from '@bite/host/run';
import { bite } from './built-ins.ts';

void run(bite, process.argv.slice(2));
