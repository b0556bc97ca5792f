import { parentPort, workerData } from 'node:worker_threads';
import type { Document } from './extract.ts';

const { format, bytes } = workerData as Document;

async function readPdf(): Promise<string> {
  const { extractText } = await import('unpdf');
  const { text: pages } = await extractText(new Uint8Array(bytes));
  return pages.join('\n\n');
}

async function readWord(): Promise<string> {
  const { default: WordExtractor } = await import('word-extractor');
  const document = await new WordExtractor().extract(Buffer.from(bytes));
  const parts = [document.getHeaders(), document.getBody(), document.getTextboxes(), document.getFootnotes()];
  return parts
    .map((part) => part.trim())
    .filter(Boolean)
    .join('\n\n');
}

parentPort?.postMessage(await (format === 'PDF' ? readPdf() : readWord()));
