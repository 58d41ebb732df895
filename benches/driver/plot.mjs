// Draws the distribution of timer errors as SVG: one panel per condition, one curve per runtime.

import { percentile } from './statistics.mjs';

const COLOURS = { tinynode: '#d55e00', node: '#009e73', deno: '#0072b2', bun: '#cc79a7' };
const PANEL = { width: 440, height: 340, left: 55, right: 415, top: 35, bottom: 265 };

/** @type {(x: number, y: number, anchor: string, words: string, more?: string) => string} */
const label = (x, y, anchor, words, more = '') =>
  `<text x="${x}" y="${y}" text-anchor="${anchor}"${more}>${words}</text>`;

/** @type {(title: string, errors: Record<string, number[]>) => string[]} */
function panel(title, errors) {
  const { left, right, top, bottom } = PANEL;
  const series = Object.entries(errors).filter(([, values]) => values.length > 0);
  // The axis leaves out the far tail, which would squeeze everything else against zero.
  const least = Math.min(0, ...series.map(([, values]) => percentile(values, 0.01)));
  const most = Math.max(1, ...series.map(([, values]) => percentile(values, 0.98)));
  const power = 10 ** Math.floor(Math.log10((most - least) / 6));
  const step = power * [1, 2, 5, 10].find((factor) => (most - least) / (power * factor) <= 6);
  const [from, to] = [Math.floor(least / step) * step, Math.ceil(most / step) * step];
  const x = (/** @type {number} */ error) => Math.round(left + ((error - from) / (to - from)) * (right - left));
  const y = (/** @type {number} */ share) => Math.round(bottom - share * (bottom - top));

  const parts = [
    label(left, 20, 'start', title, ' font-weight="bold"'),
    label((left + right) / 2, bottom + 36, 'middle', 'error in µs (negative is early)'),
  ];
  for (let error = from; error <= to; error += step) {
    parts.push(`<path d="M${x(error)} ${top}V${bottom}" stroke="${error === 0 ? '#666' : '#e4e4e4'}"/>`);
    parts.push(label(x(error), bottom + 17, 'middle', String(error)));
  }
  for (const share of [0, 0.25, 0.5, 0.75, 1]) {
    parts.push(
      `<path d="M${left} ${y(share)}H${right}" stroke="#e4e4e4"/>`,
      label(left - 8, y(share) + 4, 'end', `${share * 100}%`),
    );
  }
  for (const [index, [name, values]] of series.entries()) {
    const shares = Array.from({ length: 200 }, (_, rank) => (rank + 1) / 200);
    const visible = shares
      .map((share) => [percentile(values, share), share])
      .filter(([error]) => error >= from && error <= to);
    const points = visible.map(([error, share]) => `${x(error)},${y(share)}`).join(' ');
    parts.push(`<polyline points="${points}" fill="none" stroke="${COLOURS[name]}" stroke-width="2"/>`);
    parts.push(label(left + index * 90, bottom + 60, 'start', `━ ${name}`, ` fill="${COLOURS[name]}"`));
  }
  return parts;
}

/** @param {[title: string, errors: Record<string, number[]>][]} conditions */
export function plotErrors(conditions) {
  const size = `width="${PANEL.width * conditions.length}" height="${PANEL.height}"`;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" ${size} font-family="sans-serif" font-size="12" fill="#222">`,
    '<title>The share of 5 ms timers that fire within a given error</title>',
    `<rect ${size} fill="#fff"/>`,
    ...conditions.flatMap((condition, index) => [
      `<g transform="translate(${index * PANEL.width})">`,
      ...panel(...condition),
      '</g>',
    ]),
    '</svg>\n',
  ].join('\n');
}
