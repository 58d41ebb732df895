console.log(typeof setImmediate, typeof globalThis.process?.nextTick, typeof requestAnimationFrame);
