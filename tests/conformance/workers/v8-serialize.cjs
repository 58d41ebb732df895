// The saved form is Node's, byte for byte, and damaged input is an error.
const v8 = require('node:v8');

for (const value of [
  1.5,
  'é€',
  { a: [1n, null] },
  new Map([[1, 2]]),
  Buffer.from('hi'),
  new Uint16Array([1, 2, 3]).subarray(1),
]) {
  const bytes = v8.serialize(value);
  console.log(bytes.toString('hex'), v8.deserialize(bytes));
}
for (const attempt of [
  () => v8.serialize(() => {}),
  () => v8.deserialize(Buffer.from('ff0f6f22', 'hex')),
  () => v8.deserialize(''),
]) {
  try {
    attempt();
  } catch (error) {
    console.log(error.name, error.message);
  }
}
const writer = new v8.Serializer();
writer.writeHeader();
writer.writeUint64(1, 2);
writer.writeDouble(0.25);
writer.writeRawBytes(Buffer.from('raw'));
const reader = new v8.Deserializer(writer.releaseBuffer());
console.log(reader.readHeader(), reader.readUint64(), reader.readDouble(), `${reader.readRawBytes(3)}`);
