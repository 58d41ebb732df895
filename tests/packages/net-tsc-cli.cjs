// Type-checks and compiles a small project with the tsc CLI, fixes its errors, then runs the result.
const { spawnSync } = require('node:child_process');
const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');

const dir = fs.mkdtempSync(path.join(os.tmpdir(), 'tsc-'));
const write = (name, text) => {
  fs.mkdirSync(path.dirname(path.join(dir, name)), { recursive: true });
  fs.writeFileSync(path.join(dir, name), text);
};
const run = (...args) => {
  const { status, stdout } = spawnSync(process.execPath, args, { cwd: dir, encoding: 'utf8' });
  console.log(`${stdout}status ${status}`);
};
const tsc = require.resolve('typescript/bin/tsc');
try {
  write(
    'tsconfig.json',
    JSON.stringify({
      compilerOptions: {
        strict: true,
        target: 'es2020',
        module: 'commonjs',
        lib: ['es5'],
        types: [],
        skipLibCheck: true,
        outDir: 'dist',
        declaration: true,
        sourceMap: true,
      },
      include: ['src'],
    }),
  );
  write('src/env.d.ts', 'declare const console: { log(...values: unknown[]): void };\n');
  write(
    'src/model/shape.ts',
    `export enum Kind { Square, Rect }
export type Shape = { kind: Kind.Square; side: number } | { kind: Kind.Rect; w: number; h: number };
export const area = (s: Shape) => (s.kind === Kind.Square ? s.side ** 2 : s.w * s.h);
`,
  );
  write(
    'src/main.ts',
    `import { area, Kind } from './model/shape';
import { missing } from './nowhere';
console.log(area({ kind: Kind.Square, side: '3' }), missing);
`,
  );
  run(tsc, '--noEmit', '--pretty', 'false');
  write(
    'src/main.ts',
    `\ufeffimport { area, Kind } from './model/shape';
console.log('área', area({ kind: Kind.Square, side: 3 }), area({ kind: Kind.Rect, w: 2, h: 7 }), Kind[1]);
`,
  );
  run(tsc, '--pretty', 'false');
  console.log(fs.readdirSync(path.join(dir, 'dist'), { recursive: true }).sort().join(' '));
  console.log(fs.readFileSync(path.join(dir, 'dist/model/shape.d.ts'), 'utf8'));
  const map = JSON.parse(fs.readFileSync(path.join(dir, 'dist/main.js.map'), 'utf8'));
  console.log(map.sources, map.mappings);
  run('dist/main.js');
} finally {
  fs.rmSync(dir, { recursive: true });
}
