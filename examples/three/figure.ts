import {
  BoxGeometry,
  type BufferGeometry,
  ConeGeometry,
  CylinderGeometry,
  Group,
  Mesh,
  MeshLambertMaterial,
  SphereGeometry,
} from 'three'

const [SKIN, BOOTS] = [0xffcfa3, 0x3b2c26]
const LEG = new BoxGeometry(0.17, 0.62, 0.2).translate(0, -0.31, 0)
const ARM = new BoxGeometry(0.13, 0.52, 0.15).translate(0, -0.24, 0)
const TUNIC = new CylinderGeometry(0.21, 0.33, 0.75, 8)
const HEAD = new SphereGeometry(0.22, 10, 8)
const HAT = new ConeGeometry(0.38, 0.3, 8)
/** Radians that the limbs' cycle advances for each unit walked. */
const CADENCE = 3.6

/** A person 1.8 tall, with the feet at the origin, who faces +z. */
export class Figure extends Group {
  private readonly limbs: Mesh[]

  constructor({ tunic, hair, hat }: { tunic: number; hair: number; hat?: number }) {
    super()
    const part = (geometry: BufferGeometry, color: number, x: number, y: number, z = 0) => {
      const mesh = new Mesh(geometry, new MeshLambertMaterial({ color, flatShading: true }))
      mesh.position.set(x, y, z)
      mesh.castShadow = true
      this.add(mesh)
      return mesh
    }
    part(TUNIC, tunic, 0, 0.9)
    part(HEAD, SKIN, 0, 1.46, 0.03)
    part(HEAD, hair, 0, 1.53, -0.04)
    if (hat !== undefined) part(HAT, hat, 0, 1.76)
    this.limbs = [
      part(LEG, BOOTS, -0.12, 0.62),
      part(LEG, BOOTS, 0.12, 0.62),
      part(ARM, tunic, 0.31, 1.2),
      part(ARM, tunic, -0.31, 1.2),
    ]
  }

  /** `stride` runs from 0, standing, to 1. */
  swingLimbs(walked: number, stride: number): void {
    this.limbs.forEach((limb, i) => (limb.rotation.x = 0.7 * stride * Math.sin(walked * CADENCE + i * Math.PI)))
  }
}
