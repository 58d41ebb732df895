let next = 0;
const counted = new ReadableStream({
  type: 'bytes',
  pull(controller) {
    const request = controller.byobRequest;
    const isOver = next === 6;
    if (isOver) controller.close();
    else request.view[0] = ++next;
    request.respond(isOver ? 0 : 1);
  },
});
const reader = counted.getReader({ mode: 'byob' });
const memory = new Uint16Array(4);
console.log(await reader.read(memory, { min: 2 }), memory.buffer.detached);
console.log(await reader.read(new Uint8Array(8), { min: 8 }));

const [left, right] = new Blob(['split']).stream().tee();
console.log(await left.getReader({ mode: 'byob' }).read(new Uint8Array(2)), await Array.fromAsync(right));
