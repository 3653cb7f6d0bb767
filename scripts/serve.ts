// Usage: npm start -- [--map FILE] [--port NUMBER]
import { resolve } from 'node:path'
import { parseArgs } from 'node:util'
import { parseMap } from '../examples/dungeon/level/parse-map'
import { readMapText } from './lib/map-file'
import { siteOptions, watchSite } from './lib/site'

/** The page says so too, and plays a generated level. */
function reportBadMap(file: string): void {
  try {
    parseMap(readMapText(file))
  } catch (error) {
    console.error(`${file}, ${(error as Error).message}`)
  }
}

try {
  const { values } = parseArgs({ options: { map: { type: 'string' }, port: { type: 'string' } } })
  if (values.port && !/^\d+$/.test(values.port)) throw new Error(`--port must be a number, but is ${values.port}`)
  // npm runs scripts in the project's root, and tells where it was called from.
  const mapFile = values.map && resolve(process.env.INIT_CWD ?? '.', values.map)
  const options = siteOptions(mapFile)
  if (mapFile) reportBadMap(mapFile)
  const address = await watchSite(
    { ...options, inject: ['scripts/lib/live-reload.ts'] },
    values.port ? Number(values.port) : undefined,
  )
  console.log(`The dungeon is at ${address}\nTry your own level at ${address}three/`)
} catch (error) {
  console.error((error as Error).message)
  process.exit(1)
}
