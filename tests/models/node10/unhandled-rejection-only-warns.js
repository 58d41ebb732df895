Promise.reject(new Error('nobody listens'));
setImmediate(() => console.log('still running'));
