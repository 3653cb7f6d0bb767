import { build } from 'esbuild'
import { test } from 'uvu'
import * as assert from 'uvu/assert'

const bundle = (contents, more) =>
  build({
    stdin: { contents, resolveDir: '.' },
    tsconfig: process.env.TSX_TSCONFIG_PATH ?? 'tsconfig.json',
    bundle: true,
    write: false,
    logLevel: 'silent',
    ...more,
  })

test("only the WebGPU entry brings three's WebGPU build into a bundle", async () => {
  const hasWebGPU = async (entry) => {
    const { metafile } = await bundle(`export * from 'bitecs-occlusion-mask/${entry}'`, { metafile: true })
    return Object.keys(metafile.inputs).some((file) => file.endsWith('three.webgpu.js'))
  }
  assert.equal([await hasWebGPU('three'), await hasWebGPU('three/webgpu')], [false, true])
})

test('on three 0.170 the WebGPU entry loads, and says which release it needs', async () => {
  const program = `import { Scene } from 'three'
    import { createThreeOcclusion } from 'bitecs-occlusion-mask/three/webgpu'
    createThreeOcclusion(new Scene())`
  const { outputFiles } = await bundle(program, { alias: { three: 'three-170' } })
  const run = () => new Function('self', 'navigator', outputFiles[0].text)({}, {})
  assert.throws(run, /supported from three 0\.\d+, but this is 0\.170\. Upgrade three, or use WebGLRenderer/)
})

test.run()
