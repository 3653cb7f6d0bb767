import { readFileSync } from 'node:fs'
import { REVISION } from 'three'
import * as assert from 'uvu/assert'
import { injectModule } from '../../scripts/lib/bundle'
import { browserSuite } from '../support/browser'

const test = browserSuite()

const revisionOf = (name) => JSON.parse(readFileSync(`node_modules/${name}/package.json`, 'utf8')).version.split('.')[1]

async function revisionIn(page) {
  await injectModule(page, 'test/scripts/three-revision.ts', 'three')
  return page.evaluate('three.REVISION')
}

test('this process and its pages get the release of three.js that the run was given', async ({ page }) => {
  const wanted = revisionOf(process.env.THREE_PACKAGE ?? 'three')
  assert.equal([REVISION, await revisionIn(page)], [wanted, wanted])
})

test('a page follows the choice of another release, in a default run too', async ({ page }) => {
  const { env } = process
  const other = env.THREE_PACKAGE === 'three-160' ? 'three-170' : 'three-160'
  process.env = { ...env, THREE_PACKAGE: other }
  assert.is(await revisionIn(page).finally(() => (process.env = env)), revisionOf(other))
})

test.run()
