setImmediate(() => Promise.resolve().then(() => clearImmediate(second)));
const second = setImmediate(() => console.log('ran all the same'));
