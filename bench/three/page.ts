// The three.js benchmarks that draw. They run in the browser.
import { AmbientLight, DirectionalLight, type Scene, WebGLRenderer } from 'three'
import { listTimes, race, type Result, times } from '../timing'
import { createGame, createWalls } from './scenes'

export function benchThreeDrawing(): Result[] {
  const renderer = new WebGLRenderer()
  renderer.setSize(1280, 720)
  const gl = renderer.getContext()
  const pixel = new Uint8Array(4)
  const [masked, plain] = [0, 1].map(() => createGame(createWalls(2000)))
  plain.occlusion.dispose()
  // Just in front of a wall, in plain sight.
  masked.hero.position.z = 2.2
  masked.occlusion.update(1)
  if (masked.isOpen()) throw new Error('A hole is open.')

  const draw = (scene: Scene) => {
    scene.add(new AmbientLight(), new DirectionalLight())
    return () => {
      renderer.render(scene, masked.camera)
      // Reading a pixel waits until the frame is really drawn.
      gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel)
    }
  }
  const drawMasked = draw(masked.scene)
  const medians = race({ ours: () => (masked.update(), drawMasked()), unmasked: draw(plain.scene) })
  return [
    {
      work: 'Updating and drawing a three.js level of 2,000 meshes with no hole open',
      measured: listTimes(medians),
      figure: `${times(medians.ours / medians.unmasked)} the time`,
    },
  ]
}
