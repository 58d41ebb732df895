process.on('uncaughtException', (error) => console.log('later:', error.message));

const target = new EventTarget();
const controller = new AbortController();
target.addEventListener('save', (event) => event.preventDefault(), { passive: true });
target.addEventListener('save', () => console.log('once'), { once: true });
target.addEventListener('save', () => console.log('until abort'), { signal: controller.signal });
target.addEventListener('save', { handleEvent: (event) => console.log(event.detail, event.target === target) });
target.addEventListener('save', () => {
  throw new Error('from a listener');
});
console.log(target.dispatchEvent(new CustomEvent('save', { cancelable: true, detail: 1 })));
controller.abort();
target.addEventListener('save', (event) => event.preventDefault());
console.log(target.dispatchEvent(new CustomEvent('save', { cancelable: true, detail: 2 })));
