/** Mixes an integer into a 32-bit hash. */
export function mix(hash: number, value: number): number {
  hash = Math.imul(hash ^ value, 0x9e3779b1)
  hash = Math.imul(hash ^ (hash >>> 15), 0x85ebca6b)
  return hash ^ (hash >>> 13)
}
