/** `bite/testing`: the test kit, for bite's own tests and for a plugin's. */
import { startTestBite, type TestBite, type TestOptions } from '@bite/host/testing';
import { bite } from './built-ins.ts';

export { type CliResult, findHidingLeaks, type TestBite, type TestOptions } from '@bite/host/testing';

/** Starts bite on a fresh data folder and a fresh sandbox. */
export const startBite = (options?: TestOptions): Promise<TestBite> => startTestBite(bite, options);
