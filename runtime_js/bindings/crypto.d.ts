/**
 * A `digest` is an index from `internal/crypto/digests.js`, and a `key` beside it makes an HMAC.
 * A function with `onPool` returns its result, or else a request for that result.
 */
interface Bindings {
  crypto: {
    fillRandom(view: ArrayBufferView): void;
    randomBytes(onPool: boolean, length: number): any;
    timingSafeEqual(first: ArrayBufferView, second: ArrayBufferView): boolean;
    startDigest(digest: number, key: ArrayBufferView | undefined): object;
    updateDigest(state: object, data: string | ArrayBufferView, encoding: number): void;
    copyDigest(state: object): object;
    /** Gives a string if there is an encoding, and else an ArrayBuffer. */
    finishDigest(state: object, length: number, encoding: number | undefined): any;
    digest(
      digest: number,
      key: ArrayBufferView | undefined,
      data: string | ArrayBufferView,
      length: number,
      encoding: number | undefined,
    ): any;
    digestJob(
      onPool: boolean,
      digest: number,
      key: ArrayBufferView | undefined,
      data: ArrayBufferView,
      length: number,
    ): any;
    pbkdf2(
      onPool: boolean,
      digest: number,
      password: Uint8Array,
      salt: Uint8Array,
      rounds: number,
      length: number,
    ): any;
    hkdf(onPool: boolean, digest: number, key: Uint8Array, salt: Uint8Array, info: Uint8Array, length: number): any;
    scrypt(
      onPool: boolean,
      password: Uint8Array,
      salt: Uint8Array,
      costs: [logCost: number, blockSize: number, lanes: number],
      length: number,
    ): any;
  };
}
