// Runs the manual's recipe for a game that has another ECS.
import { removeEntity } from 'bitecs'
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { pathToFileURL } from 'node:url'
import { test } from 'uvu'
import * as assert from 'uvu/assert'
import { opacityAt, setCamera, setOccluder, setTarget, updateOcclusion } from 'bitecs-occlusion-mask'
import { snippetsOf } from '../../scripts/lib/snippets'

/** The file lies inside the project, so that its imports resolve as a user's would. */
async function importRecipe() {
  const { code } = snippetsOf('docs/your-world.md').find(({ code }) => code.startsWith('// see-through.ts'))
  const folder = mkdtempSync(resolve('test/recipe-'))
  try {
    writeFileSync(join(folder, 'see-through.ts'), code)
    return await import(pathToFileURL(join(folder, 'see-through.ts')).href)
  } finally {
    rmSync(folder, { recursive: true })
  }
}

test('the recipe for another ECS opens a hole that follows a plain object, until its entity is removed', async () => {
  const { world, link } = await importRecipe()
  const player = { feet: [3, 0, 0] }
  const [camera, hero] = [link(), link(() => player.feet)]
  const projection = [0.1, 0, 0, 0, 0, 0.1, 0, 0, 0, 0, -0.1, 0, 0, 0, 0, 1]
  setCamera(world, camera, { projection, width: 100, height: 100 })
  setOccluder(world, link(), { position: [0, 2, 2], scale: [8, 4, 0.5] })
  setTarget(world, hero)
  const holesAt = () => (updateOcclusion(world, 1), [-3, 3].filter((x) => opacityAt(world, camera, [x, 1, 2]) === 0))
  assert.equal(holesAt(), [3])
  player.feet = [-3, 0, 0]
  assert.equal(holesAt(), [-3])
  removeEntity(world, hero)
  assert.equal(holesAt(), [])
})

test.run()
