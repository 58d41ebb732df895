for (const value of [new Headers(), new Request('http://a'), new Response(), new FormData(), new MessageEvent('a')]) {
  try {
    console.log(structuredClone(value));
  } catch (error) {
    console.log(value.constructor.name, error.name);
  }
}

process.removeAllListeners('warning').on('warning', ({ message }) => console.log(message));
const { port1, port2 } = new MessageChannel();
port1.postMessage(null, [port2]);
