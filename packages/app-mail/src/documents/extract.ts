import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { BiteError, type ReadContext } from '@bite/host';
import { checkLimit } from '../mime/limits.ts';

export interface Document {
  format: 'PDF' | 'Word';
  bytes: Uint8Array;
}

const MOST_HEAP_MB = 512;
const MOST_MS = 40_000;

/** In a thread of its own, which is ended if a stranger's file takes too much time or memory. */
export async function extract(document: Document, context: ReadContext): Promise<string> {
  checkLimit('bytes in a document', document.bytes.length);
  const worker = new Worker(new URL('./mail-document.thread.js', import.meta.url), {
    workerData: document,
    resourceLimits: { maxOldGenerationSizeMb: MOST_HEAP_MB },
    // The libraries print warnings, and this process's stdout is the protocol's.
    stdout: true,
    stderr: true,
  });
  const deadline = AbortSignal.timeout(MOST_MS);
  try {
    const [text] = (await once(worker, 'message', { signal: AbortSignal.any([context.signal, deadline]) })) as [string];
    return text;
  } catch (cause) {
    context.signal.throwIfAborted();
    const reason = deadline.aborted ? 'It takes too long.' : BiteError.from(cause).message;
    throw new BiteError('damaged', `This ${document.format} file cannot be read. ${reason}`, {
      fix: 'Save it with mail_attachment_save, and open it in its own app.',
      cause,
    });
  } finally {
    void worker.terminate();
  }
}
