// SIGTERM without a listener kills the process by that signal, with no exit event; SIGPIPE is ignored.
process.on('exit', () => console.log('WRONG: exit event'));
process.kill(process.pid, 'SIGPIPE');
setTimeout(() => {
  console.log('survived SIGPIPE');
  setTimeout(() => console.log('WRONG: survived SIGTERM'), 60000);
  process.kill(process.pid, 'SIGTERM');
}, 10);
