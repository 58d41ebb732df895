process.removeAllListeners('warning');
process.on('warning', ({ name, code, message, detail }) => console.log(name, code, message, detail));
process.on('uncaughtException', (error) => console.log('thrown:', error.message));

process.emitWarning('plain');
process.emitWarning('typed', 'Custom', 'CODE');
process.emitWarning('with options', { code: 'OTHER', detail: 'more' });
process.emitWarning(new RangeError('an error'));
process.noDeprecation = true;
process.emitWarning('silenced', 'DeprecationWarning');
process.noDeprecation = false;
process.throwDeprecation = true;
process.emitWarning('fatal', 'DeprecationWarning');
for (const args of [[1], ['text', 1], ['text', 'Type', 1]]) {
  try {
    process.emitWarning(...args);
  } catch (error) {
    console.log(error.message);
  }
}
console.log('warnings come later');
