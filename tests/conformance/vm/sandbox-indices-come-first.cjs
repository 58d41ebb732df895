const vm = require('node:vm');

const source = `Object.prototype[3] = 'of the context'; this[3]`;
console.log(vm.runInNewContext(source, { 3: 'own' }));
console.log(vm.runInNewContext(source, { __proto__: { 3: 'inherited' } }));
console.log(vm.runInNewContext(source, {}));
