import { BiteError, type Fields, type Terminal, type WriteContext } from '@bite/host';
import { isForPerson } from '../audience.ts';
import { examine } from './examine.ts';
import { describe, EXIT_PROBLEMS } from './finding.ts';

/** `bite doctor`. */
export async function visit(
  { fix, probe }: { fix: boolean; probe: boolean },
  context: WriteContext,
  terminal: Terminal,
): Promise<Fields | string> {
  if (probe) terminal.say('macOS may ask for permissions, and closed apps may start in the background.');
  let { report, findings } = await examine(context, probe);

  const mendable = fix ? findings.filter((finding) => finding.mend) : [];
  for (const finding of mendable) {
    try {
      await finding.mend?.(context, terminal);
    } catch (error) {
      terminal.say(`${finding.name} could not be mended: ${BiteError.from(error).message}`);
    }
  }
  if (mendable.length > 0) ({ report, findings } = await examine(context, false));

  if (report.problems > 0) terminal.setExitCode(EXIT_PROBLEMS);
  if (!isForPerson(terminal)) return report;
  const verdict = report.problems === 1 ? '1 problem.' : `${report.problems || 'No'} problems.`;
  return [...findings.map(describe), '', verdict].join('\n');
}
