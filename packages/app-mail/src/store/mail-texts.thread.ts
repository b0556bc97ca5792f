import { parentPort } from 'node:worker_threads';
import { readSearchText, type Whereabouts } from './texts.ts';

parentPort?.on('message', (messages: Whereabouts[]) => parentPort?.postMessage(messages.map(readSearchText)));
