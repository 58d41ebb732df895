function nest(depth) {
  if (depth < 8) return setTimeout(nest, 0, depth + 1);
  setTimeout(() => console.log('3 ms'), 3);
  setTimeout(() => console.log('0 ms'), 0);
}
nest(0);
