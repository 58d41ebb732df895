function nest(depth) {
  if (depth < 8) return setTimeout(nest, 0, depth + 1);
  const start = performance.now();
  setTimeout(() => console.log('waited 4 ms:', performance.now() - start >= 3.8), 0);
}
nest(0);
