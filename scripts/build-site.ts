import { build } from 'esbuild'
import { siteOptions } from './lib/site'

await build({ ...siteOptions(), minify: true })
console.log('The examples are in site/. Any static host can serve them, from any folder.')
