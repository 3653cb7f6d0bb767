// Keeps a page's settings in its address, so that a view can be reloaded and shared.

/** The values that settings may have. Any other setting is a switch or a colour, as its default shows. */
export interface Allowed {
  choices: Record<string, readonly string[]>
  /** Least, most and step. */
  ranges: Record<string, readonly [number, number, number?]>
}

/** Milliseconds. Browsers limit how often the address may change. */
const ADDRESS_INTERVAL = 400

function parseSetting(name: string, text: string, usual: unknown, { choices, ranges }: Allowed): unknown {
  if (name in choices) return choices[name].find((choice) => choice.toLowerCase() === text.toLowerCase())
  if (name in ranges) {
    const [least, most, step] = ranges[name]
    const value = parseNumbers(text, 1)?.[0]
    return value === undefined ? undefined : Math.min(most, Math.max(least, step === 1 ? Math.round(value) : value))
  }
  if (typeof usual === 'string') return /^#[0-9a-f]{6}$/i.test(text) ? text : undefined
  return ['true', '1', ''].includes(text) ? true : ['false', '0'].includes(text) ? false : undefined
}

/** Exactly `count` finite numbers with commas between them, or else `undefined`. */
export function parseNumbers(text: string, count: number): number[] | undefined {
  const numbers = text.split(',').map((part) => (part.trim() ? Number(part) : NaN))
  return numbers.length === count && numbers.every(Number.isFinite) ? numbers : undefined
}

/** A value that makes no sense keeps its default and is listed in `ignored`. */
export function readQuery<Settings extends object>(query: URLSearchParams, defaults: Settings, allowed: Allowed) {
  const settings = { ...defaults }
  const ignored: string[] = []
  for (const [name, text] of query) {
    if (!Object.hasOwn(defaults, name)) continue
    const value = parseSetting(name, text, defaults[name as keyof Settings], allowed)
    if (value === undefined) ignored.push(`${name}=${text}`)
    else Object.assign(settings, { [name]: value })
  }
  return { settings, ignored }
}

export const describeIgnored = (ignored: string[]) =>
  `These settings in the address were ignored: ${ignored.join(', ')}`

/** Puts each setting that differs from its default in the query, and takes the others out. */
export function writeQuery<Settings extends object>(query: URLSearchParams, settings: Settings, defaults: Settings) {
  for (const [name, value] of Object.entries(settings)) {
    if (value === defaults[name as keyof Settings]) query.delete(name)
    else query.set(name, String(typeof value === 'number' ? +value.toFixed(3) : value))
  }
}

/** From now on, `write` is called to bring the query up to date, and the address follows it. */
export function keepAddress(query: URLSearchParams, write: () => void): void {
  setInterval(() => {
    write()
    const search = query.size > 0 ? `?${query}`.replaceAll('%2C', ',') : ''
    if (search !== location.search) history.replaceState(null, '', location.pathname + search + location.hash)
  }, ADDRESS_INTERVAL)
}
