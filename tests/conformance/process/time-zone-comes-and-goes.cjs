const offset = () => new Date(0).getTimezoneOffset();
delete process.env.TZ;
const systems = offset();
for (const zone of ['Asia/Tokyo', 'America/Lima']) {
  process.env.TZ = zone;
  console.log(offset());
  delete process.env.TZ;
  console.log(offset() === systems);
}
