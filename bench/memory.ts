export function collectGarbage(): void {
  if (!globalThis.gc) throw new Error('Run this with node --expose-gc, as the npm scripts do.')
  // Array buffers are freed a collection after their owners.
  for (let i = 0; i < 3; i++) globalThis.gc()
}

/** Bytes of live objects and array buffers. */
export function liveBytes(): number {
  collectGarbage()
  const { heapUsed, arrayBuffers } = process.memoryUsage()
  return heapUsed + arrayBuffers
}
