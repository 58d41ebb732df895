const limit = Number(process.argv[2] ?? 1000);
let awaits = 0;

async function spin() {
  while (++awaits < limit) await null;
}

setTimeout(() => console.log(`the timer waited for ${awaits} awaits`), 0);
spin();
