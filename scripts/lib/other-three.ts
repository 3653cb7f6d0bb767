import { existsSync } from 'node:fs'
import { register } from 'node:module'

/**
 * Makes `three` mean an older release from now on, in this process and in the pages that it bundles. Each release is a
 * development dependency under an alias, such as `three-160`.
 */
export function useThreeRelease(release: string): void {
  const alias = `three-${release}`
  if (!existsSync(`node_modules/${alias}`)) throw new Error(`--three ${release}: there is no package named ${alias}.`)
  process.env.THREE_PACKAGE = alias
  register('./other-three-hook.mjs', import.meta.url, { data: { alias } })
}

/** esbuild's `alias` option for the release in use. */
export const threeAlias = () => ({ three: process.env.THREE_PACKAGE ?? 'three' })
