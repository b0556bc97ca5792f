import { figure } from './measure.js';

const [WIDTH, LABELS, ROW, TOP, RIGHT] = [760, 290, 30, 46, 60];
const COLORS = { met: '#1a7f37', missed: '#bc4c00', text: '#1f2328', grid: '#d0d7de' };

/** Bars on a logarithmic scale from 1x, where both are equal, with a tick at each row's target. */
export function chart(rows) {
  const ratios = rows.flatMap(({ ratio, target }) => [ratio, target]);
  const [low, high] = [Math.floor(Math.log2(Math.min(1, ...ratios))), Math.ceil(Math.log2(Math.max(...ratios)))];
  const x = (ratio) => Math.round(LABELS + ((Math.log2(ratio) - low) / (high - low)) * (WIDTH - LABELS - RIGHT));
  const bottom = TOP + rows.length * ROW;
  const text = (left, top, anchor, content) => `<text x="${left}" y="${top}" text-anchor="${anchor}">${content}</text>`;

  const grid = Array.from({ length: high - low + 1 }, (_, step) => 2 ** (low + step)).flatMap((ratio) => [
    `<path d="M${x(ratio)} ${TOP}V${bottom}" stroke="${COLORS.grid}"/>`,
    text(x(ratio), bottom + 18, 'middle', `${ratio}x`),
  ]);
  const bars = rows.flatMap(({ name, ratio, target }, at) => {
    const top = TOP + at * ROW;
    return [
      text(LABELS - 12, top + 19, 'end', name),
      `<path d="M${x(1)} ${top + 15}H${x(ratio)}" stroke="${COLORS[ratio >= target ? 'met' : 'missed']}" stroke-width="16"/>`,
      `<path d="M${x(target)} ${top + 3}v24" stroke="${COLORS.text}" stroke-width="2"/>`,
      text(x(Math.max(ratio, target)) + 8, top + 19, 'start', `${figure(ratio)}x`),
    ];
  });
  const title = 'How many times faster, or smaller, bite is than apple-mail-mcp. A tick marks the target.';
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${bottom + 32}" font-family="sans-serif" font-size="13" fill="${COLORS.text}">`,
    `<title>${title}</title>`,
    '<rect width="100%" height="100%" fill="#fff"/>',
    text(WIDTH / 2, 26, 'middle', title),
    ...grid,
    ...bars,
    '</svg>\n',
  ].join('\n');
}
