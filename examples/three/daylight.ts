import {
  Color,
  DataTexture,
  DirectionalLight,
  EquirectangularReflectionMapping,
  Fog,
  HemisphereLight,
  type Scene,
  Vector3,
} from 'three'

const TO_SUN = new Vector3(-26, 25, 19)
const SHADOW_REACH = 26
const HAZE = 0xa9c3cf

/** Grey, and brighter overhead. */
function paintSky(): DataTexture {
  const [width, height] = [64, 32]
  const pixels = new Uint8Array(width * height * 4).map((_, i) => 10 + Math.floor((1.5 * i) / (width * 4)))
  return Object.assign(new DataTexture(pixels, width, height), {
    mapping: EquirectangularReflectionMapping,
    needsUpdate: true,
  })
}

function createSun(): DirectionalLight {
  const sun = new DirectionalLight(0xffe8c8, 2.5)
  sun.castShadow = true
  sun.shadow.mapSize.setScalar(2048)
  Object.assign(sun.shadow, { normalBias: 0.06, bias: -0.0002, radius: 2 })
  Object.assign(sun.shadow.camera, {
    left: -SHADOW_REACH,
    right: SHADOW_REACH,
    top: SHADOW_REACH,
    bottom: -SHADOW_REACH,
  })
  sun.target.position.copy(TO_SUN).negate()
  return sun.add(sun.target)
}

/** A late afternoon, whose shadows follow the camera's focus. */
export class Daylight {
  private readonly sky = paintSky()
  private readonly fill = new HemisphereLight(0xcfdcff, 0xa8947a)
  private sun = createSun()
  private readonly fog = new Fog(HAZE)

  constructor(private readonly scene: Scene) {
    scene.add(this.fill, this.sun)
    scene.background = new Color(HAZE)
    scene.fog = this.fog
  }

  /** Metals, which glTF materials are by default, are black with no sky to reflect. It gives light too. */
  reflectSky(isWanted: boolean): void {
    this.scene.environment = isWanted ? this.sky : null
    this.fill.intensity = isWanted ? 0.65 : 1.7
  }

  /** Runs `draw` with the sun out, as it is indoors. */
  inShade(draw: () => void): void {
    const { intensity } = this.sun
    this.sun.intensity = 0
    draw()
    this.sun.intensity = intensity
  }

  /** A shadow map belongs to the renderer that first drew it, so another renderer needs another sun. */
  renewSun(): void {
    this.sun.removeFromParent().dispose()
    this.scene.add((this.sun = createSun()))
  }

  follow(focus: Vector3, cameraDistance: number): void {
    this.sun.position.copy(focus).round().add(TO_SUN)
    this.fog.near = cameraDistance + 6
    this.fog.far = cameraDistance * 2 + 50
  }
}
