// Validates API payloads with zod: formats, coercion, async refinements, error trees and JSON Schema output.
import { setTimeout as sleep } from 'node:timers/promises';
import { inspect } from 'node:util';
import { z } from 'zod';

const Account = z.object({
  email: z.email().refine(async (value) => sleep(1, value !== 'taken@example.com'), 'already registered'),
  site: z.url({ protocol: /^https$/ }),
  address: z.ipv6(),
  avatar: z.base64().transform((text) => Buffer.from(text, 'base64')),
  joined: z.coerce.date(),
  quota: z.coerce.bigint().default(10n),
  roles: z
    .array(z.enum(['admin', 'dev']))
    .min(1)
    .transform((roles) => new Set(roles)),
  plan: z.discriminatedUnion('type', [
    z.object({ type: z.literal('free') }),
    z.object({
      type: z.literal('team'),
      seats: z.int().positive(),
      billing: z.object({ card: z.object({ last4: z.string() }) }),
    }),
  ]),
});
const good = {
  email: 'ada@example.com',
  site: 'https://example.com/a?b=1',
  address: '2001:db8::1',
  avatar: 'iVBORw0KGgo=',
  joined: '2020-02-29T12:00:00+02:00',
  roles: ['dev', 'dev', 'admin'],
  plan: { type: 'team', seats: 3, billing: { card: { last4: '4242' } } },
};
const account = await Account.parseAsync(good);
console.log(account);
console.log(inspect(structuredClone(account.plan), { depth: null, compact: false, sorted: true }));

const bad = {
  ...good,
  site: 'https://exa mple.com',
  address: '1::2::3',
  avatar: 'a$b=',
  joined: 'soon',
  roles: ['root'],
  plan: { type: 'team', seats: 1.5 },
};
const { error } = await Account.safeParseAsync(bad);
console.log(z.prettifyError(error));
console.log(z.flattenError(error));
await Account.parseAsync({ ...good, email: 'taken@example.com' }).catch((e) =>
  console.log(e instanceof Error, e.name, e.issues),
);
console.log('%s %j', 'schema', z.toJSONSchema(z.object({ id: z.int().min(1), tags: z.array(z.string()).optional() })));
