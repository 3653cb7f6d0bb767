// `Math.min` and `Math.max` also look for NaN and −0, which makes them several times slower in a hot loop.
export const lesser = (a: number, b: number) => (a < b ? a : b)
export const greater = (a: number, b: number) => (a > b ? a : b)
