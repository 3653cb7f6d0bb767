/** Of a longer list an even sample is sorted, or a great hall's ceiling would take more than a whole update. */
const MOST_SORTED = 4096

export function quantile(values: number[], share: number): number {
  const stride = 1 + Math.floor(values.length / MOST_SORTED)
  const sample = new Float32Array(Math.ceil(values.length / stride)).map((_, i) => values[i * stride])
  return sample.sort()[Math.floor(share * sample.length)]
}
