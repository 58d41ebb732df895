const { env } = process;
const attempt = (action) => {
  try {
    action();
  } catch (error) {
    console.log(error.name, error.code, error.message);
  }
};

for (const name of Object.keys(env)) delete env[name];
Object.assign(env, {
  NUMBER: 1,
  NOTHING: undefined,
  CUT: 'a\0b',
  '': 'lost',
  'A=B': 'lost',
  hasOwnProperty: 'shadowed',
});
console.log(env, structuredClone(env).NUMBER, 'NUMBER' in env, env[Symbol.iterator], typeof env.toString);
env[7] = 'seven';
console.log(env[7], Object.getOwnPropertyDescriptor(env, 'CUT'), delete env[7], env[7]);
attempt(() => {
  env.SYMBOL = Symbol('value');
});
attempt(() => Object.defineProperty(env, 'GETTER', { get() {} }));
attempt(() => Object.defineProperty(env, 'FIXED', { value: 'x' }));

for (const zone of ['Asia/Tokyo', 'America/New_York']) {
  env.TZ = zone;
  console.log(new Date(0).getHours());
}
