// Requires TypeScript files through @babel/register and checks that stack traces map back to their source lines.
process.env.BABEL_DISABLE_CACHE = '1';
const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');
const register = require('@babel/register');

const dir = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'babel-')));
process.on('exit', () => fs.rmSync(dir, { recursive: true }));
fs.writeFileSync(path.join(dir, 'rates.json'), '{ "EUR": 2, "JPY": 300 }');
fs.writeFileSync(
  path.join(dir, 'money.ts'),
  `import rates from './rates.json';

export interface Money {
  amount: number;
  currency: string;
}

export function convert(money: Money): number {
  const rate: number | undefined = rates[money.currency];
  if (!rate) throw new RangeError('no rate for ' + money.currency);
  return money.amount / rate;
}
`,
);
fs.writeFileSync(
  path.join(dir, 'wallet.ts'),
  `import { convert, type Money } from './money';

export default class Wallet {
  constructor(private readonly items: Money[]) {}
  total(): number {
    let sum = 0;
    for (const item of this.items) sum += convert(item);
    return sum;
  }
}
`,
);
register({
  cwd: dir,
  extensions: ['.ts'],
  babelrc: false,
  configFile: false,
  browserslistConfigFile: false,
  presets: [require.resolve('@babel/preset-typescript')],
  plugins: [require.resolve('@babel/plugin-transform-modules-commonjs')],
});

const Wallet = require(path.join(dir, 'wallet')).default;
console.log(
  'total',
  new Wallet([
    { amount: 10, currency: 'EUR' },
    { amount: 900, currency: 'JPY' },
  ]).total(),
);
try {
  new Wallet([{ amount: 1, currency: 'XXX' }]).total();
} catch (error) {
  console.log(
    error.stack
      .split('\n')
      .slice(0, 3)
      .join('\n')
      .replaceAll(dir + path.sep, ''),
  );
}
const loaded = Object.values(require.cache).filter((m) => m.filename?.startsWith(dir));
console.log(loaded.map((m) => [path.basename(m.filename), m.loaded, m.children.map((c) => path.basename(c.filename))]));

fs.writeFileSync(path.join(dir, 'rates.json'), '{ "EUR": 5 }');
for (const m of loaded) delete require.cache[m.filename];
console.log('after reload', require(path.join(dir, 'money')).convert({ amount: 10, currency: 'EUR' }));

fs.writeFileSync(path.join(dir, 'broken.ts'), 'export const x: = 1;\n');
try {
  require(path.join(dir, 'broken.ts'));
} catch (error) {
  console.log(error.name, error.code, error.loc.line, error.loc.column);
}
