export const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1]

/** Milliseconds. A sample repeats the work until it lasts about this long, well above the clock's grain. */
const SAMPLE_TIME = 25
const WARM_UP_TIME = 500

export function timeOnce(work: () => void): number {
  const start = performance.now()
  work()
  return performance.now() - start
}

/** Warms each contender, then lets them take turns. Gives each one's median milliseconds a call. */
export function race<Name extends string>(contenders: Record<Name, () => void>, rounds = 21): Record<Name, number> {
  const entries = Object.entries<() => void>(contenders).map(([name, work]) => {
    const warmUp: number[] = []
    for (const end = performance.now() + WARM_UP_TIME; performance.now() < end;) warmUp.push(timeOnce(work))
    return { name, work, calls: Math.ceil(SAMPLE_TIME / Math.max(0.01, median(warmUp))), samples: [] as number[] }
  })
  for (let round = 0; round < rounds; round++) {
    for (const { work, calls, samples } of entries) {
      const total = timeOnce(() => {
        for (let call = 0; call < calls; call++) work()
      })
      samples.push(total / calls)
    }
  }
  return Object.fromEntries(entries.map(({ name, samples }) => [name, median(samples)])) as Record<Name, number>
}

/** The same for work that is too long to repeat. A contender prepares it, untimed, and returns it. */
export function raceOnce<Name extends string>(
  contenders: Record<Name, () => () => void>,
  rounds = 5,
): Record<Name, number> {
  const entries = Object.entries<() => () => void>(contenders).map(([name, prepare]) => ({
    name,
    prepare,
    samples: [] as number[],
  }))
  for (let round = 0; round <= rounds; round++) {
    for (const { prepare, samples } of entries) {
      const work = prepare()
      globalThis.gc?.()
      samples.push(timeOnce(work))
    }
  }
  // The first round only warms them.
  return Object.fromEntries(entries.map(({ name, samples }) => [name, median(samples.slice(1))])) as Record<
    Name,
    number
  >
}

/** One row of the report. */
export interface Result {
  work: string
  measured: string
  figure: string
}

export const ms = (time: number) => `${+time.toPrecision(3)} ms`
export const times = (ratio: number) => `${+ratio.toPrecision(3)}×`
export const listTimes = (medians: Record<string, number>) =>
  Object.entries(medians)
    .map(([name, time]) => `${name} ${ms(time)}`)
    .join(', ')
