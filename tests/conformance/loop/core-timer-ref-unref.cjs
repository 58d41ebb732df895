// An unref'd timer fires only while something else keeps the loop alive; ref is a flag, not a count.
setTimeout(() => console.log('unref timer, loop alive'), 5).unref();
const keeper = setTimeout(() => console.log('re-refed timer'), 20);
keeper.unref().unref().ref();
const distant = setTimeout(() => console.log('WRONG: distant timer'), 60000);
distant.ref().ref().unref();
console.log(`hasRef: ${keeper.hasRef()} ${distant.hasRef()}`);
process.on('exit', () => console.log('exit event'));
