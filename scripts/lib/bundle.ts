import { build } from 'esbuild'
import type { Page } from 'playwright-core'
import { threeAlias } from './other-three'

/** tsx wraps named functions in this helper, and `page.evaluate` sends them without it. */
export const NAME_HELPER = 'globalThis.__name = (named) => named;'

/** Bundles a module and runs it in the page, with its exports under a global name. */
export async function injectModule(page: Page, entry: string, globalName: string): Promise<void> {
  const { outputFiles } = await build({
    entryPoints: [entry],
    bundle: true,
    write: false,
    format: 'iife',
    globalName,
    // The page must get the package from where this process gets it: the source, or the build.
    tsconfig: process.env.TSX_TSCONFIG_PATH,
    alias: threeAlias(),
    logLevel: 'error',
    banner: { js: NAME_HELPER },
  })
  await page.addScriptTag({ content: outputFiles[0].text })
}
