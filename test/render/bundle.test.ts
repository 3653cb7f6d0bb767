import { buildSync } from 'esbuild'
import { test } from 'uvu'
import * as assert from 'uvu/assert'

const MESH_BUILDERS = /mesh-(weld|pieces|lids|slices)|tree-build-quick|fill-outline/

/** The mesh builders that leave any code in the bundle of a regl game which imports these names beside the usual ones. */
function buildersBundledWith(...names: string[]): string[] {
  const core = ['withOcclusion', 'setOccluder', 'setTarget', 'setCamera', 'updateOcclusion', 'pick', ...names]
  const contents = `export { ${core} } from './src/index'\nexport * from './src/regl'`
  const { metafile } = buildSync({
    stdin: { contents, resolveDir: '.' },
    packages: 'external',
    bundle: true,
    format: 'esm',
    write: false,
    metafile: true,
  })
  const [{ inputs }] = Object.values(metafile.outputs)
  return Object.keys(inputs).filter((file) => MESH_BUILDERS.test(file) && inputs[file].bytesInOutput > 0)
}

test('a game of boxes on regl bundles none of the mesh builders, and a game with meshes all six', () => {
  assert.equal(buildersBundledWith('addGridOccluders'), [])
  assert.is(buildersBundledWith('createOccluderMesh').length, 6)
})

test.run()
