for (const allocate of [Buffer.allocUnsafe, Buffer.allocUnsafeSlow]) {
  for (const alignment of [8, 3, 0, null]) {
    try {
      console.log(allocate(3, alignment).byteOffset % alignment);
    } catch (error) {
      console.log(error.code, error.message);
    }
  }
}
