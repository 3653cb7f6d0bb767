/** Numbers from 0 up to 1 that repeat for the same seed: a counter, scrambled. */
export function createRandom(seed: number): () => number {
  let counter = Math.imul(seed, 0x2c1b3c6d)
  return () => {
    counter = (counter + 0x9e3779b9) | 0
    let bits = Math.imul(counter ^ (counter >>> 16), 0x85ebca6b)
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35)
    return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32
  }
}
