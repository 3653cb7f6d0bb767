import {
  Camera,
  type Material,
  Mesh,
  type MeshBasicMaterial,
  NoBlending,
  PlaneGeometry,
  ShaderMaterial,
  type Texture,
  type WebGLRenderer,
  WebGLRenderTarget,
} from 'three'
import { setTexels, texelsOf, THUMBNAIL_SIZE } from '../common/texture-colors'

const vertexShader = 'varying vec2 at; void main() { at = uv; gl_Position = vec4(position, 1.0); }'
const fragmentShader = 'uniform sampler2D map; varying vec2 at; void main() { gl_FragColor = texture2D(map, at); }'

/** Reads the walls' textures for their caps' colours while a level loads, and not in the frame in which a hole opens. */
export class MapReader {
  /** Only the GPU can read these, and not in the middle of a draw. */
  private readonly compressed = new Set<Texture>()

  note(material: Material): void {
    const { map } = material as MeshBasicMaterial
    if (map?.isTexture && !texelsOf(map) && 'isCompressedTexture' in map && map.version > 0) this.compressed.add(map)
  }

  readCompressed(renderer: WebGLRenderer): void {
    if (this.compressed.size === 0) return
    const uniforms = { map: { value: null as Texture | null } }
    const material = new ShaderMaterial({ vertexShader, fragmentShader, uniforms, blending: NoBlending })
    const quad = Object.assign(new Mesh(new PlaneGeometry(2, 2), material), { frustumCulled: false })
    const gamesTarget = [
      renderer.getRenderTarget(),
      renderer.getActiveCubeFace(),
      renderer.getActiveMipmapLevel(),
    ] as const
    const { xr, clippingPlanes } = renderer
    const { enabled } = xr
    xr.enabled = false
    renderer.clippingPlanes = []
    for (const map of this.compressed) {
      const target = new WebGLRenderTarget(THUMBNAIL_SIZE, THUMBNAIL_SIZE)
      target.texture.colorSpace = map.colorSpace
      const data = new Uint8Array(THUMBNAIL_SIZE * THUMBNAIL_SIZE * 4)
      uniforms.map.value = map
      renderer.setRenderTarget(target)
      renderer.render(quad, new Camera())
      renderer.readRenderTargetPixels(target, 0, 0, THUMBNAIL_SIZE, THUMBNAIL_SIZE, data)
      setTexels(map, { width: THUMBNAIL_SIZE, height: THUMBNAIL_SIZE, data })
      target.dispose()
    }
    renderer.setRenderTarget(...gamesTarget)
    renderer.clippingPlanes = clippingPlanes
    xr.enabled = enabled
    quad.geometry.dispose()
    material.dispose()
    this.compressed.clear()
  }
}
